//! The settings of a network interface and its IP configurations.

use crate::rule::row::prelude::*;

const MODE: &str = ".properties.auxiliaryMode";
const SKU: &str = ".properties.auxiliarySku";
const BILLED: &str = "Accelerated connections are billed.";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "ipv6-primary",
        summary: "The provider refuses IPv6 as the primary IP configuration.",
        explanation: "The provider accepts IPv6 only in a secondary IP configuration, alongside \
                      IPv4.",
        sources: &[SHARED_CODE],
        ..Rule::of(&[IP_CONFIGURATION
            .when(&[on(".properties.primary").noted("This makes it the primary one."), AZURERM])
            .forbids(is(".properties.privateIPAddressVersion", "IPv6"))
            .provider(&["an IPv6 Primary IP Configuration is unsupported"])
            .says("{it is}, but the primary IP configuration must be IPv4.")
            .help("Make this one IPv4, and add IPv6 as a second configuration.")
            .fixes(&[review("Use IPv4").set("it", "IPv4")])])
    },
    Rule {
        name: "auxiliary-settings-incomplete",
        stage: Stage::Plan,
        summary: "A network interface's auxiliary mode and auxiliary SKU must be set together.",
        explanation: "On the orchestrated resource they also need `network_api_version` \
                      2022-11-01, which is not the default.",
        sources: &[ORCHESTRATED_CODE],
        ..Rule::of(&[
            PAIRED
                .when(&[has(MODE), AZURERM])
                .requires(has(SKU))
                .provider(&["when `auxiliary_mode` is set, `auxiliary_sku` must also be set"])
                .fixes(&[
                    review("Remove it").remove("1"),
                    review("Add `A1`").set("it", "A1").note(BILLED),
                ])
                .sample(r#"".properties.auxiliaryMode": "AcceleratedConnections""#),
            PAIRED
                .when(&[has(SKU), AZURERM])
                .requires(has(MODE))
                .provider(&["when `auxiliary_sku` is set, `auxiliary_mode` must also be set"])
                .fixes(&[
                    review("Remove it").remove("1"),
                    review("Add `AcceleratedConnections`")
                        .set("it", "AcceleratedConnections")
                        .note(BILLED),
                ])
                .sample(r#"".properties.auxiliarySku": "A1""#),
            INTERFACE
                .when(&[has(MODE), has(SKU), ORCHESTRATED])
                .forbids(is("vm.networkProfile.networkApiVersion", "2020-11-01"))
                .provider(&["can be set only when `network_api_version` is later than"])
                .at("1")
                .says("{1} needs a newer network API version, but {it is}.")
                .help("Set {it} to `2022-11-01`.")
                .fixes(&[safe("Use network API 2022-11-01").set("it", "2022-11-01")])
                .sample(r#"".properties": { "auxiliaryMode": "AcceleratedConnections", "auxiliarySku": "A1" }"#),
        ])
    },
    Rule {
        name: "public-ip-on-instances",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "Every instance has a public IP address.",
        explanation: "Each public address is an entry point that must be secured. Use a load \
                      balancer for inbound traffic, a NAT gateway for outbound traffic, and Azure \
                      Bastion for admin access.",
        sources: &[PSRULE],
        ..Rule::of(&[IP_CONFIGURATION
            .always()
            .forbids(has(".properties.publicIPAddressConfiguration"))
            .says("{it} exposes each instance to the internet.")
            .help("Use a load balancer and a NAT gateway instead.")
            .fixes(&[review("Remove the public addresses")
                .remove("it")
                .note("The instances may then need a NAT gateway to reach the internet.")])])
    },
];

const PAIRED: Row = INTERFACE.always().says("{1} needs {it} as well.").help("Set both or neither.");
