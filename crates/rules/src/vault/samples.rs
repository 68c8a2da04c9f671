//! Text that the examples of several rules share.

/// Entries of a template's `secrets`, each with one certificate from the vault `keys`.
macro_rules! secrets {
    ($first:literal $(, $path:literal)*) => {
        concat!(r#""vm.osProfile.secrets": ["#, secrets!(@ $first), $(",", secrets!(@ $path),)* "]")
    };
    (@ $path:literal) => {
        concat!(
            r#"{ "sourceVault": { "id": "[resourceId('Microsoft.KeyVault/vaults', 'keys')]" },
              "vaultCertificates": [{ "certificateUrl": "https://keys.vault.azure.net/"#,
            $path,
            "\" }] }"
        )
    };
}

/// A `secret` block with one certificate from `azurerm_key_vault.this`.
macro_rules! secret {
    ($url:literal) => {
        concat!(
            "\nsecret {\n  key_vault_id = azurerm_key_vault.this.id\n\n  certificate {\n    url = ",
            $url,
            "\n  }\n}"
        )
    };
}

pub(super) use {secret, secrets};
