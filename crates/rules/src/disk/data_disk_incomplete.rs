use super::samples::data_disk;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "data-disk-incomplete",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A data disk must either be empty with a size, or come from the image.",
    explanation: "Azure creates separate disks for each instance, so a scale set cannot attach an \
        existing disk.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.dataDisks.0": { "lun": 0, "createOption": "Empty" }"#,
        ),
        Example::passes(Base::Arm, data_disk!(r#""caching": "None""#)),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The Linux and Windows resources require a size, and know no other way to create a disk.
    if set.azurerm.is_some_and(Azurerm::is_linux_or_windows) {
        return;
    }
    for disk in set.vm.get("storageProfile.dataDisks").items() {
        let (option, size) = (disk.get("createOption"), disk.get("diskSizeGB"));
        out.when(option.is("Empty") & !size.is_set(), || {
            Finding::at(disk, format!("This data disk is created empty, but has no {size}."))
                .help("Set its size in GiB.")
                .fix(Fix::review("Make it 32 GiB").set(size, 32))
        });
        out.when(option.is("Attach"), || {
            Finding::at(option, format!("{}, which a scale set does not support.", option.stated()))
                .help("Use `Empty` with a size, or `FromImage`.")
        });
    }
}
