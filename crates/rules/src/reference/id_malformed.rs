use super::expected::{Slot, slots};
use crate::lower::resource_type;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "id-malformed",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A name or other value is used where a resource ID is expected.",
    explanation: "An ID starts with `/subscriptions/` and includes the resource group, type and \
        name. In Terraform, use the `id` attribute. In a template, use `resourceId`.",
    errors: &[
        "LinkedInvalidPropertyId",
        "is invalid. Expect fully qualified resource Id that start with '/subscriptions/",
        "the number of segments didn't match",
    ],
    sources: &["https://github.com/ansible-collections/azure/issues/1757"],
    check: Check::Resource(check),
    examples: &[
        Example::fails(
            Base::Linux,
            "identity {\n  type         = \"UserAssigned\"\n  identity_ids = \
             [azurerm_user_assigned_identity.this.principal_id]\n}",
        ),
        Example::fails(Base::Arm, r#""properties.proximityPlacementGroup.id": "example""#),
        Example::passes(
            Base::Arm,
            r#""properties.proximityPlacementGroup.id":
              "[resourceId('Microsoft.Compute/proximityPlacementGroups', 'example')]""#,
        ),
    ],
};

/// Attributes of a Terraform resource that are taken for its ID.
const LOOKALIKES: [&str; 5] = ["name", "principal_id", "client_id", "vault_uri", "unique_id"];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for slot in slots(resource) {
        let field = slot.field;
        let is_lookalike = field.reference().is_some_and(|it| LOOKALIKES.contains(&&*it.attribute));
        let is_no_id = field.text().value().is_some_and(|text| {
            let text = text.trim_start_matches('/').to_ascii_lowercase();
            !text.starts_with("subscriptions/") && !text.contains("/providers/")
        });
        out.when((field.is_set() & is_no_id) | is_lookalike, || {
            Finding::at(
                field,
                format!("{}, but it must be the ID of {}.", field.stated(), slot.noun),
            )
            .help(if resource.terraform.is_some() {
                "Use the resource's `id`."
            } else {
                "Build it with `resourceId`."
            })
            .fixes(own_id(resource, slot).map_or_else(|| slot.fixes(resource), |fix| vec![fix]))
        });
    }
}

/// Takes `id` from the resource whose other attribute is written here.
fn own_id<'a>(resource: Resource<'a>, slot: Slot<'a>) -> Option<Fix<'a>> {
    let vmsslint_source::Form::Attribute { kind, name } = resource.stack.form(slot.field.origin()?)
    else {
        return None;
    };
    let is_right_kind = resource_type(kind).is_some_and(|known| known.arm == slot.kind);
    (is_right_kind && LOOKALIKES.contains(&name)).then_some(())?;
    resource.stack.reading_instead(Fix::safe("Use its `id`"), slot.field, name, "id")
}
