//! Text that the examples of several rules share.

use crate::rule::row::ResourceType;

/// Members for the first IP configuration of a template's scale set.
macro_rules! in_ip {
    ($members:literal) => {
        concat!(
            r#""vm.networkProfile.networkInterfaceConfigurations.0"#,
            r#".properties.ipConfigurations.0.properties": {"#,
            $members,
            "}"
        )
    };
}

/// Joins the first IP configuration to the pool of the load balancer `front`, after more members.
macro_rules! in_pool {
    ($more:literal) => {
        concat!(
            $more,
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties"#,
            r#".ipConfigurations.0.properties.loadBalancerBackendAddressPools.0.id":
            "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]""#
        )
    };
}

/// An internal load balancer of a template, by name and SKU.
macro_rules! balancer {
    ($name:literal, $sku:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01", "name": ""#,
            $name,
            r#"", "location": "westeurope", "sku": { "name": ""#,
            $sku,
            r#"" }, "properties": {
              "frontendIPConfigurations": [{ "name": "ip",
                "properties": { "subnet": { "id": "[parameters('subnetId')]" } } }],
              "backendAddressPools": [{ "name": "pool" }]
            } }"#
        )
    };
}

/// The same in Terraform, where the name is the label of the load balancer and of its pool.
macro_rules! lb {
    ($name:literal, $sku:literal) => {
        concat!(
            "resource \"azurerm_lb\" \"",
            $name,
            "\" {\n  name = \"",
            $name,
            "\"\n  sku  = \"",
            $sku,
            r#""

  resource_group_name = "example"
  location            = "westeurope"

  frontend_ip_configuration {
    name      = "ip"
    subnet_id = data.azurerm_subnet.this.id
  }
}

resource "azurerm_lb_backend_address_pool" ""#,
            $name,
            "\" {\n  name            = \"pool\"\n  loadbalancer_id = azurerm_lb.",
            $name,
            ".id\n}\n"
        )
    };
}

/// A Terraform scale set with some lines, whose IP configuration has one more attribute.
macro_rules! joining {
    ($lines:literal, $attribute:literal) => {
        concat!(
            $lines,
            "network_interface {
  name    = \"nic\"
  primary = true

  ip_configuration {
    name      = \"ip\"
    primary   = true
    subnet_id = data.azurerm_subnet.this.id

    ",
            $attribute,
            "\n  }\n}"
        )
    };
}

/// Five instances that take their ports from `azurerm_lb_nat_pool.ssh`.
pub(crate) const IN_NAT_POOL: &str = joining!(
    "instances = 5\n",
    "load_balancer_inbound_nat_rules_ids = [azurerm_lb_nat_pool.ssh.id]"
);

/// That pool, whose ports go from 50000 to the one given.
macro_rules! nat_pool {
    ($last:literal) => {
        concat!(
            r#"
            resource "azurerm_lb_nat_pool" "ssh" {
              name                           = "ssh"
              resource_group_name            = "example"
              loadbalancer_id                = data.azurerm_lb.this.id
              frontend_ip_configuration_name = "front"
              protocol                       = "Tcp"
              frontend_port_start            = 50000
              frontend_port_end              = "#,
            $last,
            r#"
              backend_port                   = 22
            }"#
        )
    };
}

pub(crate) use {balancer, in_ip, in_pool, joining, lb, nat_pool};

/// An internal load balancer in a template, with a probe and a rule, and its network.
const WHOLE: &str = r#"{ "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01",
    "name": "front", "location": "westeurope", "sku.name": "Standard", "dependsOn": ["net"],
    "properties": {
      "frontendIPConfigurations.0": { "name": "ip", "properties.subnet.id":
        "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 'app')]" },
      "probes.0": { "name": "web", "properties": { "protocol": "Tcp", "port": 80 } },
      "loadBalancingRules.0": { "name": "web", "properties": {
        "protocol": "Tcp", "frontendPort": 80, "backendPort": 80, "frontendIPConfiguration.id":
          "[resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', 'front', 'ip')]"
      } } } },
    { "type": "Microsoft.Network/virtualNetworks", "apiVersion": "2024-05-01", "name": "net",
      "location": "westeurope", "properties": { "addressSpace.addressPrefixes": ["10.0.0.0/16"],
        "subnets.0": { "name": "app", "properties.addressPrefix": "10.0.0.0/24" } } }"#;

pub(super) const BALANCER: ResourceType = ResourceType {
    kind: "microsoft.network/loadbalancers",
    arm: WHOLE,
    terraform: lb!("front", "Standard"),
};

/// For what the provider's schema checks itself.
pub(super) const BALANCING_RULE: ResourceType = ResourceType {
    kind: "microsoft.network/loadbalancers/loadbalancingrules",
    arm: WHOLE,
    terraform: "",
};

pub(crate) const PROBE: ResourceType = ResourceType {
    kind: "microsoft.network/loadbalancers/probes",
    arm: WHOLE,
    terraform: r#"resource "azurerm_lb_probe" "this" {
  name            = "web"
  loadbalancer_id = var.balancer_id
  port            = 80
}"#,
};
