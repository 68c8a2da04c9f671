//! What a change does to a running scale set. The table in `update/effects.rs` decides which rule
//! a change belongs to.

mod instances;
mod refusals;
mod replacement;
mod wording;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "update", groups: &[refusals::RULES, replacement::RULES, instances::RULES] };
