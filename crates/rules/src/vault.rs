//! Certificates that instances are given from a key vault.

use crate::rule::Family;
use crate::rule::row::prelude::*;

pub(super) const FAMILY: Family =
    Family { name: "vault", groups: &[&[LISTED_TWICE, URL_NOT_OF_SECRET, NOT_ENABLED]] };

/// A template's `secrets`, with one certificate from the vault `keys`.
macro_rules! secrets {
    ($path:literal) => {
        concat!(
            r#""vm.osProfile.secrets.0": {
              "sourceVault.id": "[resourceId('Microsoft.KeyVault/vaults', 'keys')]",
              "vaultCertificates.0.certificateUrl": "https://keys.vault.azure.net/"#,
            $path,
            "\" }"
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

const LISTED_TWICE: Rule = Rule {
    name: "vault-listed-twice",
    summary: "The same key vault is listed twice among the secrets.",
    explanation: "Azure requires a single entry for each vault, containing all of that vault's \
        certificates.",
    sources: &["https://github.com/Azure/azure-powershell/issues/9979"],
    examples: &[Example::passes(Base::Arm, secrets!("secrets/web/1"))],
    ..Rule::of(&[always()
        .unique("vm.osProfile.secrets", "sourceVault.id")
        .azure(&["List secrets contains repeated instances of"])
        .says("{it} refers to a key vault that is already listed.")
        .help("List all its certificates in one entry.")
        .related(&[("earlier", "This is the same vault.")])
        .fixes(&[coded("it", merging)])])
};

fn merging<'a>(_: &Subject<'a>, vault: Field<'a>) -> Option<Fix<'a>> {
    let entry = vault.parent()?.parent()?;
    let first =
        entry.parent()?.items().find(|it| it.get("sourceVault.id").equals(vault).holds())?;
    let certificates = entry.get("vaultCertificates");
    // Entries that a loop makes share their text.
    let is_apart = entry.origin()?.span != first.origin()?.span;
    (is_apart && certificates.has_unseen_items().is_no()).then_some(())?;
    let fix = Fix::review("Move its certificates to the first entry").remove(entry);
    certificates.items().try_fold(fix, |fix, certificate| {
        let copied = |key| Some((key, New::Copy(certificate.get(key).origin()?.clone())));
        let members = [copied("certificateUrl")?].into_iter().chain(copied("certificateStore"));
        Some(fix.push(first.get("vaultCertificates"), New::object(members)))
    })
}

const URL_NOT_OF_SECRET: Rule = Rule {
    name: "vault-url-not-of-secret",
    summary: "A certificate URL must be the versioned URL of its secret.",
    explanation: "Only the secret contains the private key. Its URL has the form \
        `https://VAULT/secrets/NAME/VERSION`. In Terraform that is the certificate's `secret_id`, \
        not its `id`.",
    errors: &["is not a valid versioned Key Vault Secret URL"],
    sources: &["https://github.com/microsoft/service-fabric/issues/143"],
    examples: &[
        Example::fails(Base::Linux, secret!("azurerm_key_vault_certificate.web.id")),
        Example::fails(Base::Arm, secrets!("certificates/web/1")),
        Example::fails(Base::Arm, secrets!("secrets/web")),
        Example::passes(Base::Linux, secret!("azurerm_key_vault_certificate.web.secret_id")),
    ],
    ..Rule::error(Check::ScaleSet(check_urls))
};

/// Attributes that are no secret's URL with a version: the type, the attribute, the right one.
const WRONG_ATTRIBUTES: [(&str, &str, &str); 4] = [
    ("azurerm_key_vault_certificate", "id", "secret_id"),
    ("azurerm_key_vault_certificate", "versionless_id", "secret_id"),
    ("azurerm_key_vault_certificate", "versionless_secret_id", "secret_id"),
    ("azurerm_key_vault_secret", "versionless_id", "id"),
];

fn check_urls<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let entries = set.vm.get("osProfile.secrets").items();
    let certificates = entries.flat_map(|entry| entry.get("vaultCertificates").items());
    let listeners = set.vm.get("osProfile.windowsConfiguration.winRM.listeners").items();
    for url in certificates.chain(listeners).map(|holder| holder.get("certificateUrl")) {
        check_attribute(set, url, out);
        check_text(set, url, out);
    }
}

fn finding(url: Field<'_>) -> Finding<'_> {
    Finding::stating(url, "which is not a secret's URL with a version")
}

fn check_attribute<'a>(set: &ScaleSet<'a>, url: Field<'a>, out: &mut Findings<'a>) {
    let Some(reference) = url.reference() else { return };
    for (kind, wrong, right) in WRONG_ATTRIBUTES {
        out.when(*reference.kind == *kind && *reference.attribute == *wrong, || {
            let is_direct = url.origin().is_some_and(|it| {
                set.stack.form(it) == vmsslint_source::Form::Attribute { kind, name: wrong }
            });
            let fix = Fix::safe(format!("Use its `{right}`"));
            finding(url)
                .help(format!("Use `{right}` instead of `{wrong}`."))
                .fix(set.stack.reading_instead(fix, url, wrong, right).filter(|_| is_direct))
        });
    }
}

fn check_text<'a>(set: &ScaleSet<'a>, url: Field<'a>, out: &mut Findings<'a>) {
    let Some(text) = url.text().value() else { return };
    let Some(address) = text.strip_prefix("https://") else { return };
    let parts: Vec<_> = address.split('/').skip(1).filter(|part| !part.is_empty()).collect();
    let is_wrong = match parts[..] {
        [collection, _name, _version] => !collection.eq_ignore_ascii_case("secrets"),
        _ => true,
    };
    // The provider's schema demands a version, and from 5.0 a secret too.
    let reaches_azure = match set.azurerm.filter(|tf| !tf.is_legacy()) {
        Some(tf) => Truth::from(parts.len() == 3 && tf.release < v(5, 0, 0)),
        None => Truth::YES,
    };
    out.when(url.is_set() & is_wrong & reaches_azure, || {
        let of_secret = matches!(parts[..], ["certificates", _, _]).then(|| {
            Fix::safe("Use the URL of the certificate's secret")
                .set(url, text.replacen("/certificates/", "/secrets/", 1))
        });
        finding(url)
            .help("Write it as `https://VAULT/secrets/NAME/VERSION`.")
            .fix(of_secret.filter(|_| !url.is_sensitive()))
    });
}

const NOT_ENABLED: Rule = Rule {
    name: "vault-not-enabled-for-deployment",
    summary: "The key vault does not let Azure fetch certificates for virtual machines.",
    explanation: "Azure itself installs the certificates, so access policies and roles do not \
        help. The vault must be enabled for deployment. That setting is off by default, and is \
        separate from the one for template deployment.",
    errors: &["has not been enabled for deployment or the vault id provided"],
    sources: &[learn!("virtual-machines/windows/key-vault-setup")],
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
    ..Rule::error(Check::ScaleSet(check_vaults))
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

fn check_vaults<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for entry in set.vm.get("osProfile.secrets").items() {
        let id = entry.get("sourceVault.id");
        let Some(vault) = set.stack.linked(id) else { continue };
        let switch = vault.get("properties.enabledForDeployment");
        let is_used = entry.get("vaultCertificates").is_set() & vault.exists();
        let is_vault = vault.kind == "microsoft.keyvault/vaults";
        out.when(is_used & is_vault & !switch.is_true(), || {
            let fix = Fix::review("Enable the vault for deployment")
                .note("Anyone who can deploy from the vault can then read its secrets.");
            Finding::at(id, format!("{id} refers to a key vault that has {switch} off."))
                .related(vault, "This is the vault.")
                .help(format!("Set {switch} to `true`."))
                .fix(fix.set(switch, true))
        });
    }
}
