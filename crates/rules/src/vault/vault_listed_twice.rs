use rustc_hash::FxHashMap;

use super::samples::{secret, secrets};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "vault-listed-twice",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The same key vault is listed twice among the secrets.",
    explanation: "Azure requires a single entry for each vault, containing all of that vault's \
        certificates.",
    errors: &["List secrets contains repeated instances of"],
    sources: &["https://github.com/Azure/azure-powershell/issues/9979"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            concat!(
                secret!("azurerm_key_vault_certificate.web.secret_id"),
                secret!("azurerm_key_vault_certificate.api.secret_id")
            ),
        ),
        Example::fails(Base::Arm, secrets!("secrets/web/1", "secrets/api/1")),
        Example::passes(Base::Arm, secrets!("secrets/web/1")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mut first_entries = FxHashMap::default();
    for entry in set.vm.get("osProfile.secrets").items() {
        let vault = entry.get("sourceVault.id");
        let Some(id) = vault.value().and_then(|id| id.symbolic()) else { continue };
        let first = *first_entries.entry(id.to_ascii_lowercase()).or_insert(entry);
        let first_vault = first.get("sourceVault.id");
        out.when(vault.is_set() & vault.equals(first_vault) & (first != entry), || {
            Finding::at(vault, format!("{vault} refers to a key vault that is already listed."))
                .related(first_vault, "This is the same vault.")
                .help("List all its certificates in one entry.")
                .fix(merging(entry, first))
        });
    }
}

fn merging<'a>(entry: Field<'a>, first: Field<'a>) -> Option<Fix<'a>> {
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
