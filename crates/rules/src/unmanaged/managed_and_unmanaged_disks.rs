use super::to_managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "managed-and-unmanaged-disks",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A scale set cannot mix managed and unmanaged disks.",
    explanation: "A VHD image or VHD containers make the OS disk a blob in your storage account. \
                  A managed disk type, a managed or gallery image, and data disks all need \
                  managed disks.",
    errors: &[
        "Conflict between `image` and `managed_disk_type`",
        "Conflict between `vhd_containers` and `managed_disk_type`",
        "Addition of a managed disk to a VM with blob based disks is not supported",
        "Addition of a blob based disk to VM with managed disks is not supported",
    ],
    sources: &["https://github.com/hashicorp/terraform/pull/13717"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_os_disk {
              create_option     = "FromImage"
              managed_disk_type = "Standard_LRS"
              vhd_containers    = ["https://example.blob.core.windows.net/disks"]
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.imageReference": null,
            "vm.storageProfile.osDisk": {
              "name": "os", "osType": "Linux",
              "image.uri": "https://example.blob.core.windows.net/images/base.vhd"
            }"#,
        ),
        Example::passes(Base::Legacy, to_managed::VHD),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let disk = to_managed::os_disk(set);
    let (unmanaged, containers) = (to_managed::cause(set), disk.get("vhdContainers"));
    let needing_managed = [
        (disk.get("managedDisk.storageAccountType"), Truth::YES),
        (set.image.reference.get("id"), Truth::PROBABLY & containers.is_set()),
        (set.vm.get("storageProfile.dataDisks"), Truth::PROBABLY),
    ];
    let clash = |(managed, evidence): &(Field<'a>, Truth<'a>)| managed.is_set() & *evidence;
    let first =
        needing_managed.iter().find(|need| clash(need).holds()).unwrap_or(&needing_managed[0]);
    let managed = first.0;
    out.when(to_managed::is_unmanaged(set) & clash(first), || {
        Finding::at(
            unmanaged,
            format!("{unmanaged} makes the disk unmanaged, but {managed} requires a managed disk."),
        )
        .related(managed, "This needs managed disks.")
        .help("Keep the managed disks, because unmanaged disks are retired.")
        .fix(to_managed::fix(set))
    });
}
