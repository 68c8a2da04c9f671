use super::has_part;
use super::samples::network;
use crate::model::Stack;
use crate::network::samples::in_ip;
use crate::rule::prelude::*;

macro_rules! subnet {
    ($more:literal) => {
        concat!(
            r#"
            resource "azurerm_virtual_network" "this" {
              name                = "no-peering"
              resource_group_name = "example"
              location            = "westeurope"
              address_space       = ["10.0.0.0/16"]
            }

            data "azurerm_subnet" "this" {
              name                 = "app"
              resource_group_name  = "example"
              virtual_network_name = azurerm_virtual_network.this.name
            }
            "#,
            $more
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "flexible-without-outbound-path",
    stage: Stage::Runtime,
    summary: "The instances of this Flexible scale set cannot reach the internet.",
    explanation: "Unlike Uniform, Flexible has no default outbound access. Package downloads, \
        cloud-init and many extensions hang or fail until there is a NAT gateway, a Standard load \
        balancer, a route to a firewall, or a public address for each instance.",
    sources: &[learn!(
        "virtual-machine-scale-sets/flexible-virtual-machine-scale-sets-migration-resources"
    )],
    examples: &[
        Example::fails(Base::ArmFlexible, IN_NETWORK).beside(network!("")),
        Example::passes(Base::ArmFlexible, IN_NETWORK)
            .beside(network!(r#", "natGateway": { "id": "[parameters('gatewayId')]" }"#))
            .declaring(r#""gatewayId": { "type": "string" }"#),
        Example::fails(Base::Orchestrated, "").beside(subnet!("")),
        Example::passes(Base::Orchestrated, "").beside(subnet!(
            r#"
            resource "azurerm_subnet_nat_gateway_association" "this" {
              subnet_id      = data.azurerm_subnet.this.id
              nat_gateway_id = var.gateway_id
            }"#
        )),
        Example::passes(Base::Orchestrated, ""),
    ],
    ..Rule::advice(Check::Stack(check))
};

const IN_NETWORK: &str = in_ip!(
    r#""subnet.id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 'app')]""#
);

/// Parts of the resource types and the settings of a network that may lead out of it.
const WAYS_OUT: [&str; 6] =
    ["natgateway", "routetable", "peering", "virtualhub", "virtualnetworkgateway", "azapiupdate"];

fn is_way_out(name: &str) -> bool {
    has_part(name, &WAYS_OUT)
}

fn sets_way_out(part: Field<'_>) -> bool {
    let leads_out = |(key, it): (_, Field<'_>)| is_way_out(key) && !it.is_set().is_no();
    part.members().any(|member| leads_out(member) || sets_way_out(member.1))
        || part.value().is_some_and(|it| it.as_list().is_some()) && part.items().any(sets_way_out)
}

/// The model does not follow routes, so a way out of any network counts.
fn may_have_way_out<'a>(stack: &'a Stack<'a>) -> bool {
    let kinds = ["microsoft.network/virtualnetworks", "microsoft.network/virtualnetworks/subnets"];
    let mut networks = kinds.into_iter().flat_map(|kind| stack.of_kind(kind));
    networks.any(|it| sets_way_out(it.azurerm.map_or(it.model, |tf| tf.body)))
        || stack
            .peers
            .iter()
            .any(|peer| peer.declared_kinds().is_none_or(|kinds| kinds.into_iter().any(is_way_out)))
}

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let subnets: Vec<_> = stack.scale_sets().filter_map(|set| closed_subnet(&set)).collect();
    if subnets.is_empty() || stack.reading.incomplete || may_have_way_out(stack) {
        return;
    }
    for subnet in subnets {
        out.when(true, || {
            let message =
                "The Flexible instances in this subnet have no outbound path to the internet.";
            Finding::at(subnet, message)
                .help("If they download anything, attach a NAT gateway to the subnet.")
        });
    }
}

/// The subnet of a Flexible scale set that has no way out of its own, in a network declared here.
fn closed_subnet<'a>(set: &ScaleSet<'a>) -> Option<Field<'a>> {
    // With something to download, this is the warning `no-outbound-path`.
    super::downloader(set, false).is_none().then_some(())?;
    let has_way_out = set.any_ip_configuration(|ip| {
        ip.get("properties.publicIPAddressConfiguration").is_set()
            | ip.get("properties.loadBalancerBackendAddressPools").is_set()
    });
    let subnet = set.ip_configurations().next()?.get("properties.subnet.id");
    let network = set.stack.find(set.stack.id(subnet).value()?.parent()?)?;
    (set.is_flexible() & !has_way_out & !network.is_data & !set.is_off()).holds().then_some(subnet)
}
