use super::samples::{in_network, network};
use super::{is_basic, making_standard};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "nat-gateway-unusable",
    summary: "The NAT gateway of the subnet has no public address, or meets a Basic resource.",
    explanation: "A NAT gateway takes over the subnet's outbound traffic, and needs a public \
        address or prefix for it. It does not work with Basic addresses or load balancers.",
    sources: &[learn!("nat-gateway/nat-gateway-resource")],
    examples: &[
        Example::fails(Base::Linux, "").beside(gateway!("")),
        Example::fails(Base::Linux, "").beside(gateway!(address!("Basic"))),
        Example::fails(Base::Arm, in_network!("")).beside(concat!(
            network!(r#", "natGateway": { "id": "[resourceId('Microsoft.Network/natGateways', 'out')]" }"#),
            r#", { "type": "Microsoft.Network/natGateways", "apiVersion": "2024-05-01",
              "name": "out", "location": "westeurope", "sku": { "name": "Standard" } }"#
        )),
        Example::passes(Base::Linux, "").beside(gateway!(address!("Standard"))),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

macro_rules! gateway {
    ($more:expr) => {
        concat!(
            r#"
            data "azurerm_subnet" "this" {
              name                 = "instances"
              resource_group_name  = "example"
              virtual_network_name = "net"
            }

            resource "azurerm_nat_gateway" "this" {
              name                = "out"
              resource_group_name = "example"
              location            = "westeurope"
            }

            resource "azurerm_subnet_nat_gateway_association" "this" {
              subnet_id      = data.azurerm_subnet.this.id
              nat_gateway_id = azurerm_nat_gateway.this.id
            }
"#,
            $more
        )
    };
}

macro_rules! address {
    ($sku:literal) => {
        concat!(
            r#"
            resource "azurerm_public_ip" "this" {
              name                = "out"
              resource_group_name = "example"
              location            = "westeurope"
              allocation_method   = "Static"
              sku                 = ""#,
            $sku,
            r#""
            }

            resource "azurerm_nat_gateway_public_ip_association" "this" {
              nat_gateway_id       = azurerm_nat_gateway.this.id
              public_ip_address_id = azurerm_public_ip.this.id
            }"#
        )
    };
}

use {address, gateway};

const ASSOCIATION: &str = "microsoft.network/natgateways/associations";
const LISTS: [&str; 4] =
    ["publicIpAddresses", "publicIpPrefixes", "publicIpAddressesV6", "publicIpPrefixesV6"];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(ip) = set.ip_configurations().next() else { return };
    let subnet = set.stack.id(ip.get("properties.subnet.id")).value();
    let Some((id, is_attached)) = subnet.and_then(|it| set.stack.nat_gateway_of(it)) else {
        return;
    };
    for (balancer, pool) in set.balancers() {
        out.when(is_attached & balancer.is_basic().holds(), || {
            Finding::at(pool, "A Basic load balancer cannot serve a subnet with a NAT gateway.")
                .related(id, "The gateway is attached here.")
                .help("Use a Standard load balancer.")
        });
    }
    let gateway =
        set.stack.target(id).filter(|it| it.kind.ends_with("/natgateways") && !it.is_data);
    let Some(gateway) = gateway else { return };

    let listed = |list| gateway.get("properties").get(list);
    let may_be_own = |it: &Resource<'a>| it.parent().is_none_or(|parent| parent == gateway);
    let has_address = Truth::any(LISTS.map(|list| listed(list).is_set()))
        | set.stack.of_kind(ASSOCIATION).any(|it| may_be_own(&it));
    out.when(is_attached & !has_address & set.stack.shows_all(), || {
        Finding::at(id, "This NAT gateway has no public address, so it carries no traffic.")
            .related(gateway.model, "The gateway is declared here.")
            .help("Associate a public IP address or prefix with it.")
            .stage(Stage::Runtime)
            .yields_to("no-outbound-path")
    });

    let associated = gateway.children(ASSOCIATION).filter(|it| it.exists().holds());
    let ids = associated.map(|it| it.get("properties.publicIPAddress.id"));
    for id in listed(LISTS[0]).items().map(|it| it.get("id")).chain(ids) {
        let Some(address) = set.stack.linked(id) else { continue };
        let sku = address.get("sku.name");
        out.when(
            is_attached & is_basic(sku) & address.kind.ends_with("/publicipaddresses"),
            || {
                Finding::at(sku, "This public IP address is Basic, which a NAT gateway cannot use.")
                    .related(id, "The gateway gets the address here.")
                    .help("Use the Standard SKU, with static allocation.")
                    .fix(making_standard(address))
            },
        );
    }
}
