use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "zones-with-placement-policy",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A list of zones cannot be combined with a zone placement policy.",
    explanation: "With a zone placement policy, Azure chooses the zones. Use `includeZones` to \
        restrict its choice.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-use-availability-zones",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""apiVersion": "2025-04-01", "zones": ["1"],
            "placement.zonePlacementPolicy": "Auto""#,
        ),
        Example::passes(Base::Arm, r#""zones": ["1"]"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (zones, policy) = (set.get("zones"), set.get("placement.zonePlacementPolicy"));
    out.when(zones.is_set() & policy.is_set() & !set.is_live(), || {
        Finding::at(policy, format!("{policy} cannot be combined with {zones}."))
            .related(zones, "The zones are already listed here.")
            .help("Keep one of the two.")
            .fix(Fix::review("Keep the listed zones").remove(set.get("placement")))
            .fix(Fix::review("Let Azure choose the zones").remove(zones))
    });
}
