use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "proximity-group-across-zones",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A proximity placement group cannot span zones.",
    explanation: "A proximity placement group keeps its machines in one data centre, so the scale \
        set can have at most one zone.",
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
        .related(zones, "These zones are in different data centres.")
        .help("Keep one zone, or remove the proximity placement group.")
        .fix(Fix::review("Remove the proximity placement group").remove(group))
    });
}
