use super::samples::with_health;
use crate::extension::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unhealthy-instances-not-repaired",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "The scale set monitors instance health, but does not repair unhealthy instances.",
    explanation: "With automatic repairs, Azure replaces an instance that stays unhealthy past a \
        grace period. If you do not want that, set it to `false` explicitly.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, with_health!("")),
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthLinux",
                "1.0",
                r#""settings": { "protocol": "tcp", "port": 22 }"#
            ),
        ),
        Example::passes(
            Base::Linux,
            with_health!(
                "
            automatic_instance_repair {
              enabled = false
            }"
            ),
        ),
        Example::passes(Base::Linux, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let repairs = set.get("properties.automaticRepairsPolicy.enabled");
    let is_possible = set.offers(repairs, "2018-10-01", v(2, 7, 0)) && !set.is_run_by_a_service();
    out.when(set.has_health_signal() & !repairs.is_set() & is_possible, || {
        let fix = Fix::review("Turn automatic repairs on")
            .note("An instance that stays unhealthy is deleted with its disks, and recreated.")
            .set(repairs, true);
        Finding::at(set, "Instance health is monitored, but automatic repairs are not enabled.")
            .help(format!("Set {repairs} to `true`."))
            .fix(fix)
    });
}
