use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "single-zone",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "All instances are in one availability zone.",
    explanation: "An outage of that zone takes down the whole scale set. A scale set without \
        zones is not reported, as its region may have none.",
    errors: &[],
    sources: &[PSRULE],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"zones = ["1"]"#),
        Example::fails(Base::Arm, r#""zones": ["2"]"#),
        Example::passes(Base::Linux, r#"zones = ["1", "2"]"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let zones = set.get("zones");
    let is_tied = set.get("properties.proximityPlacementGroup.id").is_set()
        | set.get("properties.hostGroup.id").is_set()
        | set.vm.get("capacityReservation").is_set()
        | Truth::any(
            set.balancers().iter().map(|(balancer, _)| balancer.is_basic().holds().into()),
        );
    out.when(zones.count().is(|count| count == 1) & !is_tied, || {
        let fix = Fix::review("Spread over three zones")
            .note("The VM size must be available in each zone.")
            .set(zones, New::List(["1", "2", "3"].map(New::from).into()));
        Finding::at(
            zones,
            format!("{zones} lists only one zone, so an outage there stops every instance."),
        )
        .help("List two or more zones.")
        .fix(fix)
    });
}
