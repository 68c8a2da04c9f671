use super::choice::VERSION;
use super::replication::target_regions;
use super::samples::{arm_version, version};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "shallow-replication-with-encryption",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A gallery version combines shallow replication with a disk encryption set.",
    explanation: "Shallow replication does not copy the image, so there is nothing to encrypt \
        with a customer-managed key. The provider refuses the combination.",
    errors: &["`disk_encryption_set_id` cannot be used when `replication_mode` is `Shallow`"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/shared_image_version_resource.go",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(
            version!("1.0.0" in "westeurope", r#"replication_mode = "Shallow""#, r#"target_region {
            name                   = "uksouth"
            regional_replica_count = 1
            disk_encryption_set_id = azurerm_disk_encryption_set.this.id
          }"#),
        ),
        Example::fails(Base::Arm, "").beside(arm_version!("1.0.0" in "westeurope",
            r#""replicationMode": "Shallow", "targetRegions": [{ "name": "westeurope",
              "encryption": { "osDiskImage": { "diskEncryptionSetId":
                "[resourceId('Microsoft.Compute/diskEncryptionSets', 'keys')]" } } }]"#)),
        Example::passes(Base::Linux, "")
            .beside(version!("1.0.0" in "westeurope", r#"replication_mode = "Shallow""#)),
    ],
};

fn check<'a>(version: Resource<'a>, out: &mut Findings<'a>) {
    if version.kind != VERSION {
        return;
    }
    let mode = version.get("properties.publishingProfile.replicationMode");
    let has_keys =
        |region: Field<'a>| region.get("encryption.osDiskImage.diskEncryptionSetId").is_set();
    let is_encrypted = target_regions(version).any(has_keys);
    let is_encrypted_everywhere = target_regions(version).all(has_keys);
    out.when(mode.is("Shallow") & is_encrypted & version.provider_is_witness(), || {
        let message = format!("{}, but a target region has a disk encryption set.", mode.stated());
        Finding::at(mode, message)
            .help("Use full replication, or remove the disk encryption set.")
            .fix(is_encrypted_everywhere.holds().then(|| {
                Fix::review("Use full replication")
                    .note("Publishing takes longer.")
                    .set(mode, "Full")
            }))
    });
}
