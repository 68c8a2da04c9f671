//! Images: how one is named, what it needs, and the gallery that holds it.

mod choice;
mod data_disk_clashes_with_image;
mod disk_smaller_than_image;
mod disk_type_disallowed_by_image;
mod feature;
mod gallery_definition_needs_generation_2;
mod gallery_identifier_repeated;
mod gallery_latest_version_unsorted;
mod gallery_name_invalid;
mod gallery_version_name_invalid;
mod gallery_version_not_awaited;
mod gallery_version_not_in_region;
mod gallery_version_regions_invalid;
mod gallery_version_source_mismatch;
mod gallery_without_latest_version;
mod hotpatch;
mod hotpatch_image_without_hotpatching;
mod hotpatching_with_other_image;
mod id_form;
mod image_data_disk_omitted;
mod image_end_of_life;
mod image_id_in_wrong_property;
mod image_id_letter_case;
mod image_id_malformed;
mod image_id_wrong_kind;
mod image_lacks_nvme;
mod image_lacks_security_type;
mod image_needs_security_type;
mod image_os_mismatch;
mod image_reference_incomplete;
mod image_source_missing;
mod image_sources_conflict;
mod image_version_malformed;
mod luns;
mod managed_image_in_other_region;
mod managed_image_without_source;
mod marketplace_image_not_found;
mod plan;
mod purchase_plan_mismatch;
mod purchase_plan_missing;
mod purchase_plan_refused;
mod recommended_range_inverted;
mod replication;
pub(super) mod samples;
mod secure_boot_off;
mod shallow_replication_with_encryption;
mod trusted_launch;
mod usage;
mod versions;

use crate::rule::Family;
pub(super) use crate::rule::region::other_region;
pub(super) use choice::{APPLICATION_VERSION, other_sku};
pub(super) use trusted_launch::trusted_launch_off;

pub(super) const FAMILY: Family = Family {
    name: "image",
    groups: &[
        usage::RULES,
        versions::RULES,
        &[
            data_disk_clashes_with_image::RULE,
            disk_smaller_than_image::RULE,
            disk_type_disallowed_by_image::RULE,
            gallery_definition_needs_generation_2::RULE,
            gallery_identifier_repeated::RULE,
            gallery_latest_version_unsorted::RULE,
            gallery_name_invalid::RULE,
            gallery_version_name_invalid::RULE,
            gallery_version_not_awaited::RULE,
            gallery_version_not_in_region::RULE,
            gallery_version_regions_invalid::RULE,
            gallery_version_source_mismatch::RULE,
            gallery_without_latest_version::RULE,
            image_data_disk_omitted::RULE,
            hotpatch_image_without_hotpatching::RULE,
            hotpatching_with_other_image::RULE,
            image_end_of_life::RULE,
            image_id_in_wrong_property::RULE,
            image_id_letter_case::RULE,
            image_id_malformed::RULE,
            image_id_wrong_kind::RULE,
            image_lacks_nvme::RULE,
            image_lacks_security_type::RULE,
            image_needs_security_type::RULE,
            image_os_mismatch::RULE,
            image_reference_incomplete::RULE,
            image_source_missing::RULE,
            image_sources_conflict::RULE,
            image_version_malformed::RULE,
            managed_image_in_other_region::RULE,
            managed_image_without_source::RULE,
            marketplace_image_not_found::RULE,
            purchase_plan_mismatch::RULE,
            purchase_plan_missing::RULE,
            purchase_plan_refused::RULE,
            recommended_range_inverted::RULE,
            shallow_replication_with_encryption::RULE,
            secure_boot_off::RULE,
        ],
    ],
};
