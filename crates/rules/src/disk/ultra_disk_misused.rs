use super::kinds::{is_tunable, storage_type};
use super::samples::data_disk;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ultra-disk-misused",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Ultra and Premium v2 disks must be data disks without caching, and Ultra disks \
        require the Ultra SSD capability.",
    explanation: "Neither can be the OS disk. A scale set attaches Ultra disks only when it \
        is created with the Ultra SSD capability.",
    errors: &["Storage Account type UltraSSD_LRS is not supported with caching type"],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/19091",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/r/linux_virtual_machine_scale_set.html.markdown",
        "https://github.com/MicrosoftDocs/azure-docs/issues/83535",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.osDisk.managedDisk.storageAccountType": "PremiumV2_LRS""#,
        ),
        Example::fails(
            Base::Arm,
            data_disk!(r#""managedDisk.storageAccountType": "UltraSSD_LRS""#),
        ),
        Example::fails(
            Base::Arm,
            concat!(
                r#""properties.additionalCapabilities.ultraSSDEnabled": true,"#,
                data_disk!(
                    r#""caching": "ReadWrite", "managedDisk.storageAccountType": "UltraSSD_LRS""#
                )
            ),
        ),
        Example::passes(
            Base::Arm,
            data_disk!(r#""managedDisk.storageAccountType": "PremiumV2_LRS""#),
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (os_disk, capability) = (
        set.vm.get("storageProfile.osDisk"),
        set.get("properties.additionalCapabilities.ultraSSDEnabled"),
    );
    // The provider's schema does not offer these types for the OS disk.
    out.when(is_tunable(os_disk) & set.azurerm.is_none(), || {
        let kind = storage_type(os_disk);
        Finding::at(kind, format!("{}, which is only for data disks.", kind.stated()))
            .help("Use `Premium_LRS` for the OS disk.")
            .fix(Fix::review("Use `Premium_LRS`").set_here(kind, "Premium_LRS"))
    });
    let is_capable =
        capability.is_true() | set.vm.get("additionalCapabilities.ultraSSDEnabled").is_true();
    for disk in set.vm.get("storageProfile.dataDisks").items() {
        let (kind, caching) = (storage_type(disk), disk.get("caching"));
        out.when(kind.is("UltraSSD_LRS") & !is_capable, || {
            Finding::at(kind, format!("{}, which needs {capability}.", kind.stated()))
                .help("Turn the capability on.")
                .fix(Fix::safe("Turn the Ultra SSD capability on").set(capability, true))
        });
        out.when(
            is_tunable(disk)
                & caching.is_one_of(&["ReadOnly", "ReadWrite"])
                & (kind.is("UltraSSD_LRS") | Truth::PROBABLY),
            || {
                Finding::at(
                    caching,
                    format!(
                        "{}, but a disk of type {} does not support caching.",
                        caching.stated(),
                        kind.shown()
                    ),
                )
                .help("Set it to `None`.")
                .fix(Fix::safe("Turn caching off").set(caching, "None"))
            },
        );
    }
}
