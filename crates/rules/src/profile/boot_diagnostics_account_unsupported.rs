use crate::rule::prelude::*;
use crate::rule::region::other_region;

pub(super) const RULE: Rule = Rule {
    name: "boot-diagnostics-account-unsupported",
    summary: "Boot diagnostics cannot write to this storage account.",
    explanation: "Boot diagnostics require a general-purpose Standard account that is not \
        zone-redundant. If no account URI is set, Azure uses managed storage.",
    errors: &[
        "Boot Diagnostics supports Standard_GRS,Standard_LRS,Standard_RAGRS storage account types",
        "Boot diagnostics uses … which is a Blob storage account",
    ],
    sources: &[
        "https://github.com/Azure/azure-quickstart-templates/issues/2788",
        "https://github.com/MicrosoftDocs/azure-docs/issues/55506",
        "https://github.com/MicrosoftDocs/azure-docs/issues/9214",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            "boot_diagnostics {\n  storage_account_uri = \
             azurerm_storage_account.logs.primary_blob_endpoint\n}",
        )
        .beside(
            r#"
            resource "azurerm_storage_account" "logs" {
              name                     = "logs"
              resource_group_name      = "example"
              location                 = "westeurope"
              account_tier             = "Premium"
              account_replication_type = "LRS"
            }"#,
        ),
        Example::fails(Base::Arm, writing_to!("[reference('logs').primaryEndpoints.blob]"))
            .beside(account!("Premium_LRS")),
        Example::fails(
            Base::Arm,
            writing_to!(
                "[reference(format('Microsoft.Storage/storageAccounts/{0}', \
                 'logs')).primaryEndpoints.blob]"
            ),
        )
        .beside(account!("Premium_LRS")),
        Example::fails(Base::Arm, writing_to!("logs")),
        Example::passes(
            Base::Arm,
            writing_to!(
                "[reference(resourceId('Microsoft.Storage/storageAccounts', 'other'), \
                 '2023-05-01').primaryEndpoints.blob]"
            ),
        )
        .beside(account!("Premium_LRS")),
        Example::fails(Base::Arm, writing_to!("https://logs.blob.core.windows.net/"))
            .beside(account!("Standard_ZRS")),
        Example::passes(Base::Arm, writing_to!("https://logs.blob.core.windows.net/"))
            .beside(account!("Standard_LRS")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

macro_rules! writing_to {
    ($uri:literal) => {
        concat!(
            r#""vm.diagnosticsProfile.bootDiagnostics": { "enabled": true, "storageUri": ""#,
            $uri,
            "\" }"
        )
    };
}

macro_rules! account {
    ($sku:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Storage/storageAccounts", "apiVersion": "2023-05-01",
              "name": "logs", "location": "westeurope", "kind": "StorageV2", "sku": { "name": ""#,
            $sku,
            "\" } }"
        )
    };
}
use {account, writing_to};

/// A subscription holds no more in one region.
const MOST_ACCOUNTS: usize = 250;

/// The first API version in which Azure can keep boot diagnostics itself.
const MANAGED_SINCE: &str = "2020-06-01";

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let diagnostics = set.vm.get("diagnosticsProfile.bootDiagnostics");
    let uri = diagnostics.get("storageUri");
    let reads_other = uri.reference().is_some_and(|it| {
        &*it.kind == "azurerm_storage_account" && !it.attribute.ends_with("blob_endpoint")
    });
    let is_no_url =
        uri.text().is(|it| !it.is_empty() && !it.contains("://")).holds() || reads_other;
    let is_on = diagnostics.get("enabled").is_true() & Truth::PROBABLY;
    out.when(is_on & is_no_url, || {
        Finding::at(uri, format!("{uri} must be the blob endpoint of a storage account."))
            .help("Write it like `https://ACCOUNT.blob.core.windows.net/`.")
    });
    let Some(account) = account_at(set, uri) else { return };
    let (here, there) = (set.get("location"), account.get("location"));
    out.when(is_on & other_region(here, there).holds() & account.exists(), || {
        Finding::at(uri, format!("{}, but this account is in {}.", here.stated(), there.shown()))
            .related(there, "The other region is set here.")
            .help("Use an account in the same region, or remove the URI to use managed storage.")
    });
    let [tier, sku, kind] = ["sku.tier", "sku.name", "kind"].map(|path| account.get(path));
    let has =
        |field: Field<'a>, part| field.text().is(|text| text.to_ascii_lowercase().contains(part));
    let causes = [
        (tier, has(tier, "premium")),
        (sku, has(sku, "premium") | (has(sku, "zrs") & Truth::PROBABLY)),
        (kind, kind.is("BlobStorage") & Truth::PROBABLY),
    ];
    let Some((cause, is_refused)) = causes.into_iter().find(|(_, is)| is.holds()) else { return };
    out.when(is_refused & diagnostics.get("enabled").is_true() & account.exists(), || {
        let can_be_managed = set.azurerm.map_or_else(
            || set.get("apiVersion").text().is(|version| version >= MANAGED_SINCE).holds(),
            |tf| !tf.is_legacy(),
        );
        let managed = Fix::review("Use managed storage for boot diagnostics").remove(uri);
        Finding::at(uri, format!("{uri} refers to an account whose {}.", cause.stated()))
            .related(cause, "Boot diagnostics do not support this.")
            .help(
                "Use a Standard general-purpose account with LRS or GRS, or remove the URI to use \
                 managed storage.",
            )
            .fix(can_be_managed.then_some(managed))
    });
}

/// The storage account in the input whose blob endpoint a field holds.
fn account_at<'a>(set: &ScaleSet<'a>, uri: Field<'a>) -> Option<Resource<'a>> {
    const KIND: &str = "microsoft.storage/storageaccounts";
    let address = uri.value()?.symbolic()?;
    let Some((name, _)) = address.split_once("://").and_then(|(_, it)| it.split_once(".blob."))
    else {
        return set.stack.read_by(uri, KIND);
    };
    let is_it = |account: &Resource<'a>| {
        account.get("name").value().and_then(|own| own.symbolic()).as_deref() == Some(name)
    };
    set.stack.of_kind(KIND).take(MOST_ACCOUNTS).find(is_it)
}
