//! Advice on how the operating system gets its updates.

use super::repairs::RUN_BY_A_SERVICE;
use crate::extension::samples::{handler, with_health};
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "os-upgrades-off",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "New versions of the image never reach running instances.",
        explanation: "With automatic OS upgrades, Azure replaces the OS disks batch by batch when \
            a new version is published. They require a health extension or probe, and are used \
            instead of Windows Update.",
        sources: &[
            CHECKOV,
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade"),
        ],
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
                    ApplicationHealthWindows,
                    r#""settings": { "protocol": "tcp", "port": 443 }"#
                ),
            ),
            Example::passes(Base::Orchestrated, ""),
        ],
        ..Rule::of(&[when(&[COULD_UPGRADE])
            .requires(OS_UPGRADES)
            .at("it")
            .says("{it} is off, so instances keep the image that they started with.")
            .help(
                "Turn it on, and add a health extension or probe. In Terraform, the upgrade mode \
                 cannot be Manual.",
            )
            .fixes(&[coded("it", |it, _| turning_on(&it.set?))])])
    },
    Rule {
        name: "windows-update-off",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "Nothing patches these Windows instances.",
        explanation: "Windows Update is off, and the image cannot be upgraded automatically. Azure \
            does not allow Windows Update together with automatic OS upgrades, so this rule \
            applies only where automatic OS upgrades are not possible.",
        sources: &[CHECKOV],
        examples: &[Example::passes(
            Base::ArmWindows,
            r#""vm.osProfile.windowsConfiguration.enableAutomaticUpdates": false"#,
        )],
        ..Rule::of(&[each("vm.osProfile.windowsConfiguration")
            .when(&[not(any(&[
                is(".patchSettings.patchMode", "AutomaticByPlatform|Manual"),
                OS_UPGRADES,
                COULD_UPGRADE,
                RUN_BY_A_SERVICE,
            ]))
            .unrelated()])
            .forbids(off(".enableAutomaticUpdates"))
            .says("{it} is off, and nothing else patches the instances.")
            .help("Turn it on, or roll out new images regularly.")
            .fixes(&[review("Turn Windows Update on")
                .set("it", "true")
                .note("Instances then restart for updates by themselves.")])
            .sample(
                r#""base": "windows", ".patchSettings": null,
                "vm.storageProfile.imageReference.version": "20348.2700.240905""#,
            )])
    },
];

const COULD_UPGRADE: Condition = fact("", &Fact::of(|it| it.of_set(could_upgrade_os)));

fn could_upgrade_os<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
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
