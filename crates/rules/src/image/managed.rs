//! Managed images.

use super::choice::MANAGED;
use super::samples::{arm_booting, booting, managed};
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[IN_OTHER_REGION, WITHOUT_SOURCE];

const IN_OTHER_REGION: Rule = Rule {
    name: "managed-image-in-other-region",
    summary: "The managed image and the scale set are in different regions.",
    explanation: "A managed image can be used only in its own region. A gallery replicates an \
        image to several regions.",
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/53728"],
    ..Rule::of(&[when(&[MANAGED_IMAGE.if_known()])
        .forbids(elsewhere("image>location", "location"))
        .azure(&["The Image … cannot be found"])
        .at("image")
        .says("The scale set is in {location value}, but {the image} is in {it value}.")
        .help(
            "Publish the image to a gallery and replicate it, or make one in the scale set's \
             region.",
        )
        .related(&[
            ("it", "The image's region is set here."),
            ("location", "The scale set's region is set here."),
        ])
        .fixes(&[review("Create the image in the scale set's region")
            .set_here("it", "{location}")
            .note("Its source VM, disk or VHD must be in that region too.")])
        .examples(&[
            Example::fails(Base::Linux, booting!("azurerm_image.app.id")).beside(TYPE.terraform),
            Example::fails(
                Base::Arm,
                arm_booting!("id": "[resourceId('Microsoft.Compute/images', 'app')]"),
            )
            .beside(TYPE.arm),
            Example::passes(Base::Linux, booting!("azurerm_image.app.id"))
                .beside(managed!(in "West Europe")),
        ])])
};

const WITHOUT_SOURCE: Rule = Rule {
    name: "managed-image-without-source",
    summary: "A managed image has neither a source VM nor disks.",
    explanation: "A managed image is captured from a generalized VM, or built from an OS disk and \
        data disks.",
    sources: &[azurerm!("blob/v5.2.0/internal/services/compute/image_resource.go")],
    examples: &[Example::passes(Base::Linux, "").beside(TYPE.terraform)],
    ..Rule::of(&[resources(&TYPE)
        .each("properties")
        .always()
        .requires(
            any(&[
                has(".sourceVirtualMachine.id"),
                has(".storageProfile.osDisk"),
                has(".storageProfile.dataDisks"),
            ])
            .unrelated(),
        )
        .provider(&["Cannot create image when both source VM and storage profile are empty"])
        .at("resource")
        .says("The image has neither {.sourceVirtualMachine.id} nor {.storageProfile.osDisk}.")
        .help("Specify the VM to capture, or the OS disk to use.")
        .sample(r#"".sourceVirtualMachine": null, ".storageProfile": null"#)])
};

const TYPE: ResourceType = ResourceType {
    kind: MANAGED,
    arm: r#"{ "type": "Microsoft.Compute/images", "apiVersion": "2024-07-01", "name": "app",
      "location": "uksouth", "properties": { "sourceVirtualMachine":
        { "id": "[resourceId('Microsoft.Compute/virtualMachines', 'app')]" } } }"#,
    terraform: managed!(in "uksouth"),
};
