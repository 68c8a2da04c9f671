//! The changes of size that Azure refuses although each size would do for a new scale set.

use super::case::Case;
use crate::logic::Truth;
use crate::model::data::sizes::Size;

impl<'a> Case<'a> {
    /// Whether the old and the new size are known to differ in a trait.
    pub(super) fn sizes_differ_in(&self, has: fn(Size) -> Option<bool>) -> Truth<'a> {
        let [old, new] = [self.from, self.to].map(|it| it.text().value().and_then(Size::find));
        let traits = old.and_then(has).zip(new.and_then(has));
        Truth::PROBABLY & traits.is_some_and(|(old, new)| old != new)
    }

    pub(super) fn keeps_controller(&self) -> bool {
        let controller = "storageProfile.diskControllerType";
        let [old, new] = [self.old, self.new].map(|set| set.vm.get(controller));
        new.value().is_none() || old.equals(new).holds()
    }
}

/// The general families all had a temp disk, until a `d` in the name came to stand for it.
pub(super) fn has_temp_disk(size: Size) -> Option<bool> {
    let mut parts = size.short_name().split('_');
    let name = parts.next()?;
    let version = parts.find_map(|part| part.strip_prefix('v')?.parse().ok()).unwrap_or(1);
    let first_with_letter = match name.trim_end_matches(|c: char| !c.is_ascii_uppercase()) {
        "B" => 2,
        "D" | "DS" | "E" | "F" => 4,
        _ => return None,
    };
    Some(version < first_with_letter || name.contains('d'))
}
