use super::samples::upgrading_os;
use crate::extension::samples::with_health;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "two-health-signals",
    summary: "A scale set can use a health probe or a health extension, but not both.",
    explanation: "Automatic OS upgrades and automatic repairs require a single source of health. \
        The load balancer can keep its probe, as long as the scale set does not refer to it.",
    errors: &[
        "both a health probe and a health extension were provided",
        "Remove the health probe or health extension prior to enabling automatic OS upgrade",
    ],
    sources: &[
        "https://github.com/MicrosoftDocs/azure-docs/issues/114432",
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-health-extension"),
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            with_health!(
                "
            health_probe_id = var.probe_id
            automatic_instance_repair {
              enabled = true
            }"
            ),
        ),
        Example::fails(
            Base::Arm,
            upgrading_os!("Linux", r#", "vm.networkProfile.healthProbe.id": "[parameters('id')]""#),
        )
        .declaring(r#""id": { "type": "string" }"#),
        Example::passes(Base::Arm, upgrading_os!("Linux", "")),
    ],
    ..Rule::error(
        Check::ScaleSet(check).and(&[when(&[HEALTH_SIGNAL])
            .forbids(on("properties.externalHealthPolicy.enabled"))
            .says("External health cannot be combined with a health probe or a health extension.")
            .source(ARM_SCHEMA)
            .sample(r#""apiVersion": "2025-11-01""#)]),
    )
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let probe = set.health_probe();
    let Some(extension) = set.extensions().find(|extension| extension.is_health().holds()) else {
        return;
    };
    let both = probe.is_set() & extension.is_health() & extension.exists();
    let is_documented = set.get("properties.automaticRepairsPolicy.enabled").is_true()
        | set.upgrade_mode().is("Rolling");
    out.when(both & (set.os_upgrade().is_true() | (is_documented & Truth::PROBABLY)), || {
        let kind = extension.get("type");
        let message = format!(
            "The scale set has two health signals, {probe} and the {} extension.",
            kind.shown()
        );
        Finding::at(probe, message)
            .related(kind, "The other health signal is here.")
            .help("Keep one of them.")
            .fix(extension.separate.is_none().then(|| {
                let fix = Fix::review("Keep only the extension")
                    .note("The load balancer still uses its probe.");
                fix.remove(set.vm.get("networkProfile.healthProbe"))
            }))
            .fix(extension.separate.map(|it| Fix::review("Keep only the probe").remove(it.model)))
    });
}
