use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "proximity-group-across-zones",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A proximity placement group cannot span zones.",
    explanation: "It keeps its machines in one data centre, so the scale set takes one zone \
        or none.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            zones = ["1", "2"]
            proximity_placement_group_id = azurerm_proximity_placement_group.this.id"#,
        ),
        Example::passes(
            Base::Linux,
            r#"
            zones = ["1"]
            proximity_placement_group_id = azurerm_proximity_placement_group.this.id"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (group, zones) = (set.get("properties.proximityPlacementGroup"), set.get("zones"));
    out.when(group.get("id").is_set() & zones.count().is(|count| count > 1), || {
        Finding::at(
            group,
            format!(
                "{group} keeps the instances in one data centre, but {zones} lists several zones."
            ),
        )
        .related(zones, "These span data centres.")
        .help("Keep one zone, or leave the group.")
        .fix(Fix::review("Leave the proximity placement group").remove(group))
    });
}
