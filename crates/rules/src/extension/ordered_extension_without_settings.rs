use rustc_hash::FxHashSet;

use super::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ordered-extension-without-settings",
    stage: Stage::Runtime,
    summary: "An extension in a provisioning order has no settings.",
    explanation: "Azure's documentation says that an extension that others wait for needs \
        settings, even if they are empty. Linux agents have also been reported to fail, or to \
        ignore the order, when the waiting extension has no settings.",
    sources: &[
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-extension-sequencing"),
        azurerm!("issues/23688"),
        "https://github.com/Azure/WALinuxAgent/pull/2957",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "monitor"
              publisher            = "Microsoft.Azure.Monitor"
              type                 = "AzureMonitorLinuxAgent"
              type_handler_version = "1.0"
            }
            extension {
              name                       = "login"
              publisher                  = "Microsoft.Azure.ActiveDirectory"
              type                       = "AADSSHLoginForLinux"
              type_handler_version       = "1.0"
              provision_after_extensions = ["monitor"]
            }"#,
        ),
        Example::fails(Base::Arm, awaited!(r#""autoUpgradeMinorVersion": true"#)),
        Example::passes(Base::Arm, awaited!(r#""settings": {}"#)),
    ],
    ..Rule::advice(Check::ScaleSet(check))
};

/// A template's extension with these properties, and a script that waits for it.
macro_rules! awaited {
    ($more:literal) => {
        concat!(
            handler!("Microsoft.Azure.Monitor", "AzureMonitorLinuxAgent", "1.0", $more),
            r#", "vm.extensionProfile.extensions.1": { "name": "setup", "properties": {
              "publisher": "Microsoft.Azure.Extensions", "type": "CustomScript",
              "typeHandlerVersion": "2.1", "settings": { "commandToExecute": "true" },
              "provisionAfterExtensions": ["first"] } }"#
        )
    };
}
use awaited;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let lists = set.extensions().map(|extension| extension.get("provisionAfterExtensions"));
    let awaited: FxHashSet<_> = (lists.flat_map(Field::items))
        .filter_map(|name| Some(name.value()?.symbolic()?.to_ascii_lowercase()))
        .collect();
    for extension in set.extensions().filter(|_| !set.is_live()) {
        let is_awaited = extension.name().is_some_and(|name| awaited.contains(&name));
        let waits = extension.get("provisionAfterExtensions").is_set() & set.runs(Os::Linux);
        let blocks = ["settings", "protectedSettings", "protectedSettingsFromKeyVault"];
        let is_given = |block: Field<'a>| block.is_written() || block.needs().is_some();
        let is_bare = !blocks.into_iter().any(|key| is_given(extension.get(key)));
        out.when((waits | is_awaited) & is_bare, || {
            let (name, settings) = (extension.field.get("name"), extension.get("settings"));
            let role = if is_awaited {
                "is a dependency of another extension"
            } else {
                "waits for another extension"
            };
            let adding = Fix::safe("Add empty settings").set_here(settings, New::Object(vec![]));
            let message = format!("The extension {} {role}, but has no settings.", name.shown());
            Finding::at(name, message)
                .help(format!("Set {settings} to an empty object."))
                .fix(adding)
        });
    }
}
