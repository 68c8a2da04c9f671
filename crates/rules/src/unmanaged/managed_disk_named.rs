use super::to_managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "managed-disk-named",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The managed disks of a scale set cannot be given a name.",
    explanation: "Azure names each instance's disks itself. The schema lists `name` because an \
        unmanaged OS disk needs one, and because single virtual machines accept it.",
    errors: &[
        "Parameter 'osDisk.name' is not allowed",
        "Parameter 'dataDisk.name' is not allowed",
        "Conflict between `name` and `managed_disk_type`",
    ],
    sources: &[
        "https://github.com/MicrosoftDocs/azure-docs/issues/65559",
        "https://github.com/Azure/azure-quickstart-templates/issues/6454",
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/23275",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_os_disk {
              name              = "os"
              create_option     = "FromImage"
              managed_disk_type = "Standard_LRS"
            }"#,
        ),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.name": "os""#),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.dataDisks": [
              { "name": "data", "lun": 0, "createOption": "Empty", "diskSizeGB": 64 }
            ]"#,
        ),
        Example::passes(Base::Legacy, to_managed::VHD),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The refusals on record are all of Uniform scale sets.
    let refused = !set.is_flexible() | Truth::PROBABLY;
    let os_disk = (to_managed::os_disk(set), !to_managed::is_unmanaged(set));
    let data_disks = set.vm.get("storageProfile.dataDisks").items().map(|disk| (disk, Truth::YES));
    for (disk, is_managed) in data_disks.chain([os_disk]) {
        let name = disk.get("name");
        out.when(name.is_set() & is_managed & refused & !set.is_live(), || {
            Finding::at(name, format!("{name} is not allowed on a managed disk."))
                .related(disk.get("managedDisk"), "This makes the disk managed.")
                .help("Remove the name. Azure names each instance's disk itself.")
                .fix(Fix::safe("Remove the disk's name").remove(name))
        });
    }
}
