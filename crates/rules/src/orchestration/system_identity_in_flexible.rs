use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "system-identity-in-flexible",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Flexible scale set cannot have a system-assigned identity.",
    explanation: "Flexible instances are ordinary virtual machines, and can share only \
                  user-assigned identities.",
    errors: &["The value 'SystemAssigned' of parameter 'identity' is not allowed"],
    sources: &["https://github.com/Azure/bicep-registry-modules/issues/2671"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::ArmFlexible, r#""identity.type": "SystemAssigned""#),
        Example::passes(Base::Arm, r#""identity.type": "SystemAssigned""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (identity, kind) = (set.get("identity"), set.get("identity.type"));
    let is_system = kind.text().is(|text| text.to_ascii_lowercase().contains("systemassigned"));
    // The orchestrated resource's schema allows only the other kind.
    out.when(set.is_flexible() & is_system & set.azurerm.is_none(), || {
        let fix = match identity.get("userAssignedIdentities").is_set().holds() {
            true => Fix::review("Keep only the user-assigned identities").set(kind, "UserAssigned"),
            false => Fix::review("Remove the identity").remove(identity),
        };
        Finding::at(
            kind,
            format!("{}, which a Flexible scale set does not support.", kind.stated()),
        )
        .related(set.get("properties.orchestrationMode"), "The mode is set here.")
        .help("Create a user-assigned identity and assign the roles to it, or use Uniform mode.")
        .fix(fix.note(
            "The instances lose any access that was granted to the system-assigned identity.",
        ))
    });
}
