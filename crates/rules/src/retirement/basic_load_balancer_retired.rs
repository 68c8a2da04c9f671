use crate::network::samples::{balancer, in_pool, joining};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "basic-load-balancer-retired",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Basic load balancers were retired on 2025-09-30.",
    explanation: "A load balancer without a SKU is Basic in a template, and in Terraform before \
        azurerm 4.0. A Standard load balancer requires Standard public IP addresses, and accepts \
        only traffic that a network security group allows. Its instances need load balancer rules \
        or a NAT gateway for outbound access.",
    errors: &[
        "IPv4BasicSkuPublicIpCountLimitReached",
        "Cannot create more than 0 IPv4 Basic SKU public IP addresses",
        "creation of new `Basic` SKU public IP addresses is no longer permitted",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/load-balancer/load-balancer-basic-upgrade-guidance",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, in_pool!("")).beside(balancer!("front", "Basic")),
        Example::fails(Base::Linux, IN_POOL).beside(FRONT).provider("~> 3.117"),
        Example::passes(Base::Linux, IN_POOL).beside(FRONT),
    ],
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

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
            let finding = match sku.is_written() {
                true => Finding::at(sku, message),
                false => Finding::at(resource, message),
            };
            finding
                .related(pool, "The scale set uses it here.")
                .help("Use a Standard load balancer with Standard public IP addresses.")
                .fix(balancer.upgrading())
                .yields_on(pool, "basic-balancer-too-small")
        });
    }
}
