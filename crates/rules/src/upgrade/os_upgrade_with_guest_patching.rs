use super::samples::upgrading_os;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrade-with-guest-patching",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Automatic OS upgrades cannot be combined with in-guest updates.",
    explanation: "An upgrade replaces the OS disk, so Azure refuses it together with Windows \
        Update or patching by the platform. The Windows resource turns Windows Update on by \
        default.",
    errors: &["enableAutomaticUpdates cannot be set to true"],
    sources: &[
        "https://github.com/Azure/aks-engine/issues/1795",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Windows,
            r#"
            upgrade_mode = "Automatic"
            health_probe_id = var.probe_id
            automatic_os_upgrade_policy {
              enable_automatic_os_upgrade = true
              disable_automatic_rollback  = false
            }"#,
        ),
        Example::fails(
            Base::ArmWindows,
            upgrading_os!(
                "Windows",
                r#", "vm.osProfile.windowsConfiguration.enableAutomaticUpdates": true"#
            ),
        ),
        Example::passes(Base::ArmWindows, upgrading_os!("Windows", "")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (upgrade, profile) = (set.os_upgrade(), set.vm.get("osProfile"));
    let updates = profile.get("windowsConfiguration.enableAutomaticUpdates");
    let is_old_api = set.get("apiVersion").text().is(|version| version < "2019-03-01");
    out.when(upgrade.is_true() & updates.is_true() & !is_old_api, || {
        let at = if updates.is_written() { updates } else { upgrade };
        Finding::at(at, format!("{upgrade} is on, which Azure refuses while {}.", updates.stated()))
            .related(
                upgrade,
                "Automatic OS upgrades, which replace the OS disk, are turned on here.",
            )
            .help(format!("Set {updates} to `false`."))
            .fix(Fix::safe("Turn Windows Update off").set(updates, false))
    });
    for os in set.os_configurations() {
        let mode = os.get("patchSettings.patchMode");
        out.when(upgrade.is_true() & mode.is("AutomaticByPlatform") & Truth::PROBABLY, || {
            Finding::at(
                mode,
                format!("{}, which cannot be combined with {upgrade}.", mode.stated()),
            )
            .related(
                upgrade,
                "Automatic OS upgrades, which replace the OS disk, are turned on here.",
            )
            .help("Keep one of the two.")
            .fix(Fix::review("Remove the patch mode").remove(mode))
        });
    }
}
