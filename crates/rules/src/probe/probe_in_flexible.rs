use crate::remedies::adding_health_extension;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "probe-in-flexible",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Flexible scale set cannot use a load balancer probe as its health signal.",
    explanation: "Flexible mode supports only the Application Health extension for this. The load \
        balancer itself can keep its probe.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
    ],
    check: Check::ScaleSet(check),
    examples: &[Example::fails(Base::ArmFlexible, PROBE), Example::passes(Base::ArmFlexible, "")],
};

const PROBE: &str = r#""vm.networkProfile.healthProbe.id":
    "[resourceId('Microsoft.Network/loadBalancers/probes', 'example', 'probe')]""#;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let probe = set.vm.get("networkProfile.healthProbe");
    out.when(set.is_flexible() & probe.get("id").is_set(), || {
        let needs_signal = set.upgrade_mode().is("Rolling")
            | set.get("properties.automaticRepairsPolicy.enabled").is_true();
        let fix = Fix::review("Remove the probe").remove(probe);
        let replaced =
            needs_signal.holds() && !set.has_inline_extension(Extension::is_health).holds();
        Finding::at(probe, format!("{probe} is not supported in Flexible mode."))
            .related(set.get("properties.orchestrationMode"), "The mode is set here.")
            .help("Use the Application Health extension instead.")
            .fix(if replaced { fix.and(adding_health_extension(set)) } else { fix })
    });
}
