use super::kinds::storage_type;
use super::samples::data_disk;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "write-accelerator-unsupported",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Write Accelerator requires an M-series size and a Premium disk without write \
        caching.",
    explanation: "The provider sends the flag without checking any of this.",
    errors: &[],
    sources: &[LINUX_DOCS],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, data_disk!(r#""writeAcceleratorEnabled": true"#)),
        Example::fails(
            Base::ArmFlexible,
            r#""vm.storageProfile.osDisk": { "caching": "None", "writeAcceleratorEnabled": true,
              "managedDisk.storageAccountType": "Premium_LRS" },
            "sku.name": "Mix", "properties.skuProfile.vmSizes":
              [{ "name": "Standard_M8ms" }, { "name": "Standard_D2s_v5" }]"#,
        ),
        Example::passes(Base::Arm, data_disk!(r#""writeAcceleratorEnabled": false"#)),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let storage = set.vm.get("storageProfile");
    let is_other = |name: &str| !name.to_ascii_lowercase().starts_with("standard_m");
    let sizes = set.size_fields();
    for disk in storage.get("dataDisks").items().chain([storage.get("osDisk")]) {
        let (flag, kind, caching) =
            (disk.get("writeAcceleratorEnabled"), storage_type(disk), disk.get("caching"));
        let obstacles: Vec<_> = sizes
            .iter()
            .map(|&size| (size.text().is(is_other), size))
            .chain([
                (kind.is_set() & !kind.is_one_of(&["Premium_LRS", "Premium_ZRS"]), kind),
                (caching.is("ReadWrite"), caching),
            ])
            .collect();
        let (is_in_the_way, obstacle) =
            obstacles.iter().copied().find(|(is, _)| is.holds()).unwrap_or(obstacles[0]);
        out.when(flag.is_true() & is_in_the_way, || {
            Finding::at(flag, format!("{flag} is on, but {}.", obstacle.stated()))
                .related(obstacle, "Write Accelerator does not support this.")
                .help(
                    "Use an M-series size and a Premium disk without write caching, or turn it \
                     off.",
                )
                .fix(Fix::review("Turn Write Accelerator off").set(flag, false))
        });
    }
}
