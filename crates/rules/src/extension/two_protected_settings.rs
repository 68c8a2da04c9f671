use super::samples::{SCRIPT, script};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "two-protected-settings",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An extension has protected settings both inline and from Key Vault.",
    explanation: "Azure does not merge the two. Use one or the other.",
    errors: &["`protected_settings_from_key_vault` cannot be used with `protected_settings`"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go",
    ],
    check: Check::Extension(check),
    examples: &[
        Example::fails(
            Base::Linux,
            script!(
                "setup",
                "protected_settings = jsonencode({ commandToExecute = \"true\" })

          protected_settings_from_key_vault {
            secret_url      = azurerm_key_vault_secret.this.id
            source_vault_id = azurerm_key_vault.this.id
          }"
            ),
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    // The schema of the separate Terraform resource already keeps the two apart.
    if extension.separate.is_some_and(|it| it.azurerm.is_some()) {
        return;
    }
    let (inline, vault) =
        (extension.get("protectedSettings"), extension.get("protectedSettingsFromKeyVault"));
    let refused = set.map_or(Truth::PROBABLY, |set| set.provider_is_witness());
    out.when(inline.is_set() & vault.is_set() & refused, || {
        Finding::at(inline, format!("{inline} cannot be combined with {vault}."))
            .related(vault, "This also supplies protected settings.")
            .help("Keep one of the two.")
            .fix(Fix::review("Keep the settings in Key Vault").remove(inline))
            .fix(Fix::review("Keep the inline settings").remove(vault))
    });
}
