use super::os_upgrades_off::could_upgrade_os;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "windows-update-off",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Nothing patches these Windows instances.",
    explanation: "Windows Update is off, and the image cannot be upgraded automatically. Azure \
        does not allow Windows Update together with automatic OS upgrades, so this rule applies \
        only where automatic OS upgrades are not possible.",
    errors: &[],
    sources: &[CHECKOV],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::ArmWindows,
            r#"
            "vm.osProfile.windowsConfiguration.enableAutomaticUpdates": false,
            "vm.storageProfile.imageReference.version": "20348.2700.240905""#,
        ),
        Example::passes(
            Base::ArmWindows,
            r#""vm.osProfile.windowsConfiguration.enableAutomaticUpdates": false"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let windows = set.os_configuration(Os::Windows);
    let updates = windows.get("enableAutomaticUpdates");
    let is_chosen =
        windows.get("patchSettings.patchMode").is_one_of(&["AutomaticByPlatform", "Manual"]);
    let has_other_way = set.os_upgrade().is_true() | could_upgrade_os(set) | is_chosen;
    out.when(updates.is_false() & !has_other_way & !set.is_run_by_a_service(), || {
        let fix = Fix::review("Turn Windows Update on")
            .note("Instances then restart for updates by themselves.")
            .set(updates, true);
        Finding::at(updates, format!("{updates} is off, and nothing else patches the instances."))
            .help("Turn it on, or roll out new images regularly.")
            .fix(fix)
    });
}
