use super::to_managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unmanaged-disk-incomplete",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An unmanaged OS disk needs a name, and a VHD image needs an OS type.",
    explanation: "The name becomes part of each blob's name, and Azure cannot tell the operating \
        system from a VHD. The legacy resource treats any disk without `managed_disk_type` as \
        unmanaged.",
    errors: &["`name` must be set in `storage_profile_os_disk` for unmanaged disk"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/legacy/virtual_machine_scale_set_resource.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Legacy,
            "storage_profile_os_disk {\n  create_option = \"FromImage\"\n}",
        ),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.imageReference": null,
            "vm.storageProfile.osDisk": {
              "managedDisk": null, "image.uri": "https://example.blob.core.windows.net/a/b.vhd"
            }"#,
        ),
        Example::passes(Base::Legacy, to_managed::VHD),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let disk = to_managed::os_disk(set);
    let (name, os_type) = (disk.get("name"), disk.get("osType"));
    let kind = disk.get("managedDisk.storageAccountType");
    let is_legacy = set.azurerm.is_some_and(Azurerm::is_legacy);
    let unmanaged = to_managed::is_unmanaged(set);
    let needs_name = (disk.is_set() & is_legacy) | (unmanaged & Truth::PROBABLY);
    out.when(needs_name & !name.is_set() & !kind.is_set(), || {
        let fix = match unmanaged.holds() {
            true => Fix::safe("Name the disk").set_here(name, "os"),
            false => Fix::review("Use a managed disk").set_here(kind, "Standard_LRS"),
        };
        Finding::at(disk, format!("The OS disk has neither {name} nor {kind}."))
            .help("Set a type for a managed disk, or a name for an unmanaged disk.")
            .fix(fix)
    });
    out.when(disk.get("image.uri").is_set() & !os_type.is_set() & Truth::PROBABLY, || {
        let stating = |os: Os| {
            Fix::safe(format!("Set the OS type to {}", os.name())).set_here(os_type, os.name())
        };
        Finding::at(disk.get("image"), format!("A VHD image needs {os_type}."))
            .help("Set it to `Linux` or `Windows`.")
            .fix(set.os().value().map(stating))
    });
}
