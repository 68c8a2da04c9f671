//! What a VM size can do, against what the rest of the scale set asks of it.

mod capabilities;
mod limit;
mod size_architecture_mismatch;
mod size_cannot_boot_generation;
mod size_confidential_mismatch;
mod size_name_misspelled;
mod size_retired;
mod size_retiring;
mod size_without_premium_disks;
mod size_without_trusted_launch;
mod too_many_data_disks;
mod too_many_network_interfaces;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "size",
    groups: &[
        capabilities::RULES,
        &[
            size_architecture_mismatch::RULE,
            size_cannot_boot_generation::RULE,
            size_confidential_mismatch::RULE,
            size_name_misspelled::RULE,
            size_retired::RULE,
            size_retiring::RULE,
            size_without_premium_disks::RULE,
            size_without_trusted_launch::RULE,
            too_many_data_disks::RULE,
            too_many_network_interfaces::RULE,
        ],
    ],
};
