//! Settings that an extension does not go with.

use super::SEPARATE;
use super::samples::SCRIPT;
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "two-protected-settings",
        summary: "An extension has protected settings both inline and from Key Vault.",
        explanation: "Azure does not merge the two. Use one or the other.",
        sources: &[SHARED_CODE],
        examples: &[Example::passes(Base::Linux, SCRIPT)],
        ..Rule::of(&[
            // The schema of the separate Terraform resource already keeps the two apart.
            EXTENSION
                .when(&[
                    has(".protectedSettingsFromKeyVault")
                        .noted("This also supplies protected settings."),
                    not(all(&[SEPARATE, AZURERM])).unrelated(),
                ])
                .forbids(has(".protectedSettings"))
                .provider(&["`protected_settings_from_key_vault` cannot be used with \
                    `protected_settings`"])
                .says("{it} cannot be combined with {1}.")
                .help("Keep one of the two.")
                .fixes(&[
                    review("Keep the settings in Key Vault").remove("it"),
                    review("Keep the inline settings").remove("1"),
                ])
                .sample(
                    r#"".protectedSettings": { "token": "[parameters('credential')]" },
                ".protectedSettingsFromKeyVault": { "sourceVault.id": "[parameters('id')]",
                  "secretUrl": "https://keys.vault.azure.net/secrets/settings/1" }"#,
                ),
        ])
    },
    Rule {
        name: "vm-agent-off",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "The instances have no VM agent.",
        explanation: "Without the agent no extension runs, so there is no health reporting, \
            monitoring or password reset. Some appliance images require the agent to be off.",
        sources: &[CHECKOV],
        ..Rule::of(&[OS_CONFIGURATION
            .always()
            .forbids(off(".provisionVMAgent"))
            .says("{it} is off, so no extension can run.")
            .help("Turn it on, unless the image has no agent.")
            .fixes(&[review("Provision the agent")
                .set("it", "true")
                .note("The image must include the agent.")])
            .sample(r#""vm.osProfile.allowExtensionOperations": false"#)])
    },
];
