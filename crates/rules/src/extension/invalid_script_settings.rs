use super::samples::{SCRIPT, handler, script};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-script-settings",
    stage: Stage::Runtime,
    summary: "The Custom Script extension cannot run with these settings.",
    explanation: "The extension requires `commandToExecute` or, on Linux, `script`. Each setting \
        must be in either the settings or the protected settings, not both. For a storage account, \
        use either its name and key or a managed identity. The extension validates this on the \
        instance, so the failure comes minutes into the deployment.",
    errors: &[
        "must be specified only once",
        "'commandToExecute' is not specified",
        "'commandToExecute' and 'script' were both specified",
        "both 'storageAccountName' and 'storageAccountKey' must be specified",
        "'storageAccountName' or 'storageAccountKey' must not be specified with",
        "only one of 'clientId' or 'objectId' must be specified",
    ],
    sources: &[
        "https://github.com/Azure/custom-script-extension-linux",
        learn!("virtual-machines/extensions/custom-script-windows"),
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            script!(
                "setup",
                r#"settings = jsonencode({ fileUris = ["https://example.com/setup.sh"] })"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""settings": { "commandToExecute": "true" },
                "protectedSettings": { "commandToExecute": "true" }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""settings": { "commandToExecute": "true", "script": "dHJ1ZQ==" }"#
            ),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.Compute",
                "CustomScriptExtension",
                "1.10",
                r#""settings": { "script": "aG9zdG5hbWU=" }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""protectedSettings": { "commandToExecute": "true",
                "managedIdentity": { "clientId": "[guid('a')]", "objectId": "[guid('b')]" } }"#
            ),
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let on_linux = extension.is("Microsoft.Azure.Extensions", "CustomScript");
    let runs = on_linux | extension.is("Microsoft.Compute", "CustomScriptExtension");
    let other_os = if on_linux.holds() { Os::Windows } else { Os::Linux };
    if !runs.holds() || set.is_some_and(|set| set.is_live() || set.runs(other_os).holds()) {
        return;
    }
    let (open, protected) = (extension.get("settings"), extension.get("protectedSettings"));
    for key in ["commandToExecute", "script", "fileUris"] {
        let (open, protected) = (open.get(key), protected.get(key));
        out.when(runs & open.is_set() & protected.is_set(), || {
            let message = format!("`{key}` is in both the settings and the protected settings.");
            Finding::at(open, message)
                .related(protected, "It is also set here.")
                .help("Remove one of the two.")
                .fix(Fix::review("Keep the protected one").remove(open))
        });
    }
    let either =
        |key| if open.get(key).is_set().holds() { open.get(key) } else { protected.get(key) };
    let has = |key| open.get(key).is_set() | protected.get(key).is_set();
    let has_script = on_linux & has("script");
    out.when(has("commandToExecute") & has_script, || {
        let message =
            "The extension has both `commandToExecute` and `script`, but accepts only one of them.";
        Finding::at(either("script"), message)
            .related(either("commandToExecute"), "This is the command.")
            .help("Keep one of the two.")
            .fix(Fix::review("Keep the command").remove(either("script")))
    });
    let is_elsewhere = extension.get("protectedSettingsFromKeyVault").is_set();
    // An export of a running scale set leaves the protected settings out.
    let is_whole =
        Truth::PROBABLY | (on_linux.holds() && set.is_some_and(|set| set.terraform.is_some()));
    out.when(runs & !has("commandToExecute") & !has_script & !is_elsewhere & is_whole, || {
        let nor = if on_linux.holds() { " and no `script`" } else { "" };
        Finding::at(open, format!("The Custom Script extension has no `commandToExecute`{nor}."))
            .help("Add a command to run. Files in `fileUris` are only downloaded.")
    });
    let [name, key, identity] = ["storageAccountName", "storageAccountKey", "managedIdentity"]
        .map(|key| protected.get(key));
    for (given, lacking) in [(name, key), (key, name)] {
        out.when((on_linux | Truth::PROBABLY) & given.is_set() & !lacking.is_set(), || {
            Finding::at(given, format!("{given} needs {lacking} as well."))
                .help("Set both, or use a managed identity.")
        });
    }
    let (client, object) = (identity.get("clientId"), identity.get("objectId"));
    let names = |id: Field<'a>| id.is_set() | id.reference().is_some();
    out.when((on_linux | Truth::PROBABLY) & names(client) & names(object), || {
        Finding::at(object, format!("{object} cannot be combined with {client}."))
            .help("Name the identity by one of the two.")
            .fix(Fix::review("Keep the client ID").remove(object))
    });
    out.when(runs & name.is_set() & key.is_set() & identity.is_set(), || {
        Finding::at(identity, format!("{identity} cannot be combined with a storage account key."))
            .help("Use only one way to authenticate to the storage account.")
            .fix(Fix::review("Keep the managed identity").remove(name).remove(key))
    });
}
