use super::adding_health_extension;
use super::samples::with_health;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "no-health-signal",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Azure cannot tell whether the application on an instance is healthy.",
    explanation: "Automatic repairs, rolling upgrades and automatic OS upgrades all need a health \
        extension or a probe. Without one, any running instance counts as healthy.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, ""),
        Example::fails(Base::Arm, ""),
        Example::passes(Base::Linux, with_health!("")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let has_signal =
        set.has_health_signal() | Truth::any(set.separate_extensions().map(Extension::is_health));
    out.when(set.vm.is_set() & !has_signal & !set.is_run_by_a_service(), || {
        Finding::at(
            set,
            "The scale set has no health extension or probe, so it cannot repair its instances.",
        )
        .help("Add the Application Health extension.")
        .fix(adding_health_extension(set))
        .yields_to("rolling-without-health-signal")
        .yields_to("os-upgrade-without-health-signal")
        .yields_to("repairs-without-health-signal")
    });
}
