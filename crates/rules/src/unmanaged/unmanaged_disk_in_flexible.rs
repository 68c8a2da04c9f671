use super::to_managed;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unmanaged-disk-in-flexible",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Flexible scale set cannot have unmanaged disks.",
    explanation: "A VHD image or VHD containers make the OS disk a blob in a storage account, \
        which Flexible mode has never supported.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::ArmFlexible,
            r#""vm.storageProfile.osDisk": {
              "managedDisk": null, "name": "os",
              "vhdContainers": ["https://example.blob.core.windows.net/disks"]
            }"#,
        ),
        Example::passes(Base::ArmFlexible, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    out.when(to_managed::is_wholly_unmanaged(set) & set.is_flexible(), || {
        let cause = to_managed::cause(set);
        Finding::at(
            cause,
            format!("{cause} makes the OS disk unmanaged, which Flexible mode does not support."),
        )
        .related(set.get("properties.orchestrationMode"), "This needs managed disks.")
        .help("Move to a managed disk.")
        .fix(to_managed::fix(set))
    });
}
