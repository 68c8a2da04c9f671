use super::samples::{secret, secrets};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "vault-url-not-of-secret",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A certificate URL must be the versioned URL of its secret.",
    explanation: "Only the secret contains the private key. Its URL has the form \
        `https://VAULT/secrets/NAME/VERSION`. In Terraform that is the certificate's `secret_id`, \
        not its `id`.",
    errors: &["is not a valid versioned Key Vault Secret URL"],
    sources: &["https://github.com/microsoft/service-fabric/issues/143"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, secret!("azurerm_key_vault_certificate.web.id")),
        Example::fails(Base::Arm, secrets!("certificates/web/1")),
        Example::fails(Base::Arm, secrets!("secrets/web")),
        Example::passes(Base::Linux, secret!("azurerm_key_vault_certificate.web.secret_id")),
    ],
};

/// Attributes that are no secret's URL with a version: the type, the attribute, the right one.
const WRONG_ATTRIBUTES: [(&str, &str, &str); 4] = [
    ("azurerm_key_vault_certificate", "id", "secret_id"),
    ("azurerm_key_vault_certificate", "versionless_id", "secret_id"),
    ("azurerm_key_vault_certificate", "versionless_secret_id", "secret_id"),
    ("azurerm_key_vault_secret", "versionless_id", "id"),
];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let entries = set.vm.get("osProfile.secrets").items();
    let certificates = entries.flat_map(|entry| entry.get("vaultCertificates").items());
    let listeners = set.vm.get("osProfile.windowsConfiguration.winRM.listeners").items();
    for url in certificates.chain(listeners).map(|holder| holder.get("certificateUrl")) {
        check_attribute(set, url, out);
        check_text(set, url, out);
    }
}

fn finding(url: Field<'_>) -> Finding<'_> {
    Finding::at(url, format!("{}, which is not a secret's URL with a version.", url.stated()))
}

fn check_attribute<'a>(set: &ScaleSet<'a>, url: Field<'a>, out: &mut Findings<'a>) {
    let Some(reference) = url.reference() else { return };
    for (kind, wrong, right) in WRONG_ATTRIBUTES {
        out.when(*reference.kind == *kind && *reference.attribute == *wrong, || {
            let is_direct = url.origin().is_some_and(|it| {
                set.stack.form(it) == vmsslint_source::Form::Attribute { kind, name: wrong }
            });
            let fix = set.stack.reading_instead(
                Fix::safe(format!("Use its `{right}`")),
                url,
                wrong,
                right,
            );
            finding(url)
                .help(format!("Use `{right}` instead of `{wrong}`."))
                .fix(fix.filter(|_| is_direct))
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
