use super::expected::slots;
use crate::network::samples::{balancer, in_pool};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "reference-not-awaited",
    summary: "A resource names another of the same deployment, but does not wait for it.",
    explanation: "`resourceId` and an ID that is written out create no dependency. The two \
        resources are then created at the same time, and the first deployment fails unless the \
        other one happens to be ready. A second attempt usually succeeds, which hides the cause.",
    errors: &[
        "InvalidResourceReference",
        "referenced by resource … was not found",
        "ParentResourceNotFound",
    ],
    sources: &[learn!("azure-resource-manager/templates/resource-dependency")],
    examples: &[
        Example::fails(Base::Arm, in_pool!("")).beside(balancer!("front", "Standard")),
        Example::fails(Base::Linux, r#"proximity_placement_group_id = "/subscriptions/${var.subscription}/resourceGroups/example/providers/Microsoft.Compute/proximityPlacementGroups/near""#).beside(
            r#"
            resource "azurerm_proximity_placement_group" "this" {
              name                = "near"
              resource_group_name = "example"
              location            = "westeurope"
            }"#,
        ),
        Example::passes(Base::Arm, in_pool!(r#""dependsOn": ["front"],"#))
            .beside(balancer!("front", "Standard")),
    ],
    ..Rule::warning(Check::Resource(check))
};

fn check<'a>(user: Resource<'a>, out: &mut Findings<'a>) {
    let stack = user.stack;
    let mut needs: Vec<(Field<'a>, Resource<'a>)> = Vec::new();
    if user.kind == Extension::KIND && user.terraform.is_none() {
        needs.extend(user.parent().map(|parent| (user.get("name"), parent)));
    }
    // A reference to an attribute is a dependency already.
    let is_direct = |field: Field<'a>| field.reference().is_some_and(|it| !it.is_data());
    for field in slots(user).into_iter().map(|slot| slot.field).filter(|it| !is_direct(*it)) {
        let own = stack.id(field).value().and_then(|id| stack.declared(id));
        let needed = own.or_else(|| Some(stack.part(field)?.owner));
        let is_new = |it: &Resource<'a>| *it != user && needs.iter().all(|(_, other)| other != it);
        needs.extend(needed.filter(is_new).map(|needed| (field, needed)));
    }
    for (field, needed) in needs {
        // With several declarations, any may be the one that creates it.
        let is_alone =
            needed.id.is_some_and(|id| stack.all_with(id).filter(|it| !it.is_data).count() == 1);
        if !is_alone || !user.waits_for(needed).is_no() || needed.waits_for(user).holds() {
            continue;
        }
        out.when(needed.exists() & field.certainty(), || {
            let (own, other) = (quoted(user.address), quoted(needed.address));
            Finding::at(field, format!("{own} needs {other}, but does not wait for it."))
                .related(needed, "This may not exist yet.")
                .help("Add it to the dependencies.")
                .fix(Fix::awaiting(user, needed))
        });
    }
}
