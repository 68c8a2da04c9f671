//! What a region offers. Regions gain zones and sizes, so these findings name the data's date.

mod disk_needs_zones;
mod size_not_in_region;
mod unknown_region;
mod zone_not_in_region;

use crate::data::regions::Region;
use crate::rule::Family;
use crate::rule::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "region",
    groups: &[&[
        unknown_region::RULE,
        zone_not_in_region::RULE,
        size_not_in_region::RULE,
        disk_needs_zones::RULE,
    ]],
};

/// The region of a scale set. One that the data lacks is unknown.
fn region_of<'a>(set: &ScaleSet<'a>) -> Known<'a, Region> {
    set.get("location").text().look_up(Region::find)
}
