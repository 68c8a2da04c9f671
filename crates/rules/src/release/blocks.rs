//! Blocks that the provider crashes on, or ignores.

use crate::extension::samples::SCRIPT;
use crate::rule::row::prelude::*;

const PROFILE: &str = "tf:os_profile";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "provider-crashes-on-os-profile",
        summary: "This release of the provider crashes on the OS profile of an orchestrated scale \
            set.",
        explanation: "Before 2.96.0 it crashes on a `linux_configuration` without \
            `computer_name_prefix`, and before 4.34.0 on an empty `os_profile` block. Terraform \
            then only says that the plugin did not respond.",
        sources: &[azurerm!("pull/15312"), azurerm!("pull/29809")],
        examples: &[Example::passes(Base::Orchestrated, "").provider("2.96.0")],
        ..Rule::of(&[
            when(&[has("tf:os_profile.linux_configuration"), ORCHESTRATED])
                .requires(has("tf:os_profile.linux_configuration.computer_name_prefix"))
                .in_releases(v(2, 86, 0), v(2, 96, 0))
                .says("Without {it}, azurerm crashes before 2.96.0."),
            when(&[has(PROFILE), ORCHESTRATED])
                .requires(any(&[
                    has("tf:os_profile.custom_data"),
                    has("tf:os_profile.linux_configuration"),
                    has("tf:os_profile.windows_configuration"),
                ]))
                .in_releases(v(2, 86, 0), v(4, 34, 0))
                .says("On an empty {1}, azurerm crashes before 4.34.0.")
                .fixes(&[review("Remove the empty block").remove("1")])
                .sample(r#""sku": null"#),
        ])
    },
    Rule {
        name: "extensions-ignored-by-old-provider",
        severity: Severity::Warning,
        summary: "This release of the provider ignores `extension` blocks.",
        explanation: "From 2.26.0 until 2.47.0, `extension` blocks are a beta feature, and are \
            sent only if the environment variable `ARM_PROVIDER_VMSS_EXTENSIONS_BETA` is `true`. \
            Even then, a block without `settings` or `protected_settings` fails as invalid JSON.",
        sources: &[
            azurerm!("pull/10528"),
            azurerm!("blob/v2.46.1/azurerm/internal/features/beta_features_opt_in.go"),
        ],
        examples: &[Example::passes(Base::Linux, SCRIPT).provider("2.47.0")],
        ..Rule::of(&[when(&[LINUX_OR_WINDOWS_RESOURCE])
            .forbids(has("vm.extensionProfile.extensions"))
            .in_releases(v(2, 26, 0), v(2, 47, 0))
            .errors(&[
                "failed to parse JSON from `settings`",
                "failed to parse JSON from `protected_settings`",
            ])
            .says(
                "Unless a beta flag is set in the environment, azurerm ignores `extension` before \
                 2.47.0.",
            )])
    },
    Rule {
        name: "provider-crashes-on-block",
        summary: "This release of the provider crashes on a block that lacks a value.",
        explanation: "Before 2.7.0 it crashes on `boot_diagnostics` with an empty storage account \
            URI. Before 2.20.0 it crashes on an autoscale `notification` without `email`.",
        sources: &[azurerm!("pull/6569"), azurerm!("pull/7835")],
        examples: &[Example::passes(Base::Linux, "")
            .beside(AUTOSCALE.terraform)
            .provider("2.20.0")],
        ..Rule::of(&[
            when(&[has("tf:boot_diagnostics"), LINUX_OR_WINDOWS_RESOURCE])
                .requires(has("tf:boot_diagnostics.storage_account_uri").unrelated())
                .in_releases(v(2, 0, 0), v(2, 7, 0))
                .says("Without {it}, azurerm crashes before 2.7.0.")
                .sample(r#""tf:boot_diagnostics.storage_account_uri": """#),
            resources(&AUTOSCALE)
                .when(&[has("tf:notification")])
                .requires(has("tf:notification.email").unrelated())
                .in_releases(v(2, 0, 0), v(2, 20, 0))
                .says("Without {it}, azurerm crashes before 2.20.0.")
                .examples(&[Example::fails(Base::Linux, "")
                    .beside(AUTOSCALE.terraform)
                    .provider("2.19.0")]),
        ])
    },
];

const AUTOSCALE: ResourceType = ResourceType {
    kind: "microsoft.insights/autoscalesettings",
    arm: "",
    terraform: crate::autoscale::scaling!(
        "",
        "\n  notification {\n    webhook {\n      service_uri = \"https://example.com/scaled\"\n    \
         }\n  }\n"
    ),
};
