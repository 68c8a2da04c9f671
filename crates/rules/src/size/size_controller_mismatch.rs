use super::other_size;
use crate::data::sizes::Controller;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "size-controller-mismatch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The VM size does not support the requested disk controller.",
    explanation: "Most sizes up to v5 support only SCSI, and most from v6 on only NVMe. Without \
        `diskControllerType`, Azure picks a controller that both the size and the image support.",
    errors: &["The VM size … cannot boot with DiskControllerType"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/nvme-overview",
        "https://github.com/Azure/FederalAVD/issues/20",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.diskControllerType": "NVMe""#),
        Example::fails(
            Base::Arm,
            r#""sku.name": "Standard_D2s_v6", "vm.storageProfile.diskControllerType": "SCSI""#,
        ),
        Example::passes(
            Base::Arm,
            r#""sku.name": "Standard_D2s_v6", "vm.storageProfile.diskControllerType": "NVMe""#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let controller = set.vm.get("storageProfile.diskControllerType");
    for (field, size) in set.sizes() {
        let only = size.look_up(|size| size.only_controller());
        for (has, lacks) in [(Controller::Scsi, "NVMe"), (Controller::Nvme, "SCSI")] {
            out.when(controller.is(lacks) & only.is(|only| only == has), || {
                let message = format!(
                    "{}, which the size {} does not support.",
                    controller.stated(),
                    field.shown()
                );
                Finding::at(controller, message)
                    .help(format!("Remove {controller}, or use a size with {lacks}."))
                    .related(field, format!("This size has no {lacks} controller."))
                    .fix(
                        Fix::review("Let Azure pick the controller")
                            .note("Disk device names differ between SCSI and NVMe.")
                            .remove(controller),
                    )
                    .fix(other_size(set, field))
            });
        }
    }
}
