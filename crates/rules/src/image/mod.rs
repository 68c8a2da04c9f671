//! Images: how one is named, what it needs, and the gallery that holds it.

mod choice;
mod definitions;
mod disks;
mod feature;
mod gallery_name_invalid;
mod gallery_version_source_mismatch;
mod hotpatch;
mod id;
mod id_form;
mod image_id_in_wrong_property;
mod image_id_letter_case;
mod image_lacks_nvme;
mod image_lacks_security_type;
mod image_os_mismatch;
mod latest;
mod managed;
mod marketplace;
mod plan;
mod reference;
mod replication;
pub(super) mod samples;
mod trusted_launch;
mod usage;
mod version_numbers;
mod versions;

use crate::rule::Family;
pub(super) use crate::rule::region::other_region;
pub(super) use choice::{APPLICATION_VERSION, other_sku};
pub(super) use trusted_launch::trusted_launch_off;

pub(super) const FAMILY: Family = Family {
    name: "image",
    groups: &[
        usage::RULES,
        reference::RULES,
        id::RULES,
        &[image_id_in_wrong_property::RULE, image_id_letter_case::RULE],
        version_numbers::RULES,
        marketplace::RULES,
        plan::RULES,
        disks::RULES,
        &[image_os_mismatch::RULE, image_lacks_nvme::RULE, image_lacks_security_type::RULE],
        trusted_launch::RULES,
        hotpatch::RULES,
        managed::RULES,
        definitions::RULES,
        versions::RULES,
        &[gallery_name_invalid::RULE, gallery_version_source_mismatch::RULE],
        replication::RULES,
        latest::RULES,
    ],
};
