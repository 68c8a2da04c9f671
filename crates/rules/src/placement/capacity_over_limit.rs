use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "capacity-over-limit",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The instance count exceeds the limit for the scale set's placement settings.",
    explanation: "A single placement group allows 100 instances. It is the default for the Linux, \
        Windows and legacy resources, and for a regional scale set in a template. With several \
        placement groups, or in Flexible mode, the limit is 1,000. A Flexible scale set of a G, \
        H, L, M or N size with several fault domains is limited to 200.",
    errors: &["exceeds the total limit of '100' Virtual Machine instances"],
    sources: &[
        "https://github.com/hashicorp/terraform-azurerm-nomad/issues/6",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, "instances = 101"),
        Example::fails(
            Base::Arm,
            r#""sku.capacity": 150, "properties.singlePlacementGroup": true"#,
        ),
        Example::fails(
            Base::Orchestrated,
            "sku_name = \"Standard_L8s_v3\"\ninstances = 201\nplatform_fault_domain_count = 2",
        ),
        Example::passes(Base::Arm, r#""sku.capacity": 150, "zones": ["1", "2"]"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    check_specialty_size(set, out);
    let (capacity, single) = (set.get("sku.capacity"), set.get("properties.singlePlacementGroup"));
    // Azure can raise the limit for the sizes of high-performance computing.
    let is_firm = !set.has_specialty_size() | Truth::PROBABLY;
    let over_group =
        set.has_one_placement_group() & capacity.number().is(|count| count > 100.0) & is_firm;
    out.when(over_group, || {
        let state = if single.is_written() { "is on" } else { "is on by default" };
        Finding::at(
            capacity,
            format!(
                "{}, but a single placement group allows only 100 instances, and {single} {state}.",
                capacity.stated()
            ),
        )
        .related(single, "This limits the capacity to 100.")
        .help(format!("Set {single} to `false`."))
        .fix(Fix::several_placement_groups(set))
    });
    out.when(
        capacity.number().is(|count| !(0.0..=1000.0).contains(&count))
            & (set.azurerm.is_none_or(|tf| !tf.is_orchestrated()) && !over_group.holds())
            & Truth::PROBABLY,
        || {
            Finding::at(
                capacity,
                format!("{}, but a scale set can have 0 to 1,000 instances.", capacity.stated()),
            )
            .help("Use several scale sets.")
        },
    );
}

fn check_specialty_size<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (capacity, domains) =
        (set.get("sku.capacity"), set.get("properties.platformFaultDomainCount"));
    let is_limited =
        set.is_flexible() & set.has_specialty_size() & domains.number().is(|count| count > 1.0);
    out.when(is_limited & capacity.number().is(|count| count > 200.0) & Truth::PROBABLY, || {
        let limit = "this size is limited to 200 instances over several fault domains";
        Finding::at(capacity, format!("{}, but {limit}.", capacity.stated()))
            .related(domains, "With one fault domain, the limit is 1,000.")
            .help(format!("Set {domains} to 1, or use several scale sets."))
            .fix(Fix::review("Let Azure spread the instances").set(domains, 1))
    });
}
