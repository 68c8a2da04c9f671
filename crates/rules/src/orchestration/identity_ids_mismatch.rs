use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "identity-ids-mismatch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The user-assigned identities do not match the identity type.",
    explanation: "Listing identity IDs requires a type that includes `UserAssigned`, and that \
        type requires at least one ID.",
    errors: &["`identity_ids` can only be specified when `type`"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            identity {
              type         = "SystemAssigned"
              identity_ids = [azurerm_user_assigned_identity.this.id]
            }"#,
        ),
        Example::fails(Base::Arm, r#""identity.type": "UserAssigned""#),
        Example::passes(Base::Arm, r#""identity.type": "SystemAssigned""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (kind, ids) = (set.get("identity.type"), set.get("identity.userAssignedIdentities"));
    let takes_ids = kind.text().is(|text| text.to_ascii_lowercase().contains("userassigned"));
    let is_empty_map =
        ids.value().and_then(|it| it.as_object()).is_some_and(|it| it.members.is_empty());
    let has_ids = (ids.is_set() & !is_empty_map) | set.get("identity.identityIds").is_set();
    out.when(has_ids & kind.is_set() & !takes_ids & set.provider_is_witness(), || {
        let both = if kind.is("SystemAssigned").holds() {
            "SystemAssigned, UserAssigned"
        } else {
            "UserAssigned"
        };
        Finding::at(ids, format!("{ids} lists identities, but {}.", kind.stated()))
            .related(kind, "This does not include `UserAssigned`.")
            .help(format!("Set {kind} to `{both}`, or remove the list."))
            .fix(Fix::review(format!("Use `{both}`")).set(kind, both))
    });
    // The orchestrated resource's schema requires the list itself.
    out.when(
        takes_ids & !has_ids & !set.azurerm.is_some_and(Azurerm::is_orchestrated) & Truth::PROBABLY,
        || {
            Finding::at(kind, format!("{}, but {ids} lists no identity.", kind.stated()))
                .help("List the ID of at least one identity.")
        },
    );
}
