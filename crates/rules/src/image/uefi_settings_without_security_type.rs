use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "uefi-settings-without-security-type",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "Secure Boot or the virtual TPM is turned on without a security type.",
    explanation: "`uefiSettings` takes effect only when `securityType` is set, so the instances \
        do not get the protection that it configures.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.securityProfile.uefiSettings.secureBootEnabled": true"#),
        Example::passes(
            Base::Arm,
            r#""vm.securityProfile":
              { "securityType": "TrustedLaunch", "uefiSettings.vTpmEnabled": true }"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The provider derives the type from the settings.
    if set.azurerm.is_some() {
        return;
    }
    let (settings, kind) = (set.vm.get("securityProfile.uefiSettings"), set.security_type());
    let is_on = settings.get("secureBootEnabled").is_true() | settings.get("vTpmEnabled").is_true();
    out.when(is_on & (!kind.is_set() | kind.is("Standard")), || {
        Finding::at(settings, format!("{settings} has no effect, because {}.", kind.stated()))
            .help(format!("Set {kind} to `TrustedLaunch`."))
            .fix(
                Fix::review("Turn Trusted Launch on")
                    .note("It needs a generation 2 image.")
                    .set(kind, "TrustedLaunch"),
            )
    });
}
