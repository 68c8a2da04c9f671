use super::choice::MANAGED;
use super::samples::managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "managed-image-without-source",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A managed image has neither a source VM nor disks.",
    explanation: "A managed image is captured from a generalized VM, or built from an OS disk and \
        data disks.",
    errors: &["Cannot create image when both source VM and storage profile are empty"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/image_resource.go",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_image" "app" {
              name                = "app"
              resource_group_name = "example"
              location            = "westeurope"
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Compute/images", "apiVersion": "2024-07-01", "name": "app",
              "location": "westeurope", "properties": {} }"#,
        ),
        Example::passes(Base::Linux, "").beside(managed!(in "westeurope")),
    ],
};

fn check<'a>(image: Resource<'a>, out: &mut Findings<'a>) {
    if image.kind != MANAGED {
        return;
    }
    let sources = ["sourceVirtualMachine.id", "storageProfile.osDisk", "storageProfile.dataDisks"];
    let sources @ [machine, os_disk, _] = sources.map(|path| image.get("properties").get(path));

    out.when(!Truth::any(sources.map(Field::is_set)) & image.provider_is_witness(), || {
        Finding::at(image, format!("The image has neither {machine} nor {os_disk}."))
            .help("Specify the VM to capture, or the OS disk to use.")
    });
}
