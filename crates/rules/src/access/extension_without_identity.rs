use super::{downloads_as_identity, has_identity};
use crate::rule::prelude::*;

macro_rules! sign_in {
    () => {
        r#""vm.extensionProfile.extensions.0": { "name": "sign-in", "properties": { "typeHandlerVersion": "1.0",
          "publisher": "Microsoft.Azure.ActiveDirectory", "type": "AADSSHLoginForLinux" } }"#
    };
}

pub(super) const RULE: Rule = Rule {
    name: "extension-without-identity",
    stage: Stage::Runtime,
    summary: "An extension needs a managed identity that the scale set does not have.",
    explanation: "The Key Vault extension, the Azure Monitor Agent and Custom Script with \
        `managedIdentity` sign in with the scale set's identity. Entra sign-in and machine \
        configuration need a system-assigned one. The Key Vault extension and the Azure Monitor \
        Agent must be told which user-assigned identity to use. Ignore this if Azure Policy adds \
        the identity.",
    errors: &["Identity not found"],
    sources: &[
        learn!("virtual-machines/extensions/key-vault-linux"),
        learn!("azure-monitor/agents/azure-monitor-agent-requirements"),
        "https://learn.microsoft.com/entra/identity/devices/howto-vm-sign-in-azure-ad-linux",
    ],
    examples: &[
        Example::fails(Base::Arm, sign_in!()),
        Example::passes(Base::Arm, concat!(r#""identity.type": "SystemAssigned","#, sign_in!())),
    ],
    ..Rule::warning(Check::Extension(check))
};

/// The types that take only a system-assigned identity.
const SYSTEM_ONLY: [&str; 4] = [
    "AADSSHLoginForLinux",
    "AADLoginForWindows",
    "ConfigurationforLinux",
    "ConfigurationforWindows",
];

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let Some(set) = set.filter(|it| !it.is_data) else { return };
    let kind = extension.get("type");
    let (system, user) =
        (has_identity(set.resource, "SystemAssigned"), has_identity(set.resource, "UserAssigned"));
    // The setting that picks a user-assigned identity, and whether it must be set to use one.
    let (choice, is_required) = match () {
        _ if kind.is_one_of(&SYSTEM_ONLY).holds() => (None, false),
        _ if extension.get("publisher").is("Microsoft.Azure.KeyVault").holds() => {
            (Some(extension.get("settings.authenticationSettings.msiClientId")), true)
        }
        _ if extension.is_monitor_agent().holds() && !is_for_geneva(extension) => {
            (Some(extension.get("settings.authentication.managedIdentity")), true)
        }
        _ if downloads_as_identity(extension) => {
            (Some(extension.get("protectedSettings.managedIdentity.clientId")), false)
        }
        _ => return,
    };
    let identity = set.get("identity.type");
    let has_any = if choice.is_some() { system | user } else { system };
    out.when(!has_any.unless_by_default(), || {
        let needed =
            if choice.is_some() { "a managed identity" } else { "a system-assigned identity" };
        let value = if user.holds() { "SystemAssigned, UserAssigned" } else { "SystemAssigned" };
        let fix =
            Fix::review("Add a system-assigned identity").note("Give it the roles that it needs.");
        let message =
            format!("The {} extension needs {needed}, but the scale set has none.", kind.shown());
        Finding::at(kind, message)
            .related(identity, "The identity is set here.")
            .help(format!("Give the scale set {needed}."))
            .fix(set.is_flexible().is_no().then(|| fix.set_here(identity, value)))
    });
    if let Some(choice) = choice.filter(|_| is_required) {
        out.when(user & !system & !choice.is_set().unless_by_default(), || {
            let message = format!(
                "The {} extension needs {choice} to use a user-assigned identity.",
                kind.shown()
            );
            Finding::at(choice, message)
                .related(identity, "The scale set has no system-assigned identity.")
                .help("Name the identity in the extension's settings.")
        });
    }
}

/// Microsoft's own monitoring service has other ways to sign in.
fn is_for_geneva(extension: Extension<'_>) -> bool {
    ["GCS_AUTO_CONFIG", "genevaConfiguration"]
        .iter()
        .any(|key| extension.get("settings").get(key).is_set().holds())
}
