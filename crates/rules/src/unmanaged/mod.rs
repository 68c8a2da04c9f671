//! Disks that are blobs in a storage account, and their clashes with managed ones.

mod clashes;
mod managed_and_unmanaged_disks;
mod to_managed;
mod unmanaged_disk_in_flexible;
mod unmanaged_disk_incomplete;
mod unmanaged_disks_retired;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "unmanaged",
    groups: &[
        clashes::RULES,
        &[
            managed_and_unmanaged_disks::RULE,
            unmanaged_disk_incomplete::RULE,
            unmanaged_disk_in_flexible::RULE,
            unmanaged_disks_retired::RULE,
        ],
    ],
};
