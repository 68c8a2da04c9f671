//! What each frontend, rule and probe of a load balancer must be, whatever the others are.

use super::samples::{BALANCER, BALANCING_RULE, PROBE};
use crate::rule::row::prelude::*;

const SUBNET: &str = ".properties.subnet.id";
const ADDRESS: &str = ".properties.publicIPAddress.id";
const PREFIX: &str = ".properties.publicIPPrefix.id";
const PROTOCOL: &str = ".properties.protocol";
const PORT: &str = ".properties.port";

const FRONTEND: Scope = resources(&BALANCER).each("properties.frontendIPConfigurations[]");
const LISTS: Scope = resources(&BALANCER).each(
    "properties.backendAddressPools|properties.frontendIPConfigurations|properties.probes|\
     properties.loadBalancingRules|properties.inboundNatPools|properties.inboundNatRules|\
     properties.outboundRules",
);

/// These are not listed as undecided, as most inputs leave some of them open.
const OF_FRONTEND: Row = FRONTEND.always().quietly().fixes(&[]);
const OF_PROBE: Row = OF_FRONTEND.of(&resources(&PROBE));
const OF_RULE: Row = OF_FRONTEND
    .of(&resources(&BALANCING_RULE))
    .when(&[NOT_AZURERM])
    .help("Use a number in that range.");

pub(super) const ROWS: &[Row] = &[
    OF_FRONTEND
        .requires(any(&[supplied(SUBNET), supplied(ADDRESS), supplied(PREFIX)]).unrelated())
        .at(".")
        .says(
            "This frontend has neither {.properties.subnet.id} nor \
             {.properties.publicIPAddress.id}.",
        )
        .help("Set one of the two.")
        .yields_to(&["member-outside-properties", "unknown-property"])
        .sample(r#"".properties.subnet": null"#),
    OF_FRONTEND
        .when(&[is(".properties.privateIPAllocationMethod", "Static"), has(SUBNET).unrelated()])
        .requires(supplied(".properties.privateIPAddress").unrelated())
        .says("{1 is}, which needs {it}.")
        .help("Set the address, or use `Dynamic`.")
        .fixes(&[review("Use `Dynamic`").set_here("1", "Dynamic")]),
    OF_FRONTEND
        .when(&[any(&[has(ADDRESS), has(PREFIX)]).unrelated(), not(LIVE), not(PLANNED)])
        .forbids(has(".zones"))
        .says("A public frontend cannot have {it}.")
        .help("Set the zones on its public IP address.")
        .fixes(&[review("Remove them").remove("it")])
        .sample(r#"".properties.subnet": null, ".zones": ["1"]"#),
    OF_RULE
        .requires(any(&[
            has(".properties.frontendIPConfiguration"),
            lacks(".properties.frontendPort"),
        ]))
        .at("it")
        .says("This rule has no {it}.")
        .help("Give the ID of the frontend that it listens on.")
        .yields_to(&["unknown-property"])
        .sample(r#"".properties.frontendIPConfiguration": null, ".properties.frontendPort": 80"#),
    OF_RULE.allows(between(".properties.frontendPort", 0.0, 65534.0)),
    OF_RULE.allows(between(".properties.backendPort", 0.0, 65535.0)),
    OF_RULE.allows(between(".properties.idleTimeoutInMinutes", 4.0, 100.0)),
    LISTS
        .when(&[NOT_AZURERM])
        .unique(".", "name")
        .quietly()
        .help("Give each item a name of its own."),
    OF_PROBE
        .when(&[NOT_AZURERM])
        .allows(between(".properties.intervalInSeconds", 5.0, MANY))
        .help("Use 5 seconds or more."),
    OF_PROBE
        .when(&[is(PROTOCOL, "Http").unrelated()])
        .forbids(is(PORT, "25|19|21|70|110|119|143|220|993"))
        .says("{it is}, which an HTTP probe cannot use.")
        .help("Use a TCP probe, or another port.")
        .sample(r#"".properties.requestPath": "/""#),
    OF_PROBE
        .forbids(any(&[
            all(&[is(PROTOCOL, "Https"), is(PORT, "80")]),
            all(&[is(PROTOCOL, "Http"), is(PORT, "443")]),
        ]))
        .says("{it is}, but its port is that of the other of HTTP and HTTPS.")
        .help("Use `Http` for port 80, and `Https` for port 443.")
        .sample(r#"".properties.requestPath": "/""#),
    OF_PROBE
        .forbids(like(".properties.requestPath", "http://*|https://*"))
        .says("{it is}, but it must be a path.")
        .help("Write only the part after the host, such as `/health`.")
        .sample(r#"".properties": { "protocol": "Http", "requestPath": "http://localhost/" }"#),
];
