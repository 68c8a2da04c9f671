//! Managed and ephemeral disks.

mod kinds;
mod samples;

crate::rule::family! {
    "disk":
    ephemeral_disk_caching,
    ephemeral_disk_does_not_fit,
    ephemeral_disk_conflict,
    duplicate_lun,
    data_disk_incomplete,
    disk_size_out_of_range,
    ultra_disk_misused,
    disk_performance_not_tunable,
    data_disk_sent_with_zero_iops,
    write_accelerator_unsupported,
    confidential_disk_incomplete,
}
