//! Load balancers with their parts, public addresses, and subnets.

use super::shared;
use crate::lower::row::Conversion::Objects;
use crate::lower::row::Literal::Text;
use crate::lower::row::{Row, attribute, blocks, including, same, within};
use crate::provider::v;

pub(super) const BALANCER: &[Row] = &[
    including(shared::RESOURCE),
    attribute("sku", "sku.name").or_since(v(4, 0, 0), Text("Standard")),
    blocks(
        "frontend_ip_configuration",
        "properties.frontendIPConfigurations",
        &[
            same("name"),
            attribute("subnet_id", "properties.subnet.id"),
            attribute("private_ip_address", "properties.privateIPAddress"),
            same("zones"),
            attribute("private_ip_address_allocation", "properties.privateIPAllocationMethod"),
            attribute("public_ip_address_id", "properties.publicIPAddress.id"),
            attribute("public_ip_prefix_id", "properties.publicIPPrefix.id"),
        ],
    ),
];

pub(super) const PUBLIC_ADDRESS: &[Row] = &[
    including(shared::RESOURCE),
    attribute("sku", "sku.name").or_since(v(4, 0, 0), Text("Standard")),
    attribute("allocation_method", "properties.publicIPAllocationMethod"),
];

pub(super) const PROBE: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[same("protocol").or(Text("Tcp")), same("port"), attribute("request_path", "requestPath")],
    ),
];

pub(super) const RULE: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("protocol"),
            attribute("frontend_port", "frontendPort"),
            attribute("backend_port", "backendPort"),
            attribute("floating_ip_enabled", "enableFloatingIP").alias("enable_floating_ip"),
            attribute("disable_outbound_snat", "disableOutboundSnat"),
            attribute("frontend_ip_configuration_name", "frontendIPConfiguration.name"),
            attribute("probe_id", "probe.id"),
            attribute("backend_address_pool_id", "backendAddressPool.id"),
            attribute("backend_address_pool_ids", "backendAddressPools").converted(Objects("id")),
        ],
    ),
];

pub(super) const NAT_POOL: &[Row] = &[
    same("name"),
    attribute("frontend_port_start", "properties.frontendPortRangeStart"),
    attribute("frontend_port_end", "properties.frontendPortRangeEnd"),
    attribute("protocol", "properties.protocol"),
    attribute("frontend_ip_configuration_name", "properties.frontendIPConfiguration.name"),
];

pub(super) const NAT_RULE: &[Row] = &[
    including(NAT_POOL),
    attribute("frontend_port", "properties.frontendPort"),
    attribute("backend_address_pool_id", "properties.backendAddressPool.id"),
];

/// What a subnet has both by itself and inside its network.
const ADDRESSES: &[Row] = &[
    same("name"),
    attribute("address_prefix", "properties.addressPrefix"),
    attribute("address_prefixes", "properties.addressPrefixes"),
    attribute("default_outbound_access_enabled", "properties.defaultOutboundAccess"),
];

pub(super) const SUBNET: &[Row] = &[
    including(ADDRESSES),
    attribute("network_security_group_id", "properties.networkSecurityGroup.id"),
    attribute("route_table_id", "properties.routeTable.id"),
    attribute("service_endpoints", "properties.serviceEndpoints").alias("service_endpoint"),
    blocks("delegation", "properties.delegations", &[same("name")]),
];

pub(super) const NETWORK: &[Row] = &[
    including(shared::RESOURCE),
    attribute("address_space", "properties.addressSpace.addressPrefixes"),
    blocks(
        "subnet",
        "properties.subnets",
        &[
            including(ADDRESSES),
            attribute("security_group", "properties.networkSecurityGroup.id"),
            attribute("route_table_id", "properties.routeTable.id"),
        ],
    ),
];
