use super::grants::{Grant, grants_to};
use super::{
    VAULT, downloads_as_identity, encrypted, encryption, encryption_sets, has_identity, vault_of,
};
use crate::rule::prelude::*;

const GRANTED: &str = encryption!(
    "purge_protection_enabled   = true",
    r#"
            resource "azurerm_role_assignment" "this" {
              scope                = azurerm_key_vault.this.id
              role_definition_name = "Key Vault Crypto Service Encryption User"
              principal_id         = azurerm_disk_encryption_set.this.identity[0].principal_id
            }"#
);

pub(super) const RULE: Rule = Rule {
    name: "access-not-granted",
    summary: "Nothing lets a new identity use the key, certificate or file that it needs.",
    explanation: "A disk encryption set must be able to get, wrap and unwrap its key before the \
        scale set is created. The Key Vault extension must be able to read secrets, and Custom \
        Script with a managed identity to read blobs. A vault honours either role assignments or \
        access policies, never both, and `Owner` or `Contributor` gives no access to its \
        content.\n\nThis is reported only if the input declares both the identity and the vault or \
        storage account. Ignore it if access is granted elsewhere.",
    errors: &[
        "KeyVaultAccessForbidden",
        "Unable to access key vault resource … to enable encryption at rest",
    ],
    sources: &[
        learn!("virtual-machines/disk-encryption"),
        learn!("virtual-machines/extensions/key-vault-linux"),
    ],
    examples: &[
        Example::fails(Base::Linux, encrypted!(""))
            .beside(encryption!("purge_protection_enabled   = true", "")),
        Example::fails(Base::Linux, encrypted!("")).beside(GRANTED),
        Example::passes(Base::Linux, encrypted!("depends_on = [azurerm_role_assignment.this]\n"))
            .beside(GRANTED),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

/// Roles that reach no keys, secrets or blobs.
const WITHOUT_DATA: [&str; 6] = [
    "Owner",
    "Contributor",
    "Reader",
    "Key Vault Contributor",
    "Key Vault Reader",
    "Storage Account Contributor",
];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (field, encryption) in encryption_sets(set) {
        check_key(set, field, encryption, out);
    }
    let declares = |kind| set.stack.of_kind(kind).find(|it| !it.is_data);
    for extension in set.extensions() {
        let (need, store, role) = if extension
            .get("publisher")
            .is("Microsoft.Azure.KeyVault")
            .holds()
        {
            (extension.get("type"), declares(VAULT), "Key Vault Secrets User")
        } else if downloads_as_identity(extension) {
            let store = declares("microsoft.storage/storageaccounts");
            (extension.get("protectedSettings.managedIdentity"), store, "Storage Blob Data Reader")
        } else {
            continue;
        };
        let Some(store) = store.filter(|_| has_identity(set.resource, "Assigned").holds()) else {
            continue;
        };
        let Some(grants) = grants_to(set.resource) else { continue };
        let is_only = set.stack.of_kind(store.kind).count() == 1;
        let counts = |grant: &Grant<'a>| match store.kind {
            VAULT if is_only => gives(*grant, store, "secrets", &["get"]),
            _ => !grant.owner.get("properties.roleDefinitionName").is_one_of(&WITHOUT_DATA),
        };
        let fails =
            !Truth::any(grants.iter().map(counts)) & extension.exists() & set.stack.shows_all();
        out.when(fails, || {
            let message = format!(
                "Nothing gives the scale set's identity access to the content of {}.",
                quoted(store.address)
            );
            explained(Finding::at(need, message), &grants, store, role).stage(Stage::Runtime)
        });
    }
}

fn check_key<'a>(
    set: &ScaleSet<'a>,
    field: Field<'a>,
    encryption: Resource<'a>,
    out: &mut Findings<'a>,
) -> Option<()> {
    let (vault, grants) = (vault_of(encryption)?, grants_to(encryption)?);
    let counts = |grant: &Grant<'a>| gives(*grant, vault, "keys", &["get", "wrapKey", "unwrapKey"]);
    let name = quoted(encryption.address);
    out.when(!Truth::any(grants.iter().map(counts)) & set.stack.shows_all(), || {
        let message = format!(
            "Nothing gives {name} permission to get, wrap and unwrap its key in {}.",
            quoted(vault.address)
        );
        explained(
            Finding::at(field, message),
            &grants,
            vault,
            "Key Vault Crypto Service Encryption User",
        )
    });
    let mut giving = grants.iter().filter(|it| !counts(it).is_no());
    let grant = giving.clone().find(|it| counts(it).holds())?.owner;
    out.when(giving.all(|it| set.waits_for(it.owner).is_no()), || {
        let message = format!(
            "The scale set does not wait for {}, which gives {name} access to its key.",
            quoted(grant.address)
        );
        Finding::at(field, message)
            .related(grant, "This may not exist yet when the disks are created.")
            .help("Add it to the scale set's dependencies.")
            .fix(Fix::awaiting(set.resource, grant))
    });
    None
}

fn uses_roles(vault: Resource<'_>) -> Truth<'_> {
    vault.get("properties.enableRbacAuthorization").is_true()
}

/// Whether a grant gives some permissions on the `keys` or `secrets` of a vault.
fn gives<'a>(
    grant: Grant<'a>,
    vault: Resource<'a>,
    content: &'static str,
    needed: &[&str],
) -> Truth<'a> {
    let Some(permissions) = grant.permissions else {
        // The default of a template depends on its API version.
        let may_default =
            vault.azurerm.is_none() && vault.get("properties.accessPolicies").value().is_none();
        return (uses_roles(vault) | may_default)
            & !grant.owner.get("properties.roleDefinitionName").is_one_of(&WITHOUT_DATA);
    };
    let has = |name: &&str| permissions.get(content).any(|it| it.is_one_of(&[name, "all"]));
    !uses_roles(vault) & Truth::all(needed.iter().map(has))
}

fn explained<'a>(
    finding: Finding<'a>,
    grants: &[Grant<'a>],
    store: Resource<'a>,
    role: &str,
) -> Finding<'a> {
    let by_role = store.kind != VAULT || uses_roles(store).holds();
    let help = match by_role {
        true => format!("Assign it the role `{role}`."),
        false => {
            "Give it an access policy with those permissions, as the vault does not use roles."
                .into()
        }
    };
    let Some(grant) = grants.first() else { return finding.help(help) };
    let why = match (grant.permissions.is_some(), by_role) {
        (true, true) => "The vault uses roles, and ignores this policy.",
        (false, false) => "The vault uses access policies, and ignores this role.",
        _ => "This is not enough.",
    };
    finding.related(grant.principal, why).help(help)
}
