//! Extension handlers that have a successor.

use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule {
    name: "extension-handler-superseded",
    severity: Severity::Advice,
    summary: "Microsoft has replaced this extension handler with another.",
    explanation: "Version 2 of Custom Script for Linux takes the same settings as version 1. Entra \
        sign-in on Linux now uses SSH certificates, through another extension. DSC and Azure Disk \
        Encryption retire in 2028.",
    sources: &[
        learn!("virtual-machines/extensions/custom-script-linux"),
        "https://learn.microsoft.com/entra/identity/devices/howto-vm-sign-in-azure-ad-linux",
    ],
    ..Rule::of(&[
        SUPERSEDED
            .when(&[is(".publisher", "Microsoft.OSTCExtensions")])
            .forbids(is(".type", "CustomScriptForLinux"))
            .says("{it value} is version 1 of the Custom Script extension.")
            .help("Use `CustomScript` from `Microsoft.Azure.Extensions`, version 2.1."),
        SUPERSEDED
            .forbids(is(".type", "AADLoginForLinux"))
            .says("{it value} is the deprecated preview of Entra sign-in.")
            .help("Use `AADSSHLoginForLinux` from `Microsoft.Azure.ActiveDirectory`.")
            .sample(r#"".publisher": "Microsoft.Azure.ActiveDirectory.LinuxSSH""#),
        SUPERSEDED
            .forbids(is(".type", "DSC"))
            .says("The DSC extension retires on 2028-03-31.")
            .help("Move to Azure Machine Configuration.")
            .source(learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-dsc"))
            .sample(
                r#""base": "windows", ".publisher": "Microsoft.Powershell",
                ".typeHandlerVersion": "2.77""#,
            ),
        SUPERSEDED
            .forbids(is(".type", "AzureDiskEncryptionForLinux|AzureDiskEncryption"))
            .says("Azure Disk Encryption retires on 2028-09-15.")
            .help("Move to encryption at host.")
            .source(learn!("virtual-machine-scale-sets/disk-encryption-overview"))
            .sample(r#"".publisher": "Microsoft.Azure.Security", ".typeHandlerVersion": "1.1""#),
    ])
}];

const SUPERSEDED: Row = EXTENSION.always().stage(Stage::Runtime).fixes(&[]);
