use super::setting::{autoscale, driven};
use crate::rule::Place;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "instances-fight-autoscale",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "Each apply resets an autoscaled scale set to the configured instance count.",
    explanation: "Terraform treats autoscale's changes as drift, and deletes or adds instances to \
        undo them. With `ignore_changes`, the configured count is used only at creation.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/r/linux_virtual_machine_scale_set.html.markdown",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(autoscale!(2, 10)),
        Example::passes(Base::Linux, "lifecycle {\n  ignore_changes = [instances]\n}")
            .beside(autoscale!(2, 10)),
    ],
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let Some((set, is_on)) = driven(setting) else { return };
    let Some(tf) = set.azurerm else { return };
    let (capacity, attribute) =
        (set.get("sku.capacity"), if tf.is_legacy() { "sku[0].capacity" } else { "instances" });
    out.when(
        is_on & setting.exists() & capacity.is_set() & !set.ignores_changes_to(attribute),
        || {
            let at = if capacity.is_written() { capacity.into() } else { Place::from(&set) };
            Finding::at(
                at,
                format!(
                    "Autoscale changes the number of instances, and each apply sets it back to \
                     {capacity}."
                ),
            )
            .related(setting, "This autoscale setting targets the scale set.")
            .help(format!("Add `{attribute}` to `ignore_changes`."))
            .fix(
                Fix::safe("Let autoscale manage the instance count")
                    .ignore_changes(set.resource, attribute),
            )
        },
    );
}
