use super::samples::with_health;
use crate::extension::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrades-off",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "New versions of the image never reach running instances.",
    explanation: "With automatic OS upgrades, Azure replaces the OS disks batch by batch when a \
        new version is published. They require a health extension or probe, and are used instead \
        of Windows Update.",
    errors: &[],
    sources: &[
        CHECKOV,
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            with_health!(
                r#"
            upgrade_mode = "Automatic""#
            ),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthWindows",
                "1.0",
                r#""settings": { "protocol": "tcp", "port": 443 }"#
            ),
        ),
        Example::fails(Base::Linux, ""),
        Example::passes(Base::Orchestrated, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let upgrade = set.os_upgrade();
    out.when(could_upgrade_os(set) & !upgrade.is_true(), || {
        Finding::at(
            upgrade,
            format!("{upgrade} is off, so instances keep the image that they started with."),
        )
        .help(
            "Turn it on, and add a health extension or probe. In Terraform, the upgrade mode \
             cannot be Manual.",
        )
        .fix(turning_on(set))
    });
}

pub(super) fn could_upgrade_os<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let is_enrolled = set.image.marketplace().is(|image| image.is_listed_for_os_upgrade());
    let follows_latest = (is_enrolled & set.image.reference.get("version").is("latest"))
        | set.image.is(ImageSource::GalleryLatest);
    let is_patched = set
        .os_configurations()
        .map(|os| os.get("patchSettings.patchMode").is("AutomaticByPlatform"));
    follows_latest & !set.is_flexible() & !Truth::any(is_patched) & !set.is_run_by_a_service()
}

fn turning_on<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let policy = set.get("properties.upgradePolicy.automaticOSUpgradePolicy");
    let has_one_signal = set.health_probe().is_set().holds()
        != set.has_inline_extension(Extension::is_health).holds();
    let is_ready = has_one_signal
        && set.offers(policy.get("disableAutomaticRollback"), "2019-03-01", v(3, 30, 0))
        && (set.azurerm.is_none() || set.upgrade_mode().is("Manual").is_no());
    let mut fix = Fix::review("Turn automatic OS upgrades on")
        .note("Each upgrade replaces the OS disks, and any data on them is lost.")
        .set(set.os_upgrade(), true);
    if set.azurerm.is_some() && !policy.is_written() {
        fix = fix.set(policy.get("disableAutomaticRollback"), false);
    }
    if set.runs(Os::Windows).holds() {
        fix = fix.set(set.vm.get("osProfile.windowsConfiguration.enableAutomaticUpdates"), false);
    }
    is_ready.then_some(fix)
}
