//! The Basic SKU of load balancers and public IP addresses.

use crate::network::samples::{balancer, in_ip, in_pool, joining};
use crate::rule::Place;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[BALANCER, ADDRESS];

const REFUSALS: &[&str] = &[
    "IPv4BasicSkuPublicIpCountLimitReached",
    "Cannot create more than 0 IPv4 Basic SKU public IP addresses",
    "creation of new `Basic` SKU public IP addresses is no longer permitted",
];

const BALANCER: Rule = Rule {
    name: "basic-load-balancer-retired",
    summary: "Basic load balancers were retired on 2025-09-30.",
    explanation: "A load balancer without a SKU is Basic in a template, and in Terraform before \
        azurerm 4.0. A Standard load balancer requires Standard public IP addresses, and accepts \
        only traffic that a network security group allows. Its instances need load balancer rules \
        or a NAT gateway for outbound access.",
    errors: REFUSALS,
    sources: &[learn!("load-balancer/load-balancer-basic-upgrade-guidance")],
    examples: &[
        Example::fails(Base::Arm, in_pool!("")).beside(balancer!("front", "Basic")),
        Example::fails(Base::Linux, IN_POOL).beside(FRONT).provider("~> 3.117"),
        Example::passes(Base::Linux, IN_POOL).beside(FRONT),
    ],
    ..Rule::warning(Check::ScaleSet(check_balancers))
};

const IN_POOL: &str = joining!(
    "",
    "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.this.id]"
);

const FRONT: &str = r#"
    resource "azurerm_public_ip" "this" {
      name                = "front"
      resource_group_name = "example"
      location            = "westeurope"
      allocation_method   = "Static"
    }

    resource "azurerm_lb" "this" {
      name                = "front"
      resource_group_name = "example"
      location            = "westeurope"

      frontend_ip_configuration {
        name                 = "ip"
        public_ip_address_id = azurerm_public_ip.this.id
      }
    }

    resource "azurerm_lb_backend_address_pool" "this" {
      name            = "pool"
      loadbalancer_id = azurerm_lb.this.id
    }"#;

fn check_balancers<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if set.is_for_azure_stack() {
        return;
    }
    for (balancer, pool) in set.balancers() {
        let Some(resource) = balancer.resource else { continue };
        let sku = resource.get("sku.name");
        out.when(balancer.is_basic(), || {
            let why = if sku.is_written() { "" } else { ", because it has no SKU" };
            let message = format!(
                "This load balancer is Basic{why}. Azure retired Basic load balancers on \
                 2025-09-30."
            );
            let place = if sku.is_written() { Place::from(sku) } else { resource.into() };
            Finding::at(place, message)
                .related(pool, "The scale set uses it here.")
                .help("Use a Standard load balancer with Standard public IP addresses.")
                .fix(balancer.upgrading())
                .yields_on(pool, "basic-balancer-too-small")
        });
    }
}

const ADDRESS: Rule = Rule {
    name: "basic-public-ip-retired",
    summary: "Basic public IP addresses were retired on 2025-09-30.",
    explanation: "New Basic addresses cannot be created since 2025-03-31, and azurerm refuses to \
        plan one from 4.67.0. A Standard address is static, and accepts only traffic that a \
        network security group allows. The addresses of a Basic load balancer are reported with \
        the load balancer.",
    errors: REFUSALS,
    sources: &[
        "https://azure.microsoft.com/updates/upgrade-to-standard-sku-public-ip-addresses-in-azure-by-30-september-2025-basic-sku-will-be-retired/",
        azurerm!("blob/v4.74.0/internal/services/network/public_ip_resource.go"),
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            in_ip!(r#""publicIPAddressConfiguration": { "name": "ip", "sku.name": "Basic" }"#),
        ),
        Example::fails(Base::Arm, in_pool!("")).beside(BASIC_ADDRESS),
        Example::passes(
            Base::Arm,
            in_ip!(r#""publicIPAddressConfiguration": { "name": "ip", "sku.name": "Standard" }"#),
        ),
    ],
    ..Rule::warning(Check::ScaleSet(check_addresses))
};

const BASIC_ADDRESS: &str = r#"
    { "type": "Microsoft.Network/publicIPAddresses", "apiVersion": "2024-05-01", "name": "front",
      "location": "westeurope", "sku": { "name": "Basic" },
      "properties": { "publicIPAllocationMethod": "Dynamic" } },
    { "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01", "name": "front",
      "location": "westeurope", "sku": { "name": "Standard" }, "properties": {
        "backendAddressPools": [{ "name": "pool" }],
        "frontendIPConfigurations": [{ "name": "ip", "properties": { "publicIPAddress": {
          "id": "[resourceId('Microsoft.Network/publicIPAddresses', 'front')]" } } }] } }"#;

fn check_addresses<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if set.is_for_azure_stack() {
        return;
    }
    let balancers = set.balancers();
    for (balancer, _) in balancers.iter().filter(|(it, _)| it.is_basic().is_no()) {
        for address in balancer.basic_addresses() {
            let fix = standard().upgrading_address(address);
            out.when(true, || finding(address.get("sku.name")).fix(fix));
        }
    }
    // Behind a load balancer, either that is Basic too, or the two SKUs differ.
    if balancers.iter().any(|(balancer, _)| balancer.resource.is_some()) {
        return;
    }
    for ip in set.ip_configurations() {
        let sku = ip.get("properties.publicIPAddressConfiguration.sku.name");
        let name = if set.azurerm.is_some() { "Standard_Regional" } else { "Standard" };
        out.when(sku.is("Basic"), || {
            finding(sku).fix(sku.written().map(|sku| standard().set(sku, name)))
        });
    }
}

fn finding(sku: Field<'_>) -> Finding<'_> {
    let message = "This public IP address is Basic. Azure retired Basic addresses on 2025-09-30.";
    Finding::at(sku, message).help(format!("Set {sku} to Standard."))
}

fn standard<'a>() -> Fix<'a> {
    Fix::review("Use a Standard address")
        .note("The IP address changes, and a network security group must allow the traffic.")
}
