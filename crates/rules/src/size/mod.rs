//! What a VM size can do, against what the rest of the scale set asks of it.

mod capabilities;
mod devices;
mod images;
mod retirement;
mod security;
mod size_name_misspelled;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "size",
    groups: &[
        capabilities::RULES,
        images::RULES,
        security::RULES,
        &[size_name_misspelled::RULE],
        retirement::RULES,
        devices::RULES,
    ],
};
