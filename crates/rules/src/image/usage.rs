//! What the kind of image allows the rest of the scale set.

use super::samples::booting;
use crate::rule::row::prelude::*;

const OPTION: &str = "vm.storageProfile.osDisk.createOption";
const SECURITY_TYPE: &str = "vm.securityProfile.securityType";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "managed-image-over-capacity",
        summary: "A scale set that uses a managed image is limited to 600 instances.",
        explanation: "A scale set can have up to 1,000 instances with a marketplace or gallery \
            image, but only 600 with a managed image.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups"
        )],
        examples: &[Example::passes(
            Base::Linux,
            booting!(
                "data.azurerm_image.app.id",
                "instances = 600\nsingle_placement_group = false"
            ),
        )],
        ..Rule::of(&[when(&[MANAGED_IMAGE])
            .forbids(above("sku.capacity", 600.0))
            .says("{it is}, but a managed image supports at most 600 instances.")
            .help("Publish the image to a gallery, or split the scale set.")
            .fixes(&[review("Run 600 instances").set("it", "600")])
            .sample(r#""properties.singlePlacementGroup": false"#)])
    },
    Rule {
        name: "os-disk-not-from-image",
        summary: "The OS disk of a scale set can only be created from its image.",
        explanation: "Every instance gets a new copy of the image. `Attach` and the other options \
            are for single VMs. To boot from an existing disk, publish it as a specialized gallery \
            image.",
        sources: &[ARM_SCHEMA],
        examples: &[Example::passes(
            Base::Arm,
            r#""vm.storageProfile.osDisk.createOption": "fromImage""#,
        )],
        ..Rule::of(&[
            // In a template, the schema reports a value that is not allowed at all.
            when(&[any(&[is(OPTION, "Empty|Attach|Copy|Restore"), AZURERM])])
                .allows(is(OPTION, "FromImage"))
                .azure(&[
                    "Required parameter 'osDisk.createOption' is missing",
                    "Cannot attach an existing OS disk if the VM is created from a platform or \
                    user image",
                ])
                .says("{it is}, but a scale set supports only `FromImage`.")
                .help("Use `FromImage`.")
                .fixes(&[review("Create the disk from the image").set("it", "FromImage")])
                .sample(r#""base": "legacy""#),
        ])
    },
    Rule {
        name: "uefi-settings-without-security-type",
        stage: Stage::Runtime,
        summary: "Secure Boot or the virtual TPM is turned on without a security type.",
        explanation: "`uefiSettings` takes effect only when `securityType` is set, so the \
            instances do not get the protection that it configures.",
        sources: &[ARM_SCHEMA],
        examples: &[Example::passes(
            Base::Arm,
            r#""vm.securityProfile":
                  { "securityType": "TrustedLaunch", "uefiSettings.vTpmEnabled": true }"#,
        )],
        ..Rule::of(&[
            // The provider derives the type from the settings.
            each("vm.securityProfile.uefiSettings")
                .when(&[
                    any(&[on(".secureBootEnabled"), on(".vTpmEnabled")]).unrelated(),
                    NOT_AZURERM,
                ])
                .forbids(any(&[lacks(SECURITY_TYPE), is(SECURITY_TYPE, "Standard")]))
                .at(".")
                .says("{place} has no effect, because {it is}.")
                .help("Set {it} to `TrustedLaunch`.")
                .fixes(&[review("Turn Trusted Launch on")
                    .set("it", "TrustedLaunch")
                    .note("It needs a generation 2 image.")]),
        ])
    },
    Rule {
        name: "preview-image",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "The marketplace image is a preview.",
        explanation: "A preview is not meant for production. If its publisher withdraws it, the \
            scale set can no longer add instances.",
        sources: &[TEMPLATE_TESTS],
        examples: &[Example::fails(
            Base::ArmWindows,
            r#"
                "vm.storageProfile.imageReference": {
                  "offer": "microsoftserveroperatingsystems-previews", "sku": "windows-server-vnext"
                }"#,
        )],
        ..Rule::of(&[each("vm.storageProfile.imageReference")
            .always()
            .forbids(any(&[
                like(".offer", "*preview*"),
                like(".sku", "*preview*"),
                like(".version", "*preview*"),
            ]))
            .says("{it is}, which is a preview.")
            .help("Use a released image from `az vm image list`.")])
    },
];
