//! Bugs in particular releases of the provider, which one configuration is enough to meet.

mod extensions_never_settle_on_old_provider;
mod provider_crashes_on_block;
mod scale_set;
mod value_refused_by_old_provider;
mod version_lookup_wrong_on_old_provider;

use crate::provider::Version;
use crate::rule::Family;
use crate::rule::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "release",
    groups: &[
        scale_set::RULES,
        &[
            value_refused_by_old_provider::RULE,
            extensions_never_settle_on_old_provider::RULE,
            version_lookup_wrong_on_old_provider::RULE,
        ],
        &[provider_crashes_on_block::RULE],
    ],
};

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
