//! The source of a gallery image version, and its encryption.

use super::choice::VERSION;
use super::replication::target_regions;
use super::samples::{arm_version, version};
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
const ENCRYPTED_SOMEWHERE: Condition =
    has("properties.publishingProfile.targetRegions[].encryption.osDiskImage.diskEncryptionSetId")
        .unrelated();

pub(super) const RULES: &[Rule] = &[INVALID, SHALLOW_WITH_ENCRYPTION];

const INVALID: Rule = Rule {
    name: "gallery-version-invalid",
    summary: "A gallery version has the wrong kind of source, or is encrypted in only some \
        regions.",
    explanation: "The source is either an image or a virtual machine, or disks and snapshots. An \
        encrypted version needs a disk encryption set in each target region.",
    sources: &[GALLERY_ERRORS, learn!("virtual-machines/image-version-encryption")],
    ..Rule::of(&[
        EACH.when(&[has(WHOLE), NOT_AZURERM, not(LIVE)])
            .forbids(has(DISK_SOURCE))
            .azure(&["source can only be specified either directly under storageProfile or within"])
            .says("The version has a source of its own, and another for its OS disk.")
            .help("Keep one of them.")
            .fixes(&[])
            .sample(
                r#""properties.storageProfile.osDiskImage.source.id":
                "[resourceId('Microsoft.Compute/snapshots', 'os')]""#,
            ),
        EACH.always()
            .forbids(fact(WHOLE, &WHOLE_IS_A_DISK).if_known())
            .azure(&[
                "must either be a managed image, virtual machine or another gallery image version",
            ])
            .says("{it} is a disk or a snapshot, but must be an image or a virtual machine.")
            .help("Give it as the source of the OS disk instead.")
            .sample(
                r#""properties.storageProfile.source.id":
                "/subscriptions/1/resourceGroups/a/providers/Microsoft.Compute/snapshots/os""#,
            ),
        EACH.always()
            .forbids(fact(DISK_SOURCE, &DISK_IS_WHOLE).if_known())
            .azure(&["The source id: … must be a managed disk or snapshot"])
            .says("{it} is an image or a virtual machine, but must be a disk or a snapshot.")
            .help("Give it as the source of the whole version instead.")
            .sample(
                r#""properties.storageProfile.source.id": null,
            "properties.storageProfile.osDiskImage.source.id":
            "/subscriptions/1/resourceGroups/a/providers/Microsoft.Compute/images/app""#,
            ),
        EACH.when(&[NOT_AZURERM])
            .unique("properties.storageProfile.dataDiskImages", "lun")
            .azure(&["Duplicated lun numbers have been detected in the input data disks"])
            .examples(&[Example::fails(Base::Arm, "").beside(
                r#"{ "type": "Microsoft.Compute/galleries/images/versions",
                "apiVersion": "2024-03-03",
                  "name": "images/app/1.0.0", "location": "westeurope",
                  "properties": { "storageProfile": { "dataDiskImages": [{ "lun": 0 },
                  { "lun": 0 }] } } }"#,
            )]),
        REGION
            .when(&[ENCRYPTED_SOMEWHERE])
            .requires(has(KEYS))
            .azure(&["A disk encryption set is required for disk … in target region"])
            .says("This region has no {it}, but another target region has one.")
            .help("Give each region a disk encryption set that is in that region.")
            .sample(
                r#""properties.publishingProfile.targetRegions.1": { "name": "uksouth",
                "regionalReplicaCount": 1,
                  "encryption.osDiskImage.diskEncryptionSetId": "[parameters('id')]" }"#,
            )
            .yields_to(&["shallow-replication-with-encryption"]),
    ])
};

const SHALLOW_WITH_ENCRYPTION: Rule = Rule {
    name: "shallow-replication-with-encryption",
    summary: "A gallery version combines shallow replication with a disk encryption set.",
    explanation: "Shallow replication does not copy the image, so there is nothing to encrypt with \
        a customer-managed key. The provider refuses the combination.",
    sources: &[azurerm!("blob/v5.2.0/internal/services/compute/shared_image_version_resource.go")],
    examples: &[Example::passes(Base::Linux, "")
        .beside(version!("1.0.0" in "westeurope", r#"replication_mode = "Shallow""#))],
    ..Rule::of(&[EACH
        .when(&[ENCRYPTED_SOMEWHERE])
        .forbids(is("properties.publishingProfile.replicationMode", "Shallow"))
        .provider(&["`disk_encryption_set_id` cannot be used when `replication_mode` is `Shallow`"])
        .says("{it is}, but a target region has a disk encryption set.")
        .help("Use full replication, or remove the disk encryption set.")
        .fixes(&[coded("it", full_replication)])
        .sample(
            r#""properties.publishingProfile.targetRegions.0":
              { "encryption.osDiskImage.diskEncryptionSetId": "[parameters('id')]" }"#,
        )])
};

/// With full replication, each region needs a disk encryption set.
fn full_replication<'a>(it: &Subject<'a>, mode: Field<'a>) -> Option<Fix<'a>> {
    let has_keys = |region: Field<'a>| region.get(KEYS.trim_start_matches('.')).is_set();
    let fix = Fix::review("Use full replication").note("Publishing takes longer.");
    target_regions(it.resource).all(has_keys).holds().then(|| fix.set(mode, "Full"))
}

const WHOLE_IS_A_DISK: Fact = Fact::of(|it| names(it, WHOLE, ["disks", "snapshots"]));
const DISK_IS_WHOLE: Fact = Fact::of(|it| names(it, DISK_SOURCE, ["images", "virtualmachines"]));

/// Whether the ID at a path is of one of these types of `Microsoft.Compute`. An unknown is nearly
/// always a sound ID, so the rows are not listed as undecided.
fn names<'a>(it: &Subject<'a>, path: &'static str, kinds: [&str; 2]) -> Truth<'a> {
    it.resource.stack.id(it.resource.get(path)).is(|id| {
        id.kind().strip_prefix("microsoft.compute/").is_some_and(|kind| kinds.contains(&kind))
    })
}
