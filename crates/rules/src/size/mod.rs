//! What a VM size can do, against what the rest of the scale set asks of it.

mod limit;
mod substitute;

pub(super) use substitute::other_size;

crate::rule::family! {
    "size":
    size_architecture_mismatch,
    size_cannot_boot_generation,
    size_confidential_mismatch,
    size_controller_mismatch,
    size_name_misspelled,
    size_retired,
    size_retiring,
    size_without_accelerated_networking,
    size_without_encryption_at_host,
    size_without_premium_disks,
    size_without_trusted_launch,
    too_many_data_disks,
    too_many_network_interfaces,
}
