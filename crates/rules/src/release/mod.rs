//! Bugs in particular releases of the provider, which one configuration is enough to meet.

mod blocks;
mod values;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "release", groups: &[blocks::RULES, values::RULES] };
