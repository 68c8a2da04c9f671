//! Identities, keys and permissions that the input shows to be missing.

mod access_not_granted;
mod extension_without_identity;
mod grants;
mod principal_missing;
mod vault_unfit_for_encryption;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "access",
    groups: &[&[
        extension_without_identity::RULE,
        access_not_granted::RULE,
        vault_unfit_for_encryption::RULE,
        principal_missing::RULE,
    ]],
};

use crate::rule::prelude::*;

const KEY: &str = "microsoft.keyvault/vaults/keys";
const VAULT: &str = "microsoft.keyvault/vaults";

/// A vault with a key, and a disk encryption set that uses it, with more lines for the vault and
/// more blocks.
macro_rules! encryption {
    ($in_vault:literal, $more:literal) => {
        concat!(
            r#"
            resource "azurerm_key_vault" "this" {
              name                       = "example"
              resource_group_name        = "example"
              location                   = "westeurope"
              tenant_id                  = data.azurerm_client_config.this.tenant_id
              sku_name                   = "standard"
              rbac_authorization_enabled = true
              "#,
            $in_vault,
            r#"
            }

            resource "azurerm_key_vault_key" "this" {
              name         = "disks"
              key_vault_id = azurerm_key_vault.this.id
              key_type     = "RSA"
              key_size     = 3072
              key_opts     = ["wrapKey", "unwrapKey"]
            }

            resource "azurerm_disk_encryption_set" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"
              key_vault_key_id    = azurerm_key_vault_key.this.id

              identity {
                type = "SystemAssigned"
              }
            }
            "#,
            $more
        )
    };
}

macro_rules! encrypted {
    ($more:literal) => {
        concat!(
            $more,
            r#"os_disk {
  caching                = "ReadWrite"
  storage_account_type   = "StandardSSD_LRS"
  disk_encryption_set_id = azurerm_disk_encryption_set.this.id
}"#
        )
    };
}

use {encrypted, encryption};

/// The disk encryption sets in the input that a scale set's disks use, each with the first ID.
fn encryption_sets<'a>(set: &ScaleSet<'a>) -> Vec<(Field<'a>, Resource<'a>)> {
    let mut found: Vec<(Field<'a>, Resource<'a>)> = Vec::new();
    for slot in crate::reference::slots(set.resource) {
        let is_new = |it: &Resource<'a>| {
            !it.is_data && it.kind == slot.kind && found.iter().all(|known| known.1 != *it)
        };
        if slot.kind.ends_with("/diskencryptionsets") {
            found.extend(set.stack.target(slot.field).filter(is_new).map(|it| (slot.field, it)));
        }
    }
    found
}

/// The key of a disk encryption set, if the input declares it.
fn key_of(encryption: Resource<'_>) -> Option<Resource<'_>> {
    let url = encryption.get("properties.activeKey.keyUrl");
    encryption.stack.read_by(url, KEY).filter(|it| !it.is_data)
}

/// The vault that holds the key of a disk encryption set, if the input declares it.
fn vault_of(encryption: Resource<'_>) -> Option<Resource<'_>> {
    let stated = encryption.stack.target(encryption.get("properties.activeKey.sourceVault.id"));
    stated.or_else(|| key_of(encryption)?.parent()).filter(|it| !it.is_data && it.kind == VAULT)
}

/// Whether a resource has an identity of a kind: `SystemAssigned`, `UserAssigned`, or `Assigned`
/// for either.
fn has_identity<'a>(resource: Resource<'a>, kind: &str) -> Truth<'a> {
    let kind = kind.to_ascii_lowercase();
    resource.get("identity.type").text().is(|own| own.to_ascii_lowercase().contains(&kind))
}

/// Whether a Custom Script extension fetches files with the scale set's identity.
fn downloads_as_identity(extension: Extension<'_>) -> bool {
    (extension.get("protectedSettings.managedIdentity").is_set()
        & extension.setting("fileUris").is_set())
    .holds()
}
