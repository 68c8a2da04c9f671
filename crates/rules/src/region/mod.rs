//! What a region offers. Regions gain zones and sizes, so these findings name the data's date.

mod location;
mod offers;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "region", groups: &[location::RULES, offers::RULES] };
