use crate::model::is_specialty;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "single-placement-group-in-flexible",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Flexible mode supports a single placement group only with specialty sizes.",
    explanation: "The specialty sizes are the G, H, L, M and N families. For any other size, \
        leave the setting out.",
    errors: &[
        "Virtual Machine Scale Sets with Flexible Orchestration Mode cannot be created with VM \
         Size",
        "referencing such Virtual Machine Scale Sets cannot use VM Size",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource_other_test.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Orchestrated, "single_placement_group = true"),
        Example::fails(
            Base::ArmFlexible,
            r#""properties.singlePlacementGroup": true,
            "sku.name": "Mix", "properties.skuProfile.vmSizes":
              [{ "name": "Standard_D2s_v5" }, { "name": "Standard_D4s_v5" }]"#,
        ),
        Example::passes(Base::Orchestrated, "single_placement_group = false"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let single = set.get("properties.singlePlacementGroup");
    let sizes =
        set.size_fields().into_iter().map(|size| (size, size.is_set() & !is_specialty(size)));
    let Some((size, is_ordinary)) = sizes.min_by_key(|(_, is)| (!is.holds(), is.is_no())) else {
        return;
    };
    out.when(set.is_flexible() & single.is_true() & is_ordinary, || {
        Finding::at(
            single,
            format!(
                "{single} is on, which a Flexible scale set of size {} cannot have.",
                size.shown()
            ),
        )
        .related(size, "This is not a specialty size (G, H, L, M or N).")
        .help("Set it to `false`.")
        .fix(Fix::safe("Allow several placement groups").set(single, false))
    });
}
