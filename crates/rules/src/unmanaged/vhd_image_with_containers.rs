use super::to_managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "vhd-image-with-containers",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A custom VHD image cannot be combined with VHD containers.",
    explanation: "A scale set that is built from your own VHD keeps its disks in the container of \
        that VHD, so Azure refuses a list of other containers. The provider does not check \
        this.\n\nRemoving the containers fixes this error. But unmanaged disks are retired, so \
        the long-term fix is to create a managed image from the VHD.",
    errors: &["Parameter 'OSDisk.vhdContainers' is not allowed"],
    sources: &["https://github.com/hashicorp/terraform/issues/11400"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_image_reference = null
            storage_profile_os_disk {
              name           = "os"
              os_type        = "Linux"
              create_option  = "FromImage"
              image          = "https://example.blob.core.windows.net/images/base.vhd"
              vhd_containers = ["https://example.blob.core.windows.net/disks"]
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.imageReference": null,
            "vm.storageProfile.osDisk": {
              "managedDisk": null, "name": "os", "osType": "Linux",
              "image.uri": "https://example.blob.core.windows.net/images/base.vhd",
              "vhdContainers": ["https://example.blob.core.windows.net/disks"]
            }"#,
        ),
        Example::passes(Base::Legacy, to_managed::VHD),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let disk = to_managed::os_disk(set);
    let (image, containers) = (disk.get("image"), disk.get("vhdContainers"));
    out.when(image.get("uri").is_set() & containers.is_set(), || {
        Finding::at(
            containers,
            format!("{containers} is not allowed together with the custom VHD in {image}."),
        )
        .related(image, "The instances' disks are stored in this VHD's container.")
        .help(format!("Remove {containers}, or make a managed image from the VHD."))
        .fix(Fix::safe("Remove the containers").remove(containers))
        .fix(to_managed::fix(set))
    });
}
