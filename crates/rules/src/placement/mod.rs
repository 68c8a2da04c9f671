//! Zones, fault domains and placement groups.

mod groups;
pub(crate) mod options;
mod zones;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "placement", groups: &[zones::RULES, groups::RULES, options::RULES] };
