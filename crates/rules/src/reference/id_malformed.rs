use vmsslint_source::HOLE_START;

use super::expected::{Slot, slots};
use crate::lower::SCALE_SET;
use crate::lower::resource_type;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "id-malformed",
    summary: "A name or other value is used where a resource ID is expected.",
    explanation: "An ID starts with `/subscriptions/` and includes the resource group, type and \
        name. In Terraform, use the `id` attribute. In a template, use `resourceId`.",
    errors: &[
        "LinkedInvalidPropertyId",
        "is invalid. Expect fully qualified resource Id that start with '/subscriptions/",
        "the number of segments didn't match",
    ],
    sources: &["https://github.com/ansible-collections/azure/issues/1757"],
    examples: &[
        Example::fails(
            Base::Linux,
            "identity {\n  type         = \"UserAssigned\"\n  identity_ids = \
             [azurerm_user_assigned_identity.this.principal_id]\n}",
        ),
        Example::fails(Base::Arm, r#""properties.proximityPlacementGroup.id": "example""#),
        Example::fails(
            Base::Arm,
            r#""identity": { "type": "UserAssigned", "userAssignedIdentities": { "app": {} } }"#,
        ),
        Example::passes(
            Base::Arm,
            r#""properties.proximityPlacementGroup.id":
              "[resourceId('Microsoft.Compute/proximityPlacementGroups', 'example')]""#,
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

/// Attributes of a Terraform resource that are taken for its ID.
const LOOKALIKES: [&str; 5] = ["name", "principal_id", "client_id", "vault_uri", "unique_id"];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if resource.kind == SCALE_SET && resource.azurerm.is_none() {
        check_identities(resource.get("identity.userAssignedIdentities"), out);
    }
    for slot in slots(resource) {
        let field = slot.field;
        let is_lookalike = field.reference().is_some_and(|it| LOOKALIKES.contains(&&*it.attribute));
        let is_no_id = field.text().value().is_some_and(|text| {
            let text = text.trim_start_matches('/').to_ascii_lowercase();
            !text.starts_with("subscriptions/") && !text.contains("/providers/")
        });
        out.when((field.is_set() & is_no_id) | is_lookalike, || {
            let message = format!("{}, but it must be the ID of {}.", field.stated(), slot.noun);
            Finding::at(field, message)
                .help(if resource.terraform.is_some() {
                    "Use the resource's `id`."
                } else {
                    "Build it with `resourceId`."
                })
                .fixes(own_id(resource, slot).map_or_else(|| slot.fixes(resource), |fix| vec![fix]))
        });
        let text = field.value().and_then(|it| it.symbolic()).filter(|_| !is_no_id);
        if let Some(flaw) = text.as_deref().and_then(flaw) {
            out.when(field.certainty() & Truth::PROBABLY, || {
                Finding::at(field, format!("{field} is not a well-formed ID: {flaw}."))
                    .help("Write `/subscriptions/ID/resourceGroups/GROUP/providers/NAMESPACE/TYPE/NAME`.")
                    .fixes(slot.fixes(resource))
                    .yields_on(field, "resource-id-letter-case")
            });
        }
    }
}

/// A template gives these IDs as keys.
fn check_identities<'a>(identities: Field<'a>, out: &mut Findings<'a>) {
    let is_name = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    for (_, identity) in
        identities.members().filter(|(key, _)| is_name(key) && !identities.stands_in(key))
    {
        out.when(Truth::PROBABLY, || {
            let message = format!("Each key of {identities} must be the ID of an identity.");
            Finding::at(identity, message).help("Build it with `resourceId`.")
        });
    }
}

/// What is wrong with the symbolic text of an ID that starts at its subscription.
fn flaw(text: &str) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    let segments: Vec<_> = lower.trim_start_matches('/').trim_end_matches('/').split('/').collect();
    let is_at =
        |at: usize, word| segments.get(at).is_some_and(|it| *it == word || it.contains(HOLE_START));
    // Past the resource group, an unknown may be any number of segments.
    let is_open = segments.iter().skip(3).any(|it| it.contains(HOLE_START));
    Some(match () {
        _ if segments[0] != "subscriptions" => return None,
        _ if !text.starts_with('/') => "it does not start with `/`",
        _ if segments.contains(&"") => "one of its segments is empty",
        _ if segments.len() > 2 && !is_at(2, "resourcegroups") && !is_at(2, "providers") => {
            "`resourceGroups` does not follow the subscription"
        }
        _ if is_open || is_at(2, "providers") => return None,
        _ if !is_at(4, "providers") => "`providers` does not follow the resource group",
        _ if segments.len() < 8 || segments.len() % 2 == 1 => "a type or a name is missing",
        _ => return None,
    })
}

#[test]
fn each_segment_of_an_id_counts() {
    let id =
        "/subscriptions/1/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/c";
    assert_eq!(flaw(id), None);
    assert_eq!(flaw("/subscriptions/1/resourceGroups/\u{e000}1\u{e001}"), None);
    for (part, wrong) in
        [("/sub", "sub"), ("/a/", "//"), ("Groups", "Group"), ("/providers", ""), ("/c", "")]
    {
        assert!(flaw(&id.replacen(part, wrong, 1)).is_some(), "{part}");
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
