use vmsslint_source::Value;

use super::walk::{Argument, arguments};
use crate::provider::Fact;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "resource-id-letter-case",
    stage: Stage::Plan,
    summary: "A resource ID has the wrong letter case for the provider.",
    explanation: "Azure ignores the letter case of an ID, so a copied ID may contain \
        `resourcegroups`. The azurerm provider parses many IDs strictly, and then needs \
        `resourceGroups` and the resource type exactly as documented.",
    errors: &["parsing segment … the segment at position … didn't match"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            os_disk {
              caching                = "ReadWrite"
              storage_account_type   = "StandardSSD_LRS"
              disk_encryption_set_id = "/subscriptions/0/resourceGroups/a/providers/Microsoft.Compute/diskencryptionsets/b"
            }"#,
        ),
        Example::fails(
            Base::Linux,
            r#"
            identity {
              type = "UserAssigned"
              identity_ids = [
                "/subscriptions/6a1c7f0e-3b52-4d8a-9c41-2f7e5b0d9a63/resourcegroups/example/providers/Microsoft.ManagedIdentity/userAssignedIdentities/web",
              ]
            }"#,
        ),
        Example::passes(
            Base::Linux,
            r#"
            os_disk {
              caching                = "ReadWrite"
              storage_account_type   = "StandardSSD_LRS"
              disk_encryption_set_id = "/subscriptions/0/resourcegroups/diskencryptionsets/providers/microsoft.compute/diskEncryptionSets/b"
            }"#,
        ),
        Example::passes(
            Base::Linux,
            r#"
            identity {
              type = "UserAssigned"
              identity_ids = [
                "/subscriptions/6a1c7f0e-3b52-4d8a-9c41-2f7e5b0d9a63/resourceGroups/EXAMPLE/providers/Microsoft.ManagedIdentity/userAssignedIdentities/web",
              ]
            }"#,
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let Argument { body, definition, .. } = argument;
        let kind = |fact| if let Fact::Id(kind) = fact { Some(kind) } else { None };
        let Some(kind) = definition.facts_in(body.release).find_map(kind) else { continue };
        for field in argument.scalars() {
            let Some(id) = field.value().and_then(Value::symbolic) else { continue };
            let Some(right) = respelled(&id, kind).filter(|right| *right != id) else { continue };
            let applies = body.refused_on(definition.when(Fact::Id(kind)));
            out.when(applies & field.certainty(), || {
                let segments = id.split('/').zip(right.split('/'));
                let wrong = segments.filter(|(old, new)| old != new).map(|(_, new)| quoted(new));
                let wrong = wrong.collect::<Vec<_>>().join(" and ");
                let is_shown = field.needs().is_none() && !field.is_sensitive();
                let fix = Fix::safe("Correct the letter case").set(field, right.as_str());
                let message =
                    format!("The ID in {} needs this letter case: {wrong}.", argument.field);
                Finding::at(field, message)
                    .help("Correct the letter case, or refer to the resource's `id`.")
                    .fix((is_shown && is_spelled_out(resource, field, &id)).then_some(fix))
            });
        }
    }
}

/// An ID with its fixed segments as the provider spells them, if it is an ID of this type. Where
/// the type is given without a namespace, the provider minds only the type.
fn respelled(id: &str, kind: &str) -> Option<String> {
    let Some((namespace, types)) = kind.split_once('/') else {
        let (collection, name) = id.rsplit_once('/')?;
        let (scope, written) = collection.rsplit_once('/')?;
        return written.eq_ignore_ascii_case(kind).then(|| format!("{scope}/{kind}/{name}"));
    };
    let scope = ["", "subscriptions", "*", "resourceGroups", "*", "providers", namespace];
    let pattern = scope.into_iter().chain(types.split('/').flat_map(|name| [name, "*"]));
    (pattern.clone().count() == id.split('/').count()).then_some(())?;
    let segments = pattern.zip(id.split('/')).map(|(fixed, written)| match fixed {
        "*" => Some(written),
        _ => written.eq_ignore_ascii_case(fixed).then_some(fixed),
    });
    Some(segments.collect::<Option<Vec<_>>>()?.join("/"))
}

/// Whether the ID is one literal, so that replacing it loses no expression.
fn is_spelled_out(resource: Resource<'_>, field: Field<'_>, id: &str) -> bool {
    field.text().value() == Some(id)
        && field.origin().is_some_and(|it| resource.stack.is_literal(it.root()))
}
