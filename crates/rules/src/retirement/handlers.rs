//! Extension handlers that have a successor.

use crate::extension::samples::handler;
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule {
    name: "extension-handler-superseded",
    severity: Severity::Advice,
    summary: "Microsoft has replaced this extension handler with another.",
    explanation: "Version 2 of Custom Script for Linux takes the same settings as version 1. Entra \
        sign-in on Linux now uses SSH certificates, through another extension. \
        DSC and Azure Disk Encryption retire in 2028.",
    sources: &[
        learn!("virtual-machines/extensions/custom-script-linux"),
        "https://learn.microsoft.com/entra/identity/devices/howto-vm-sign-in-azure-ad-linux",
    ],
    ..Rule::of(&[
        EXTENSION
            .when(&[is(".publisher", "Microsoft.OSTCExtensions")])
            .forbids(is(".type", "CustomScriptForLinux"))
            .says("{it value} is version 1 of the Custom Script extension.")
            .help("Use `CustomScript` from `Microsoft.Azure.Extensions`, version 2.1.")
            .stage(Stage::Runtime)
            .fixes(&[])
            .examples(&[Example::fails_in_both(handler!(
                "Microsoft.OSTCExtensions",
                "CustomScriptForLinux",
                "1.5",
                r#""settings": {}"#
            ))]),
        EXTENSION
            .always()
            .forbids(is(".type", "AADLoginForLinux"))
            .says("{it value} is the deprecated preview of Entra sign-in.")
            .help("Use `AADSSHLoginForLinux` from `Microsoft.Azure.ActiveDirectory`.")
            .stage(Stage::Runtime)
            .fixes(&[])
            .examples(&[Example::fails_in_both(handler!(
                "Microsoft.Azure.ActiveDirectory.LinuxSSH",
                "AADLoginForLinux",
                "1.0",
                r#""settings": {}"#
            ))]),
        EXTENSION
            .always()
            .forbids(is(".type", "DSC"))
            .says("The DSC extension retires on 2028-03-31.")
            .help("Move to Azure Machine Configuration.")
            .stage(Stage::Runtime)
            .source(learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-dsc"))
            .fixes(&[])
            .examples(&[Example::fails_in_both(concat!(
                r#""base": "windows", "#,
                handler!("Microsoft.Powershell", "DSC", "2.77", r#""settings": {}"#)
            ))]),
        EXTENSION
            .always()
            .forbids(is(".type", "AzureDiskEncryptionForLinux|AzureDiskEncryption"))
            .says("Azure Disk Encryption retires on 2028-09-15.")
            .help("Move to encryption at host.")
            .stage(Stage::Runtime)
            .source(learn!("virtual-machine-scale-sets/disk-encryption-overview"))
            .fixes(&[])
            .examples(&[Example::fails_in_both(handler!(
                "Microsoft.Azure.Security",
                "AzureDiskEncryptionForLinux",
                "1.1",
                r#""settings": { "EncryptionOperation": "EnableEncryption" }"#
            ))]),
    ])
}];
