//! What only Uniform or only Flexible scale sets take.

mod mix;
mod mode;
mod profile;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "orchestration", groups: &[profile::RULES, mode::RULES, mix::RULES] };
