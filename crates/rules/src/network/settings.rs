//! Network interfaces and the public addresses of instances.

use std::net::IpAddr;

use super::samples::{joining, nat_pool};
use crate::rule::row::prelude::*;

const PRIMARY: &str = r#"".properties.ipConfigurations.0.properties.primary": true"#;
const LABEL: &str =
    ".properties.publicIPAddressConfiguration.properties.dnsSettings.domainNameLabel";
const PUBLIC: &str = r#"".properties.publicIPAddressConfiguration.name": "public""#;

pub(super) const RULES: &[Rule] = &[Rule {
    name: "network-setting-invalid",
    summary: "A network interface or a public address has a setting that Azure does not support.",
    explanation: "Interfaces, and the IP configurations of each, need names of their own. Each \
        interface is in one subnet, and needs an IPv4 configuration. \
        A NAT pool serves one scale set. DNS servers are IP \
        addresses, and a DNS label has lower-case letters, digits and hyphens.",
    sources: &[
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-networking"),
        learn!("virtual-network/ip-services/ipv6-overview"),
        learn!("load-balancer/load-balancer-standard-virtual-machine-scale-sets"),
        SHARED_CODE,
    ],
    ..Rule::of(&[
        always().unique(INTERFACES, "name").fixes(&[]),
        INTERFACE
            .always()
            .unique(".properties.ipConfigurations", "name")
            .fixes(&[])
            .sample(PRIMARY),
        INTERFACE
            .when(&[count(".properties.ipConfigurations", 1.0, 1.0)])
            .forbids(is(
                ".properties.ipConfigurations[].properties.privateIPAddressVersion",
                "IPv6",
            ))
            .says("This network interface has only IPv6, but each needs an IPv4 configuration.")
            .help("Add a primary IPv4 configuration.")
            .fixes(&[])
            .yields_to(&["ipv6-primary"])
            .sample(r#"".properties.ipConfigurations.0.properties.primary": null"#),
        each("vm.networkProfile.networkInterfaceConfigurations[].properties.dnsSettings.dnsServers[]")
            .always()
            .allows(form(".", &ADDRESS))
            .fixes(&[]),
        INTERFACE
            .always()
            .forbids(fact(".properties.ipConfigurations", &SPANS_SUBNETS))
            .azure(&["VMScaleSetIpConfigurationsOnSameNicCannotUseDifferentSubnets"])
            .says("The IP configurations of this network interface are in different subnets.")
            .help("Use one network interface for each subnet.")
            .yields_to(&["interfaces-in-different-networks"])
            .examples(&[Example::fails_in_both(
                r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.subnet.id":
                "/subscriptions/1/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/net/subnets/app",
                "vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.primary": true,
                "vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.1.properties.subnet.id":
                "/subscriptions/1/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/net/subnets/data""#,
            )]),
        IP_CONFIGURATION
            .when(&[is(
                ".properties.publicIPAddressConfiguration.properties.publicIPAddressVersion",
                "IPv6",
            )])
            .requires(is(".properties.privateIPAddressVersion", "IPv6"))
            .source(learn!("virtual-network/ip-services/ipv6-overview"))
            .fixes(&[]),
        IP_CONFIGURATION.always().allows(form(LABEL, &DNS_LABEL)).sample(PUBLIC),
        IP_CONFIGURATION
            .when(&[NOT_AZURERM])
            .allows(between(
                ".properties.publicIPAddressConfiguration.properties.idleTimeoutInMinutes",
                4.0,
                32.0,
            ))
            .sample(PUBLIC),
        always()
            .forbids(fact(INTERFACES, &SHARES_NAT_POOL))
            .says("Another scale set uses the same NAT pool, and a pool serves only one.")
            .help("Give each scale set a NAT pool with ports of its own.")
            .examples(&[
                Example::fails(
                    Base::Arm,
                    r#""copy": { "name": "sets", "count": 2 }, "name": "[concat('example', copyIndex())]",
                "vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.loadBalancerInboundNatPools":
                  [{ "id": "[resourceId('Microsoft.Network/loadBalancers/inboundNatPools', 'front', 'ssh')]" }]"#,
                ),
                Example::fails(
                    Base::Linux,
                    joining!(
                        "count = 2\nname = \"example-${count.index}\"\n",
                        "load_balancer_inbound_nat_rules_ids = [azurerm_lb_nat_pool.ssh.id]"
                    ),
                )
                .beside(nat_pool!(50099)),
            ]),
        INTERFACE
            .when(&[is(".properties.auxiliaryMode", "AcceleratedConnections")])
            .requires(on(".properties.enableAcceleratedNetworking"))
            .source(learn!("networking/nva-accelerated-connections"))
            .sample(r#""base": "flexible", ".properties.auxiliarySku": "A1", "vm.networkProfile.networkApiVersion": "2022-11-01""#),
        IP_CONFIGURATION
            .always()
            .forbids(fact(".properties.applicationSecurityGroups", &GROUP_SPANS_NETWORKS))
            .says("A scale set in another virtual network is in the same application security group.")
            .help("Use one group for each virtual network.")
            .source(learn!("virtual-network/application-security-groups"))
            .sample(r#""only": "arm""#)
            .examples(&[Example::fails(
                Base::Arm,
                r#""copy": { "name": "sets", "count": 2 }, "name": "[concat('example', copyIndex())]",
                "vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties": {
                  "subnet.id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', concat('net', copyIndex()), 'app')]",
                  "applicationSecurityGroups": [{ "id": "[resourceId('Microsoft.Network/applicationSecurityGroups', 'web')]" }] }"#,
            )]),
    ])
}];

const ADDRESS: Form = Form {
    name: "an IP address",
    fits: |text| text.parse::<IpAddr>().is_ok() || text == "AzureProvidedDNS",
    good: "10.0.0.4",
    bad: "dns.example.com",
};

const DNS_LABEL: Form = Form {
    name: "up to 63 lower-case letters, digits and hyphens, with a letter first and no hyphen last",
    fits: |text| {
        let is_bounded = text.starts_with(char::is_alphabetic) && !text.ends_with('-');
        let is_plain = text.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        is_bounded && is_plain && text.len() <= 63
    },
    good: "web",
    bad: "web_1",
};

const SPANS_SUBNETS: Fact = Fact::of(|it| {
    let subnets = it.item.get("properties.ipConfigurations").items();
    let mut ids = subnets.map(|ip| it.resource.stack.id(ip.get("properties.subnet.id")));
    let Some(first) = ids.next() else { return Truth::NO };
    let differs = ids.map(|id| first.zip(id).is(|(a, b)| a.differs_from(b)));
    Truth::any(differs.filter(|it| it.holds()))
});

const SHARES_NAT_POOL: Fact = Fact {
    holds: |it| it.of_set(shares_nat_pool),
    words: ["another scale set uses its NAT pool", ""],
    samples: ["", ""],
};

fn shares_nat_pool<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let pools = |set: &ScaleSet<'a>| -> Vec<_> {
        let lists =
            set.ip_configurations().map(|ip| ip.get("properties.loadBalancerInboundNatPools"));
        lists.flat_map(|list| list.items()).map(|pool| pool.get("id")).collect()
    };
    let own = pools(set);
    if own.is_empty() {
        return Truth::NO;
    }
    let earlier = set.stack.scale_sets().take_while(|other| other.resource != set.resource);
    let shared = earlier.filter(|other| other.exists().holds()).flat_map(|other| pools(&other));
    Truth::any(shared.map(|theirs| {
        Truth::any(own.iter().map(|pool| pool.equals(theirs)).filter(|same| same.holds()))
    }))
}

const GROUP_SPANS_NETWORKS: Fact = Fact::of(|it| {
    let stack = it.resource.stack;
    let groups = |ip| Field::get(ip, "properties.applicationSecurityGroups").items();
    let network = |ip| stack.id(Field::get(ip, "properties.subnet.id")).value()?.parent();
    let Some(own) = network(it.item).filter(|_| groups(it.item).next().is_some()) else {
        return Truth::NO;
    };
    let earlier = stack.scale_sets().take_while(|other| other.resource != it.resource);
    let elsewhere = earlier
        .filter(|other| other.exists().holds())
        .flat_map(|other| other.ip_configurations())
        .filter(|ip| network(*ip).is_some_and(|other| other.differs_from(own)));
    Truth::any(elsewhere.flat_map(groups).flat_map(|theirs| {
        groups(it.item)
            .map(move |group| group.get("id").equals(theirs.get("id")))
            .filter(|same| same.holds())
    }))
});
