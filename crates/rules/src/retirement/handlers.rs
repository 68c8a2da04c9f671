//! Extension handlers that have a successor.

use crate::extension::samples::handler;
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule {
    name: "extension-handler-superseded",
    severity: Severity::Advice,
    summary: "Microsoft has replaced this extension handler with another.",
    explanation: "Version 2 of Custom Script for Linux takes the same settings as version 1. Entra \
        sign-in on Linux now uses SSH certificates, through another extension.",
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
    ])
}];
