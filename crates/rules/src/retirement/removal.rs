use crate::rule::prelude::*;

/// The fix that removes an inline extension, unless another one may be waiting for it. A separate
/// one is left to the user, as any other resource can refer to it.
pub(super) fn removing<'a>(
    extension: Extension<'a>,
    set: Option<&ScaleSet<'a>>,
) -> Option<Fix<'a>> {
    let name = extension.field.get("name");
    let waits = |other: Extension<'a>| {
        !other.get("provisionAfterExtensions").any(|awaited| awaited.equals(name)).is_no()
    };
    (extension.separate.is_none() && !set?.extensions().any(waits))
        .then(|| Fix::review("Remove the extension").remove(extension.field))
}
