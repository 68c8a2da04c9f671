//! Disks that are blobs in a storage account, and their clashes with managed ones.

mod to_managed;

crate::rule::family! {
    "unmanaged":
    vhd_image_with_containers,
    managed_and_unmanaged_disks,
    managed_disk_named,
    unmanaged_disk_incomplete,
    unmanaged_disk_in_flexible,
    unmanaged_disks_retired,
}
