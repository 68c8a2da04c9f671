use crate::network::samples::{in_ip, in_pool};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "basic-public-ip-retired",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Basic public IP addresses were retired on 2025-09-30.",
    explanation: "New Basic addresses cannot be created since 2025-03-31, and azurerm refuses to \
        plan one from 4.67.0. A Standard address is static, and accepts only traffic that a \
        network security group allows. The addresses of a Basic load balancer are reported with \
        the load balancer.",
    errors: &[
        "IPv4BasicSkuPublicIpCountLimitReached",
        "Cannot create more than 0 IPv4 Basic SKU public IP addresses",
        "creation of new `Basic` SKU public IP addresses is no longer permitted",
    ],
    sources: &[
        "https://azure.microsoft.com/updates/upgrade-to-standard-sku-public-ip-addresses-in-azure-by-30-september-2025-basic-sku-will-be-retired/",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/network/public_ip_resource.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            in_ip!(r#""publicIPAddressConfiguration": { "name": "ip", "sku.name": "Basic" }"#),
        ),
        Example::fails(Base::Arm, in_pool!("")).beside(FRONT),
        Example::passes(
            Base::Arm,
            in_ip!(r#""publicIPAddressConfiguration": { "name": "ip", "sku.name": "Standard" }"#),
        ),
    ],
};

const FRONT: &str = r#"
    { "type": "Microsoft.Network/publicIPAddresses", "apiVersion": "2024-05-01", "name": "front",
      "location": "westeurope", "sku": { "name": "Basic" },
      "properties": { "publicIPAllocationMethod": "Dynamic" } },
    { "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01", "name": "front",
      "location": "westeurope", "sku": { "name": "Standard" }, "properties": {
        "backendAddressPools": [{ "name": "pool" }],
        "frontendIPConfigurations": [{ "name": "ip", "properties": { "publicIPAddress": {
          "id": "[resourceId('Microsoft.Network/publicIPAddresses', 'front')]" } } }] } }"#;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
        out.when(sku.is("Basic").holds(), || {
            finding(sku).fix(sku.written().map(|sku| standard().set(sku, name)))
        });
    }
}

fn finding(sku: Field<'_>) -> Finding<'_> {
    Finding::at(
        sku,
        "This public IP address is Basic. Azure retired Basic addresses on 2025-09-30.",
    )
    .help(format!("Set {sku} to Standard."))
}

fn standard<'a>() -> Fix<'a> {
    Fix::review("Use a Standard address")
        .note("The IP address changes, and a network security group must allow the traffic.")
}
