use crate::model::Stack;
use crate::rule::prelude::*;
use crate::rules::network::samples::in_ip;

macro_rules! network {
    ($more:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Network/virtualNetworks", "apiVersion": "2024-05-01",
              "name": "net", "location": "westeurope", "properties": {
                "addressSpace": { "addressPrefixes": ["10.0.0.0/16"] },
                "subnets": [{ "name": "app", "properties": { "addressPrefix": "10.0.0.0/24""#,
            $more,
            " } }] } }"
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "flexible-without-outbound-path",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "The instances of this Flexible scale set cannot reach the internet.",
    explanation: "Unlike Uniform, Flexible has no default outbound access. Package downloads, \
        cloud-init and many extensions hang or fail until there is a NAT gateway, a Standard \
        load balancer, a route to a firewall, or a public address for each instance.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/flexible-virtual-machine-scale-sets-migration-resources",
    ],
    check: Check::Stack(check),
    examples: &[
        Example::fails(Base::ArmFlexible, IN_NETWORK).beside(network!("")),
        Example::passes(Base::ArmFlexible, IN_NETWORK)
            .beside(network!(r#", "natGateway": { "id": "[parameters('gatewayId')]" }"#))
            .declaring(r#""gatewayId": { "type": "string" }"#),
        Example::passes(Base::Orchestrated, ""),
    ],
};

const IN_NETWORK: &str = in_ip!(
    r#""subnet.id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 'app')]""#
);

/// Ways out are resources of many types that the model does not know, so any mention counts.
const WAYS_OUT: [&str; 8] = [
    "nat_gateway",
    "natgateway",
    "route_table",
    "routetable",
    "peering",
    "virtual_hub",
    "virtual_network_gateway",
    "virtualnetworkgateway",
];

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let subnets: Vec<_> = stack.scale_sets().filter_map(|set| closed_subnet(&set)).collect();
    if subnets.is_empty() || stack.reading.is_incomplete() {
        return;
    }
    let sources = stack.context.sources;
    let mut texts = sources.ids().map(|id| sources.file(id).text.to_ascii_lowercase());
    if texts.any(|text| WAYS_OUT.iter().any(|way| text.contains(way))) {
        return;
    }
    for subnet in subnets {
        out.when(true, || {
            Finding::at(
                subnet,
                "The Flexible instances in this subnet have no outbound path to the internet.",
            )
            .help("If they download anything, attach a NAT gateway to the subnet.")
        });
    }
}

/// The subnet of a Flexible scale set that has no way out of its own, in a network declared here.
fn closed_subnet<'a>(set: &ScaleSet<'a>) -> Option<Field<'a>> {
    let has_way_out = set.any_ip_configuration(|ip| {
        ip.get("properties.publicIPAddressConfiguration").is_set()
            | ip.get("properties.loadBalancerBackendAddressPools").is_set()
    });
    let subnet = set.ip_configurations().next()?.get("properties.subnet.id");
    let network = set.stack.find(set.stack.id(subnet).value()?.parent()?)?;
    (set.is_flexible() & !has_way_out & !network.is_data & !set.is_off()).holds().then_some(subnet)
}
