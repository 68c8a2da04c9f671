//! Text that the examples of several rules share.

use crate::network::samples::joining;

/// A load balancer with a pool, a probe and a named rule. Given attributes take the place of those
/// that tie the rule to the frontend and the probe.
macro_rules! balancer {
    ($rule:literal) => {
        balancer!(
            $rule,
            r#"frontend_ip_configuration_name = "front"
              probe_id                       = azurerm_lb_probe.this.id"#
        )
    };
    ($rule:literal, $in_rule:literal) => {
        concat!(
            r#"
            resource "azurerm_lb" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"

              frontend_ip_configuration {
                name      = "front"
                subnet_id = data.azurerm_subnet.this.id
              }
            }

            resource "azurerm_lb_backend_address_pool" "this" {
              name            = "pool"
              loadbalancer_id = azurerm_lb.this.id
            }

            resource "azurerm_lb_probe" "this" {
              name            = "probe"
              loadbalancer_id = azurerm_lb.this.id
              port            = 443
            }

            resource "azurerm_lb_rule" "this" {
              name                           = ""#,
            $rule,
            r#""
              loadbalancer_id                = azurerm_lb.this.id
              protocol                       = "Tcp"
              frontend_port                  = 443
              backend_port                   = 443
              backend_address_pool_ids       = [azurerm_lb_backend_address_pool.this.id]
              "#,
            $in_rule,
            "
            }"
        )
    };
}

pub(crate) use balancer;

/// A template's load balancer `front` with a pool and a probe, and with a rule that has more members.
macro_rules! arm_balancer {
    ($more:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01",
            "name": "front", "location": "westeurope", "sku": { "name": "Standard" },
            "properties": { "backendAddressPools": [{ "name": "pool" }],
              "probes": [{ "name": "probe", "properties": { "protocol": "Tcp", "port": 443 } }],
              "loadBalancingRules": [{ "name": "https", "properties": {
                "protocol": "Tcp", "frontendPort": 443, "backendPort": 443,
                "backendAddressPool": { "id":
            "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]" }"#,
            $more,
            "} }] } }"
        )
    };
}

pub(super) use arm_balancer;

pub(crate) const COMPLETE: &str = balancer!("https");

pub(crate) const IN_POOL: &str = joining!(
    "health_probe_id = azurerm_lb_probe.this.id\n",
    "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.this.id]"
);
