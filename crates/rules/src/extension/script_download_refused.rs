use super::samples::{handler, script};
use crate::rule::prelude::*;

macro_rules! stored {
    ($access:literal) => {
        concat!(
            r#"
resource "azurerm_storage_container" "this" {
  name                  = "scripts"
  storage_account_id    = var.account_id
  container_access_type = ""#,
            $access,
            r#""
}

resource "azurerm_storage_blob" "this" {
  name                   = "setup.sh"
  storage_account_name   = var.account_name
  storage_container_name = azurerm_storage_container.this.name
  type                   = "Block"
}"#
        )
    };
}

const DOWNLOADING: &str = script!(
    "setup",
    r#"settings = jsonencode({ fileUris = [azurerm_storage_blob.this.url], commandToExecute = "true" })"#
);

pub(super) const RULE: Rule = Rule {
    name: "script-download-refused",
    stage: Stage::Runtime,
    summary: "The Custom Script extension has no credentials for a private blob.",
    explanation: "A container is private by default. The extension then needs a signature in the \
        URL, the account's name and key, or a managed identity. With a key, the Linux extension \
        downloads only blobs.",
    sources: &[learn!("virtual-machines/extensions/custom-script-linux")],
    examples: &[
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""protectedSettings": {
                  "commandToExecute": "sh setup.sh", "fileUris": ["https://example.com/setup.sh"],
                  "storageAccountName": "scripts", "storageAccountKey": "[listKeys('scripts', '2023-05-01').keys[0].value]"
                }"#
            ),
        ),
        Example::fails(Base::Linux, DOWNLOADING).beside(stored!("private")),
        Example::passes(Base::Linux, DOWNLOADING).beside(stored!("blob")),
    ],
    ..Rule::warning(Check::Extension(check))
};

const CONTAINER: &str = "microsoft.storage/storageaccounts/blobservices/containers";
const BLOB: &str = "microsoft.storage/storageaccounts/blobservices/containers/blobs";

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    check_other_hosts(extension, out);
    let Some(stack) = set.map(|set| set.stack) else { return };
    let is_script = extension.get("type").is_one_of(&["CustomScript", "CustomScriptExtension"]);
    let credentials = [
        "protectedSettings.storageAccountKey",
        "protectedSettings.managedIdentity",
        "protectedSettingsFromKeyVault",
    ];
    if !is_script.holds() || !Truth::any(credentials.map(|it| extension.get(it).is_set())).is_no() {
        return;
    }
    for url in extension.setting("fileUris").items() {
        let Some(container) = stack.read_by(url, BLOB).and_then(container_of) else { continue };
        let access = container.get("properties.publicAccess");
        let is_private = access.is("private") & container.exists();
        out.when(is_private, || {
            Finding::at(url, "This blob is private, and the extension has no credentials for it.")
                .related(container, "This container allows no anonymous access.")
                .help(
                    "Set `managedIdentity`, or `storageAccountName` and `storageAccountKey`, in \
                    the protected settings.",
                )
        });
    }
}

fn check_other_hosts<'a>(extension: Extension<'a>, out: &mut Findings<'a>) {
    let key = extension.get("protectedSettings.storageAccountKey");
    let has_key = key.is_set() & !key.is("").holds();
    if !(extension.is("Microsoft.Azure.Extensions", "CustomScript") & has_key).holds() {
        return;
    }
    for url in extension.setting("fileUris").items() {
        let is_elsewhere = url.text().is(|it| it.contains("://") && !it.contains(".blob."));
        out.when(has_key & is_elsewhere.or_no(), || {
            Finding::at(url, "With a storage account key, the extension downloads only blobs.")
                .related(key, "The key is set here.")
                .help("Put this file into the storage account, or download it in the command.")
        });
    }
}

/// The one declared container that has the name of a blob's container.
fn container_of(blob: Resource<'_>) -> Option<Resource<'_>> {
    let name = blob.get("properties.container");
    let mut named = blob.stack.of_kind(CONTAINER).filter(|it| it.get("name").equals(name).holds());
    named.next().filter(|it| !it.is_data && named.next().is_none())
}
