use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "fault-domain-count-invalid",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The fault domain count is not valid for this orchestration mode and these zones.",
    explanation: "A Flexible scale set allows 1 with zones, and 1 to 3 without. A Uniform scale \
        set allows 1 or 5 with zones, and 1 to 5 without. Some regions allow at most 2. A count \
        of 1 spreads the instances as widely as possible, and with zones it requires several \
        placement groups.",
    errors: &[
        "fault domain count … must fall in the range",
        "platformFaultDomainCount higher than 1",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-manage-fault-domains",
        "https://github.com/Azure/azure-cli/pull/11153",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Orchestrated,
            "platform_fault_domain_count = 2\nzones = [\"1\", \"2\"]",
        ),
        Example::fails(Base::Arm, r#""properties.platformFaultDomainCount": 6"#),
        Example::passes(Base::Orchestrated, "platform_fault_domain_count = 2"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (domains, zones) = (set.get("properties.platformFaultDomainCount"), set.get("zones"));
    let (flexible, zonal) = (set.is_flexible(), zones.is_set());
    let is = |test: fn(f64) -> bool| domains.number().is(test);
    let limits = [
        (
            is(|count| !(1.0..=5.0).contains(&count)) & !is(|count| count == 0.0),
            "a scale set allows 1 to 5",
        ),
        // More are in preview, and some subscriptions have them.
        (
            flexible & zonal & is(|count| count > 1.0) & Truth::PROBABLY,
            "a Flexible scale set with zones allows only 1",
        ),
        (
            flexible & is(|count| count > 3.0) & Truth::PROBABLY,
            "a Flexible scale set allows at most 3",
        ),
        (
            !flexible & zonal & is(|count| count > 1.0 && count < 5.0) & Truth::PROBABLY,
            "a Uniform scale set with zones allows only 1 or 5",
        ),
    ];
    let (fails, limit) = limits.into_iter().find(|(fails, _)| fails.holds()).unwrap_or(limits[0]);
    let single = set.get("properties.singlePlacementGroup");
    let ungrouping = |fix: Fix<'a>| {
        if set.has_one_placement_group().holds() { fix.set(single, false) } else { fix }
    };
    out.when(fails, || {
        Finding::at(domains, format!("{}, but {limit}.", domains.stated()))
            .related(zones, "The zones are set here.")
            .help("Use 1, which spreads the instances as widely as possible.")
            .fix(ungrouping(Fix::review("Use one fault domain").set(domains, 1)))
    });
    out.when(
        is(|count| count == 1.0)
            & single.is_true()
            & !flexible
            & zonal
            & !set.get("properties.hostGroup").is_set()
            & Truth::PROBABLY,
        || {
            Finding::at(
                domains,
                format!(
                    "{}, which needs several placement groups, but {}.",
                    domains.stated(),
                    single.stated()
                ),
            )
            .related(single, "This keeps the instances in one group.")
            .help(format!("Set {single} to `false`."))
            .fix(ungrouping(Fix::review("Allow several placement groups")))
        },
    );
}
