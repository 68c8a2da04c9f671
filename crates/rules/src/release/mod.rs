//! Bugs in particular releases of the provider, which one configuration is enough to meet.

use crate::provider::Version;
use crate::rule::prelude::*;

crate::rule::family! {
    "release":
    value_refused_by_old_provider,
    provider_crashes_on_os_profile,
    extensions_ignored_by_old_provider,
    extensions_never_settle_on_old_provider,
    version_lookup_wrong_on_old_provider,
}

/// The finding for a bug that a later release fixes. `lead` is followed by "before" and that one.
fn outdated<'a>(
    set: &ScaleSet<'a>,
    tf: Azurerm<'a>,
    at: Field<'a>,
    mended: Version,
    lead: &str,
) -> Finding<'a> {
    Finding::at(at, format!("{lead} before {mended}.")).mended_in(mended, set, tf)
}
