use super::samples::{secret, secrets};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "vault-not-enabled-for-deployment",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The key vault does not let Azure fetch certificates for virtual machines.",
    explanation: "Azure itself installs the certificates, so access policies and roles do not \
        help. The vault must be enabled for deployment. That setting is off by default, and is \
        separate from the one for template deployment.",
    errors: &["has not been enabled for deployment or the vault id provided"],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/windows/key-vault-setup"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, secret!("azurerm_key_vault_certificate.web.secret_id")).beside(
            r#"
            resource "azurerm_key_vault" "this" {
              name                = "keys"
              resource_group_name = "example"
              location            = "westeurope"
              tenant_id           = data.azurerm_client_config.this.tenant_id
              sku_name            = "standard"
            }"#,
        ),
        Example::fails(Base::Arm, secrets!("secrets/web/1"))
            .beside(vault!("enabledForTemplateDeployment")),
        Example::passes(Base::Arm, secrets!("secrets/web/1"))
            .beside(vault!("enabledForDeployment")),
    ],
};

macro_rules! vault {
    ($switch:literal) => {
        concat!(
            r#"{ "type": "Microsoft.KeyVault/vaults", "apiVersion": "2023-07-01", "name": "keys",
              "location": "westeurope", "properties": { ""#,
            $switch,
            "\": true } }"
        )
    };
}
use vault;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for entry in set.vm.get("osProfile.secrets").items() {
        let id = entry.get("sourceVault.id");
        let Some(vault) = set.stack.target(id).filter(|vault| !vault.is_data) else { continue };
        let switch = vault.get("properties.enabledForDeployment");
        let is_used = entry.get("vaultCertificates").is_set() & vault.exists();
        let is_vault = vault.kind == "microsoft.keyvault/vaults";
        out.when(is_used & is_vault & !switch.is_true(), || {
            Finding::at(id, format!("{id} refers to a key vault that has {switch} off."))
                .related(vault, "This is the vault.")
                .help(format!("Set {switch} to `true`."))
                .fix(
                    Fix::review("Enable the vault for deployment")
                        .note("Anyone who can deploy from the vault can then read its secrets.")
                        .set(switch, true),
                )
        });
    }
}
