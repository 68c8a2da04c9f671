use super::{KEY, VAULT, encrypted, encryption, encryption_sets, key_of, vault_of};
use crate::rule::prelude::*;
use crate::rule::region::other_region;

pub(super) const RULE: Rule = Rule {
    name: "vault-unfit-for-encryption",
    summary: "The key vault or key cannot be used to encrypt the disks.",
    explanation: "A disk encryption set needs an RSA key in a vault with purge protection. Azure \
        Disk Encryption needs a vault that is enabled for disk encryption. In both cases the vault \
        must be in the scale set's region, and its firewall must let trusted Azure services \
        through. On Windows Server 2022 and Windows 11, Azure Disk Encryption needs a key of more \
        than 2,048 bits.",
    errors: &["KeyVaultNotPurgeProtectionEnabled", "has not been enabled for Volume Encryption"],
    sources: &[
        learn!("virtual-machines/disk-encryption"),
        learn!("virtual-machine-scale-sets/disk-encryption-key-vault"),
    ],
    examples: &[
        Example::fails(Base::Linux, encrypted!(""))
            .beside(encryption!("purge_protection_enabled   = false", "")),
        Example::fails(
            Base::Windows,
            r#"
            extension {
              name                 = "encryption"
              publisher            = "Microsoft.Azure.Security"
              type                 = "AzureDiskEncryption"
              type_handler_version = "2.2"
              settings             = jsonencode({ KeyEncryptionKeyURL = azurerm_key_vault_key.this.id })
            }"#,
        )
        .beside(
            r#"
            resource "azurerm_key_vault_key" "this" {
              name         = "disks"
              key_vault_id = var.vault_id
              key_type     = "RSA"
              key_size     = 2048
              key_opts     = ["wrapKey", "unwrapKey"]
            }"#,
        ),
        Example::passes(Base::Linux, encrypted!(""))
            .beside(encryption!("purge_protection_enabled   = true", "")),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (_, encryption) in encryption_sets(set) {
        if let Some(kind) = key_of(encryption).map(|key| key.get("properties.kty")) {
            out.when(kind.is_set() & !kind.is_one_of(&["RSA", "RSA-HSM"]), || {
                Finding::stating(kind, "but a disk encryption set needs an RSA key")
                    .help("Use `RSA` or `RSA-HSM`, with 2048, 3072 or 4096 bits.")
            });
            if let Some(sku) = vault_of(encryption).map(|it| it.get("properties.sku.name")) {
                out.when(kind.is("RSA-HSM") & sku.is("standard"), || {
                    Finding::stating(sku, "but an HSM key needs `premium`")
                        .related(kind, "The key's type is set here.")
                        .help("Use the premium tier, or an `RSA` key.")
                        .fix(Fix::review("Use `premium`").set(sku, "premium"))
                });
            }
        }
        if let Some(vault) = vault_of(encryption) {
            let note = "Purge protection cannot be turned off again.";
            let need = ("properties.enablePurgeProtection", "a disk encryption set", note);
            check_vault(set, vault, need, out);
        }
    }
    for extension in set.extensions().filter(|it| it.is_disk_encryption().holds()) {
        check_key_size(set, extension, out);
        let vault = set.stack.target(extension.get("settings.KeyVaultResourceId"));
        if let Some(vault) = vault.filter(|it| !it.is_data && it.kind == VAULT) {
            let note = "Azure can then read the vault's secrets and unwrap its keys.";
            let need = ("properties.enabledForDiskEncryption", "Azure Disk Encryption", note);
            check_vault(set, vault, need, out);
        }
    }
}

fn check_key_size<'a>(set: &ScaleSet<'a>, extension: Extension<'a>, out: &mut Findings<'a>) {
    let url = extension.get("settings.KeyEncryptionKeyURL");
    let Some(key) = set.stack.read_by(url, KEY).filter(|it| !it.is_data) else { return };
    let (bits, image) =
        (key.get("properties.keySize"), set.vm.get("storageProfile.imageReference"));
    let sku = image.get("sku");
    let starts = |start: &str| sku.text().is(|it| it.to_ascii_lowercase().starts_with(start));
    let is_strict = (image.get("offer").is("WindowsServer") & starts("2022")) | starts("win11");
    out.when(bits.number().is(|it| it == 2048.0) & is_strict, || {
        Finding::stating(bits, "but Azure Disk Encryption needs more on this image")
            .related(sku, "This version of Windows does not support such a key.")
            .help("Use a key of 3072 or 4096 bits.")
    });
}

/// `need` is the path of a flag, what needs it, and what follows from turning it on.
fn check_vault<'a>(
    set: &ScaleSet<'a>,
    vault: Resource<'a>,
    need: (&'static str, &str, &str),
    out: &mut Findings<'a>,
) {
    let (flag, (_, user, note)) = (vault.get(need.0), need);
    out.when(!flag.is_true() & vault.exists(), || {
        Finding::at(flag, format!("{flag} must be true, as the vault holds the key for {user}."))
            .help("Turn it on.")
            .fix(Fix::review("Turn it on").note(note).set(flag, true))
    });
    let bypass = vault.get("properties.networkAcls.bypass");
    let fails = bypass.is("None") & vault.get("properties.networkAcls.defaultAction").is("Deny");
    out.when(fails, || {
        Finding::stating(bypass, format!("so {user} cannot reach the vault"))
            .help("Let trusted Azure services through the firewall.")
            .fix(Fix::review("Use `AzureServices`").set(bypass, "AzureServices"))
    });
    let (here, there) = (set.get("location"), vault.get("location"));
    out.when(other_region(here, there), || {
        let message =
            format!("The vault is in {}, but {user} needs it in {}.", there.shown(), here.shown());
        Finding::at(there, message)
            .related(here, "The scale set's region is set here.")
            .help("Put both in the same region.")
    });
}
