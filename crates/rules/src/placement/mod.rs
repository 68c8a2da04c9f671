//! Zones, fault domains and placement groups.

mod fault_domain_count_invalid;
mod groups;
mod single_zone;
mod zones;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "placement",
    groups: &[zones::RULES, groups::RULES, &[fault_domain_count_invalid::RULE, single_zone::RULE]],
};
