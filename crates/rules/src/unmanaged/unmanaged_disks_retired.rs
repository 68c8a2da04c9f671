use super::to_managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unmanaged-disks-retired",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Azure retired unmanaged disks on 31 March 2026.",
    explanation: "An OS disk with a VHD image or VHD containers is a blob in a storage account. \
        Use a managed disk instead. If you have your own VHD, create a managed or gallery image \
        from it.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Legacy, to_managed::VHD),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.osDisk": {
              "managedDisk": null, "name": "os",
              "vhdContainers": ["https://example.blob.core.windows.net/disks"]
            }"#,
        ),
        Example::passes(Base::Legacy, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if set.is_for_azure_stack() {
        return;
    }
    out.when(to_managed::is_wholly_unmanaged(set), || {
        let cause = to_managed::cause(set);
        Finding::at(
            cause,
            format!(
                "{cause} makes the OS disk unmanaged, and Azure retired unmanaged disks on 31 \
                 March 2026."
            ),
        )
        .help("Move to a managed disk.")
        .fix(to_managed::fix(set))
        .yields_to("unmanaged-disk-in-flexible")
    });
}
