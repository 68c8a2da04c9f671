//! A finding yields only to one that is reported.

use vmsslint_api::{Level, Mode, Request};

use crate::analyze;
use crate::rule::{Base, Example};

/// An input with one cause, the rule that reports it, and a rule that yields to that one.
const PAIRS: &[(Base, &str, &str, &str)] = &[
    (Base::Arm, NEEDY, "rolling-without-health-signal", "os-upgrade-without-health-signal"),
    (
        Base::Arm,
        r#""properties.automaticRepairsPolicy.enabled": true,
        "properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade": true"#,
        "os-upgrade-without-health-signal",
        "repairs-without-health-signal",
    ),
    (
        Base::Linux,
        "instances = 2\nsku = null\nsize = \"Standard_D2s_v5\"",
        "unknown-argument",
        "missing-argument",
    ),
    (
        Base::Linux,
        "source_image_reference = null\nsource_imag_id = var.image_id",
        "unknown-argument",
        "missing-companion-argument",
    ),
    (
        Base::Arm,
        r#""properties.upgradePolicy.rollingUpgradePolicy.maxUnhealthyInstancePercent": 101"#,
        "rolling-percentage-out-of-range",
        "invalid-property-value",
    ),
    (
        Base::Arm,
        r#""sku.name": "Standard_D2ps_v5", "vm.storageProfile.imageReference.sku": "22_04-lts""#,
        "size-architecture-mismatch",
        "size-cannot-boot-generation",
    ),
    (
        Base::Arm,
        r#""sku.name": "Standard_A2_v2", "vm.securityProfile.securityType": "TrustedLaunch""#,
        "size-cannot-boot-generation",
        "size-without-trusted-launch",
    ),
    (
        Base::Arm,
        r#""sku.name": "Standard_D2s_v6", "vm.storageProfile.imageReference.sku": "22_04-lts""#,
        "size-cannot-boot-generation",
        "image-lacks-nvme",
    ),
    (
        Base::ArmFlexible,
        r#""vm.storageProfile.osDisk": { "name": "os", "managedDisk": null,
          "vhdContainers": ["https://disks.blob.core.windows.net/vhds"] }"#,
        "unmanaged-disk-in-flexible",
        "unmanaged-disks-retired",
    ),
    (
        Base::Orchestrated,
        r#"sku_name = "Standard__D2s_v5""#,
        "malformed-argument",
        "size-name-misspelled",
    ),
];

const NEEDY: &str = r#""properties.upgradePolicy": {
  "mode": "Rolling", "automaticOSUpgradePolicy.enableAutomaticOSUpgrade": true
}, "properties.automaticRepairsPolicy.enabled": true"#;

fn request(base: Base, text: &'static str) -> Request {
    let mut request = Request::new(Example::fails(base, text).info().files);
    request.options.mode = Mode::Project;
    request
}

fn reports(request: &Request, rule: &str) -> bool {
    analyze(request).findings.iter().any(|finding| finding.rule == rule)
}

#[test]
fn a_rule_that_is_off_or_lowered_hides_no_other() {
    for &(base, text, first, second) in PAIRS {
        let mut request = request(base, text);
        assert!(reports(&request, first) && !reports(&request, second), "{first}, {second}");
        for level in [Level::Off, Level::Advice] {
            request.options.rules.insert(first.into(), level);
            assert!(reports(&request, second), "{first} hides {second}");
        }
    }
}

#[test]
fn a_finding_that_is_silenced_hides_no_other() {
    let mut request = request(Base::Arm, NEEDY);
    let text = &mut request.files[0].text;
    let mode = text[..text.find("\"mode\"").unwrap()].rfind('\n').unwrap();
    text.insert_str(mode, "\n// vmsslint-ignore: rolling-without-health-signal");
    let rules: Vec<_> = analyze(&request).findings.into_iter().map(|it| it.rule).collect();
    assert!(
        rules.iter().filter(|it| it.contains("health")).eq(["os-upgrade-without-health-signal"])
    );
}
