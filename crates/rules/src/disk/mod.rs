//! Managed and ephemeral disks.

mod confidential;
mod disk_performance_out_of_range;
mod duplicate_lun;
mod encryption_at_host_off;
mod encryption_sets;
mod ephemeral;
mod ephemeral_disk_does_not_fit;
mod limits;
mod managed;
mod samples;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "disk",
    groups: &[
        confidential::RULES,
        managed::RULES,
        ephemeral::RULES,
        &[ephemeral_disk_does_not_fit::RULE, duplicate_lun::RULE, encryption_at_host_off::RULE],
        limits::RULES,
        encryption_sets::RULES,
        &[disk_performance_out_of_range::RULE],
    ],
};
