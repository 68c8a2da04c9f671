use super::kinds::is_tunable;
use super::samples::data_disk;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "disk-size-out-of-range",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A disk is larger than Azure allows, or its size is not positive.",
    explanation: "An OS disk can be at most 4,095 GiB, and a data disk 32,767 GiB. Ultra and \
        Premium v2 disks can be up to 65,536 GiB.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/r/linux_virtual_machine_scale_set.html.markdown",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.diskSizeGB": 5000"#),
        Example::passes(Base::Arm, data_disk!(r#""caching": "None""#)),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The provider's schema has these ranges itself.
    if set.azurerm.is_some() {
        return;
    }
    let storage = set.vm.get("storageProfile");
    let data_disks = storage
        .get("dataDisks")
        .items()
        .map(|disk| (disk, if is_tunable(disk).is_no() { 32_767.0 } else { 65_536.0 }));
    for (disk, most) in data_disks.chain([(storage.get("osDisk"), 4095.0)]) {
        let size = disk.get("diskSizeGB");
        out.when(size.number().is(|gib| gib < 0.0 || gib > most), || {
            let shrinking = size
                .number()
                .value()
                .filter(|gib| *gib > most)
                .map(|_| Fix::review(format!("Make it {most} GiB")).set(size, most));
            Finding::at(
                size,
                format!(
                    "{}, but the size of this disk must be between 1 and {most} GiB.",
                    size.stated()
                ),
            )
            .help("The size is in GiB, not in MiB.")
            .fix(shrinking)
        });
    }
}
