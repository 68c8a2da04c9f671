use super::wording::report;
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update, deployed_os_disk_gib};

const SMALL: &str = "source_image_id = azurerm_image.small.id\nsource_image_reference = null";
const LARGE: &str = "source_image_id = azurerm_image.large.id\nsource_image_reference = null";
const IMAGES: &str = r#"
    resource "azurerm_image" "small" {
      name                = "small"
      resource_group_name = "example"
      location            = "westeurope"
      hyper_v_generation  = "V2"

      os_disk {
        os_type      = "Linux"
        os_state     = "Generalized"
        blob_uri     = "https://example.blob.core.windows.net/vhds/small.vhd"
        storage_type = "Standard_LRS"
        size_gb      = 30
      }
    }

    resource "azurerm_image" "large" {
      name                = "large"
      resource_group_name = "example"
      location            = "westeurope"
      hyper_v_generation  = "V2"

      os_disk {
        os_type      = "Linux"
        os_state     = "Generalized"
        blob_uri     = "https://example.blob.core.windows.net/vhds/large.vhd"
        storage_type = "Standard_LRS"
        size_gb      = 64
      }
    }"#;

pub(super) const RULE: Rule = Rule {
    name: "image-outgrows-os-disk",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "A new image is larger than the OS disk that is deployed.",
    explanation: "When the image changes, the provider sends the current OS disk size, even if \
        `disk_size_gb` changes too. Azure refuses a disk that is smaller than its image. Enlarge \
        the disk first, in a separate apply.",
    errors: &[
        "The specified disk size … is smaller than the size of the corresponding disk in the VM \
         image",
    ],
    sources: &["https://github.com/hashicorp/terraform-provider-azurerm/pull/20224"],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, LARGE)
            .beside(IMAGES)
            .changed_from(&Example::passes(Base::Linux, SMALL).beside(IMAGES)),
        Example::passes(Base::Linux, SMALL)
            .beside(IMAGES)
            .changed_from(&Example::passes(Base::Linux, LARGE).beside(IMAGES)),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::ImageOutgrowsDisk, out, |update, changes, finding| {
        let size = update.set.vm.get("storageProfile.osDisk.diskSizeGB");
        let needed = update.set.image.os_disk_gib().value().unwrap_or_default();
        let deployed = deployed_os_disk_gib(&update.old).value().unwrap_or_default();
        let grow =
            Fix::review("Enlarge the disk first").note("Apply this, and then change the image.");
        let grow = if size.is_written() { grow } else { grow.set(size, needed) };
        let help = format!(
            "The disk has {deployed} GB and the image needs {needed} GB. Set {size} to {needed} \
                 with the old image and apply that, then change the image."
        );
        finding.help(help).fix(update.reverting(changes).map(|revert| grow.and(revert)))
    });
}
