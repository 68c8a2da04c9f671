use super::scaling;
use super::setting::driven;
use crate::rule::Place;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "instances-fight-autoscale",
    stage: Stage::Update,
    summary: "Each apply resets an autoscaled scale set to the configured instance count.",
    explanation: "Terraform treats autoscale's changes as drift, and deletes or adds instances to \
        undo them. With `ignore_changes`, the configured count is used only at creation.",
    sources: &[LINUX_DOCS],
    examples: &[
        Example::fails(Base::Linux, "").beside(scaling!(10)),
        Example::passes(Base::Linux, "lifecycle {\n  ignore_changes = [instances]\n}")
            .beside(scaling!(10)),
    ],
    ..Rule::warning(Check::Resource(check))
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let Some((set, is_on)) = driven(setting) else { return };
    let Some(tf) = set.azurerm else { return };
    let (capacity, attribute) =
        (set.get("sku.capacity"), if tf.is_legacy() { "sku[0].capacity" } else { "instances" });
    let fails = is_on & setting.exists() & capacity.is_set() & !set.ignores_changes_to(attribute);
    out.when(fails, || {
        let at = if capacity.is_written() { capacity.into() } else { Place::from(&set) };
        let message = format!(
            "Autoscale changes the number of instances, and each apply sets it back to \
             {capacity}."
        );
        Finding::at(at, message)
            .related(setting, "This autoscale setting targets the scale set.")
            .help(format!("Add `{attribute}` to `ignore_changes`."))
            .fix(
                Fix::safe("Let autoscale manage the instance count")
                    .ignore_changes(set.resource, attribute),
            )
    });
}
