//! Managed images, gallery image definitions, their versions, and marketplace terms.

use super::shared;
use crate::lower::row::Conversion::Words;
use crate::lower::row::Literal::{Flag, Text};
use crate::lower::row::{Row, attribute, block, blocks, including, same, within};

pub(super) const MANAGED: &[Row] = &[
    including(shared::RESOURCE),
    within(
        "properties",
        &[
            attribute("hyper_v_generation", "hyperVGeneration").or(Text("V1")),
            attribute("source_virtual_machine_id", "sourceVirtualMachine.id"),
            attribute("zone_resilient", "storageProfile.zoneResilient"),
            block(
                "os_disk",
                "storageProfile.osDisk",
                &[
                    including(DISK),
                    attribute("os_type", "osType"),
                    attribute("os_state", "osState"),
                ],
            ),
            blocks("data_disk", "storageProfile.dataDisks", &[including(DISK), same("lun")]),
        ],
    ),
];

const DISK: &[Row] = &[
    same("caching"),
    attribute("blob_uri", "blobUri"),
    attribute("managed_disk_id", "managedDisk.id"),
    attribute("size_gb", "diskSizeGB"),
    attribute("storage_type", "storageAccountType"),
];

pub(super) const DEFINITION: &[Row] = &[
    including(shared::RESOURCE),
    within(
        "properties",
        &[
            attribute("os_type", "osType"),
            attribute("specialized", "osState")
                .converted(Words("Specialized", "Generalized"))
                .or(Flag(false)),
            attribute("hyper_v_generation", "hyperVGeneration").or(Text("V1")),
            same("architecture").or(Text("x64")),
            block("identifier", "identifier", &[same("publisher"), same("offer"), same("sku")]),
            block(
                "purchase_plan",
                "purchasePlan",
                &[same("name"), same("publisher"), same("product")],
            ),
            attribute("disk_types_not_allowed", "disallowed.diskTypes"),
            attribute("min_recommended_vcpu_count", "recommended.vCPUs.min"),
            attribute("max_recommended_vcpu_count", "recommended.vCPUs.max"),
            attribute("min_recommended_memory_in_gb", "recommended.memory.min"),
            attribute("max_recommended_memory_in_gb", "recommended.memory.max"),
        ],
    ),
];

pub(super) const VERSION: &[Row] = &[
    including(shared::RESOURCE),
    within(
        "properties.storageProfile",
        &[
            attribute("managed_image_id", "source.id"),
            attribute("os_disk_snapshot_id", "osDiskImage.source.id"),
            attribute("blob_uri", "osDiskImage.source.uri"),
        ],
    ),
    within(
        "properties.publishingProfile",
        &[
            attribute("exclude_from_latest", "excludeFromLatest").or(Flag(false)),
            attribute("replication_mode", "replicationMode").or(Text("Full")),
            blocks(
                "target_region",
                "targetRegions",
                &[
                    same("name"),
                    attribute("regional_replica_count", "regionalReplicaCount"),
                    attribute("exclude_from_latest_enabled", "excludeFromLatest"),
                    attribute(
                        "disk_encryption_set_id",
                        "encryption.osDiskImage.diskEncryptionSetId",
                    ),
                ],
            ),
        ],
    ),
];

pub(super) const AGREEMENT: &[Row] =
    &[within("properties", &[same("publisher"), attribute("offer", "product"), same("plan")])];
