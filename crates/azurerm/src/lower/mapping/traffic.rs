//! What filters and routes traffic: security groups, routes and application gateways.

use super::shared;
use crate::lower::row::Literal::{Number, Text};
use crate::lower::row::{Row, attribute, blocks, ids, including, same, within};

pub(super) const SECURITY_GROUP: &[Row] = &[
    including(shared::RESOURCE),
    blocks("security_rule", "properties.securityRules", SECURITY_RULE),
];

pub(super) const SECURITY_RULE: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("priority"),
            same("direction"),
            same("access"),
            same("protocol"),
            attribute("source_port_range", "sourcePortRange"),
            attribute("source_port_ranges", "sourcePortRanges"),
            attribute("destination_port_range", "destinationPortRange"),
            attribute("destination_port_ranges", "destinationPortRanges"),
            attribute("source_address_prefix", "sourceAddressPrefix"),
            attribute("source_address_prefixes", "sourceAddressPrefixes"),
            attribute("source_application_security_group_ids", "sourceApplicationSecurityGroups"),
            attribute("destination_address_prefix", "destinationAddressPrefix"),
            attribute("destination_address_prefixes", "destinationAddressPrefixes"),
            attribute(
                "destination_application_security_group_ids",
                "destinationApplicationSecurityGroups",
            ),
        ],
    ),
];

/// Terraform attaches these to a subnet with resources that Azure does not have.
pub(super) const ASSOCIATION: &[Row] = &[
    attribute("network_security_group_id", "properties.networkSecurityGroup.id"),
    attribute("nat_gateway_id", "properties.natGateway.id"),
    attribute("route_table_id", "properties.routeTable.id"),
];

/// Before azurerm 3.0, the addresses could be listed here.
pub(super) const NAT_GATEWAY: &[Row] = &[
    including(shared::RESOURCE),
    ids("public_ip_address_ids", "properties.publicIpAddresses"),
    ids("public_ip_prefix_ids", "properties.publicIpPrefixes"),
];

/// Gives a NAT gateway an address or a prefix. Azure has no such resource.
pub(super) const NAT_ADDRESS: &[Row] =
    &[attribute("public_ip_address_id", "properties.publicIPAddress.id")];

pub(super) const ROUTE_TABLE: &[Row] =
    &[including(shared::RESOURCE), blocks("route", "properties.routes", ROUTE)];

pub(super) const ROUTE: &[Row] = &[
    same("name"),
    attribute("address_prefix", "properties.addressPrefix"),
    attribute("next_hop_type", "properties.nextHopType"),
    attribute("next_hop_in_ip_address", "properties.nextHopIpAddress"),
];

pub(super) const OUTBOUND_RULE: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("protocol").or(Text("All")),
            attribute("backend_address_pool_id", "backendAddressPool.id"),
            attribute("allocated_outbound_ports", "allocatedOutboundPorts").or(Number(1024.0)),
            blocks("frontend_ip_configuration", "frontendIPConfigurations", &[same("name")]),
        ],
    ),
];

pub(super) const GATEWAY: &[Row] = &[
    including(shared::RESOURCE),
    blocks(
        "gateway_ip_configuration",
        "properties.gatewayIPConfigurations",
        &[same("name"), attribute("subnet_id", "properties.subnet.id")],
    ),
    blocks("backend_address_pool", "properties.backendAddressPools", &[same("name")]),
    blocks(
        "backend_http_settings",
        "properties.backendHttpSettingsCollection",
        &[same("name"), attribute("port", "properties.port")],
    ),
];
