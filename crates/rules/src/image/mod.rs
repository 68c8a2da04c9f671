//! Images: how one is named, what it needs, and the gallery that holds it.

mod choice;
mod feature;
mod hotpatch;
mod id_form;
mod luns;
mod plan;
mod region;
mod replication;
pub(super) mod samples;
mod trusted_launch;
mod wording;

pub(super) use choice::other_sku;
pub(super) use region::other_region;
pub(super) use trusted_launch::trusted_launch_off;
pub(super) use wording::{generation_field, image_name, stated_at};

crate::rule::family! {
    "image":
    data_disk_clashes_with_image,
    disk_smaller_than_image,
    disk_type_disallowed_by_image,
    gallery_definition_needs_generation_2,
    gallery_identifier_repeated,
    gallery_latest_version_unsorted,
    gallery_name_invalid,
    gallery_version_name_invalid,
    gallery_version_not_awaited,
    gallery_version_not_in_region,
    gallery_version_regions_invalid,
    gallery_version_source_mismatch,
    gallery_without_latest_version,
    image_data_disk_omitted,
    hotpatch_image_without_hotpatching,
    hotpatching_with_other_image,
    image_end_of_life,
    image_id_in_wrong_property,
    image_id_letter_case,
    image_id_malformed,
    image_id_wrong_kind,
    image_lacks_nvme,
    image_lacks_security_type,
    image_needs_security_type,
    image_os_mismatch,
    image_reference_incomplete,
    image_source_missing,
    image_sources_conflict,
    image_version_malformed,
    managed_image_in_other_region,
    managed_image_over_capacity,
    managed_image_without_source,
    marketplace_image_not_found,
    os_disk_not_from_image,
    purchase_plan_mismatch,
    purchase_plan_missing,
    purchase_plan_refused,
    recommended_range_inverted,
    shallow_replication_with_encryption,
    uefi_settings_without_security_type,
}
