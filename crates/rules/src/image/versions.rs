//! The source of a gallery image version, and its encryption.

use super::choice::VERSION;
use super::replication::target_regions;
use super::samples::{arm_version, version};
use crate::rule::row::Subject;
use crate::rule::row::prelude::*;

const TYPE: ResourceType = ResourceType {
    kind: VERSION,
    arm: arm_version!("1.0.0" in "westeurope", r#""targetRegions": [{ "name": "westeurope" }]"#),
    terraform: version!("1.0.0" in "westeurope"),
};

const EACH: Scope = resources(&TYPE);
const REGION: Scope = EACH.each("properties.publishingProfile.targetRegions[]");
const WHOLE: &str = "properties.storageProfile.source.id";
const DISK_SOURCE: &str = "properties.storageProfile.osDiskImage.source.id";
const KEYS: &str = ".encryption.osDiskImage.diskEncryptionSetId";

pub(super) const RULES: &[Rule] = &[Rule {
    name: "gallery-version-invalid",
    summary: "A gallery version has the wrong kind of source, or is encrypted in only some regions.",
    explanation: "The source is either an image or a virtual machine, or disks and snapshots. An \
        encrypted version needs a disk encryption set in each target region.",
    sources: &[
        learn!("virtual-machines/troubleshooting-shared-images"),
        learn!("virtual-machines/image-version-encryption"),
    ],
    ..Rule::of(&[
        EACH.when(&[has(WHOLE), NOT_AZURERM, not(LIVE)])
            .forbids(has(DISK_SOURCE))
            .azure(&["source can only be specified either directly under storageProfile or within"])
            .says("The version has a source of its own, and another for its OS disk.")
            .help("Keep one of them.")
            .fixes(&[])
            .sample(r#""properties.storageProfile.osDiskImage.source.id": "[resourceId('Microsoft.Compute/snapshots', 'os')]""#),
        EACH.always()
            .forbids(fact(WHOLE, &WHOLE_IS_A_DISK))
            .azure(&["must either be a managed image, virtual machine or another gallery image version"])
            .says("{it} is a disk or a snapshot, but must be an image or a virtual machine.")
            .help("Give it as the source of the OS disk instead.")
            .sample(r#""properties.storageProfile.source.id": "/subscriptions/1/resourceGroups/a/providers/Microsoft.Compute/snapshots/os""#),
        EACH.always()
            .forbids(fact(DISK_SOURCE, &DISK_IS_WHOLE))
            .azure(&["The source id: … must be a managed disk or snapshot"])
            .says("{it} is an image or a virtual machine, but must be a disk or a snapshot.")
            .help("Give it as the source of the whole version instead.")
            .sample(r#""properties.storageProfile.source.id": null,
            "properties.storageProfile.osDiskImage.source.id": "/subscriptions/1/resourceGroups/a/providers/Microsoft.Compute/images/app""#),
        EACH.when(&[NOT_AZURERM])
            .unique("properties.storageProfile.dataDiskImages", "lun")
            .azure(&["Duplicated lun numbers have been detected in the input data disks"])
            .examples(&[Example::fails(Base::Arm, "").beside(
                r#"{ "type": "Microsoft.Compute/galleries/images/versions", "apiVersion": "2024-03-03",
                  "name": "images/app/1.0.0", "location": "westeurope",
                  "properties": { "storageProfile": { "dataDiskImages": [{ "lun": 0 }, { "lun": 0 }] } } }"#,
            )]),
        REGION
            .when(&[fact("", &ENCRYPTED_SOMEWHERE)])
            .requires(has(KEYS))
            .azure(&["A disk encryption set is required for disk … in target region"])
            .says("This region has no {it}, but another target region has one.")
            .help("Give each region a disk encryption set that is in that region.")
            .examples(&[
                Example::fails(Base::Linux, "").beside(version!("1.0.0" in "westeurope", r#"target_region {
    name                   = "uksouth"
    regional_replica_count = 1
    disk_encryption_set_id = azurerm_disk_encryption_set.this.id
  }"#)),
                Example::fails(Base::Arm, "").beside(arm_version!("1.0.0" in "westeurope",
                    r#""targetRegions": [{ "name": "westeurope" }, { "name": "uksouth", "encryption": { "osDiskImage":
                      { "diskEncryptionSetId": "[resourceId('Microsoft.Compute/diskEncryptionSets', 'keys')]" } } }]"#)),
            ])
            .yields_to(&["shallow-replication-with-encryption"]),
    ])
}];

const WHOLE_IS_A_DISK: Fact = Fact::of(|it| names(it, WHOLE, ["disks", "snapshots"]));
const DISK_IS_WHOLE: Fact = Fact::of(|it| names(it, DISK_SOURCE, ["images", "virtualmachines"]));

const ENCRYPTED_SOMEWHERE: Fact = Fact::of(|it| {
    target_regions(it.resource)
        .any(|region| region.get("encryption.osDiskImage.diskEncryptionSetId").is_set())
});

/// Whether the ID at a path is known to be of one of these types of `Microsoft.Compute`.
fn names<'a>(it: &Subject<'a>, path: &'static str, kinds: [&str; 2]) -> Truth<'a> {
    let is_one = it.resource.stack.id(it.resource.get(path)).is(|id| {
        id.kind().strip_prefix("microsoft.compute/").is_some_and(|kind| kinds.contains(&kind))
    });
    is_one.or_no()
}
