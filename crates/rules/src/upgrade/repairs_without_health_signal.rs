use super::health_signal;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "repairs-without-health-signal",
    summary: "Automatic repairs need a health probe or an inline health extension.",
    explanation: "Azure repairs the instances that the probe or extension reports as unhealthy. \
        From azurerm 3.115.0, the provider refuses the block without one of them, even when \
        `enabled` is false.",
    errors: &[
        "`automatic_instance_repair` can only be set if there is an application Health \
         extension",
        "`automatic_instance_repair` can only be enabled when an application health extension",
        "Automatic repairs not supported for this Virtual Machine Scale Set because a health \
         probe or health extension was not provided",
    ],
    sources: &[
        azurerm!("issues/5860"),
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs"),
    ],
    examples: &[
        Example::fails(Base::Linux, "automatic_instance_repair {\n  enabled = false\n}"),
        Example::fails(Base::ArmFlexible, r#""properties.automaticRepairsPolicy.enabled": true"#),
        Example::passes(
            Base::Arm,
            r#""apiVersion": "2025-11-01", "properties.automaticRepairsPolicy.enabled": true,
            "properties.externalHealthPolicy.enabled": true"#,
        ),
        Example::passes(Base::Arm, r#""properties.automaticRepairsPolicy.enabled": false"#),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let policy = set.get("properties.automaticRepairsPolicy");
    let enabled = policy.get("enabled").is_true();
    let refuses_any =
        set.azurerm.map_or(Truth::NO, |tf| policy.is_set() & tf.release_in(v(3, 115, 0)..));
    let is_missing = health_signal::is_missing(set, Extension::is_health);
    out.when((enabled | refuses_any) & set.vm.is_set() & is_missing, || {
        let removal = Fix::review("Remove the repair policy")
            .note("Unhealthy instances are then left as they are.")
            .remove(policy);
        let finding = if enabled.is_no() {
            let message = format!(
                "The provider refuses {policy} without a health signal, even when it is off."
            );
            Finding::at(policy, message).help("Remove the block.")
        } else {
            health_signal::lacking(set, policy, policy.to_string())
        };
        finding
            .fix(removal)
            .yields_to("rolling-without-health-signal")
            .yields_to("os-upgrade-without-health-signal")
    });
}
