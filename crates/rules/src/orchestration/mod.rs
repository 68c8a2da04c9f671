//! What only Uniform or only Flexible scale sets take.

mod identity_ids_mismatch;
mod mode;
mod profile;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "orchestration",
    groups: &[profile::RULES, mode::RULES, &[identity_ids_mismatch::RULE]],
};
