//! The azurerm resource types that the model knows, and how each maps to ARM.

mod access;
mod autoscale;
mod companions;
mod flexible;
mod images;
mod legacy;
mod network;
mod shared;
mod stores;
mod traffic;
mod uniform;

use super::SCALE_SET;
use super::row::Row;

pub struct ResourceType {
    pub terraform: &'static str,
    /// In lower case.
    pub arm: &'static str,
    pub naming: Naming,
    /// Empty for a type that is known only so that a reference to it has a kind.
    pub rows: &'static [Row],
}

/// How the ID of a resource follows from its attributes.
#[derive(Clone, Copy)]
pub enum Naming {
    /// The names of its parents and its own, one for each level of the type.
    Names(&'static [&'static str]),
    /// Its `name`, below the ID in this attribute.
    Below(&'static str),
}

const NAME: Naming = Naming::Names(&["name"]);
const IN_VAULT: Naming = Naming::Below("key_vault_id");
const IN_SUBNET: Naming = Naming::Below("subnet_id");
const ASSOCIATION: &str = "microsoft.network/virtualnetworks/subnets/associations";
const NAT_ADDRESS: &str = "microsoft.network/natgateways/associations";
const IN_NAT_GATEWAY: Naming = Naming::Below("nat_gateway_id");
const IN_BALANCER: Naming = Naming::Below("loadbalancer_id");

const fn mapped(
    terraform: &'static str,
    arm: &'static str,
    naming: Naming,
    rows: &'static [Row],
) -> ResourceType {
    ResourceType { terraform, arm, naming, rows }
}

const fn named(terraform: &'static str, arm: &'static str) -> ResourceType {
    mapped(terraform, arm, NAME, &[])
}

#[rustfmt::skip]
pub(super) static TYPES: &[ResourceType] = &[
    mapped("azurerm_linux_virtual_machine_scale_set", SCALE_SET, NAME, uniform::LINUX),
    mapped("azurerm_windows_virtual_machine_scale_set", SCALE_SET, NAME, uniform::WINDOWS),
    mapped("azurerm_orchestrated_virtual_machine_scale_set", SCALE_SET, NAME, flexible::ROWS),
    mapped("azurerm_virtual_machine_scale_set", SCALE_SET, NAME, legacy::ROWS),
    mapped("azurerm_virtual_machine_scale_set_extension", "microsoft.compute/virtualmachinescalesets/extensions",
        Naming::Below("virtual_machine_scale_set_id"), shared::EXTENSION),
    mapped("azurerm_virtual_machine_extension", "microsoft.compute/virtualmachines/extensions",
        Naming::Below("virtual_machine_id"), shared::RESOURCE),

    mapped("azurerm_image", "microsoft.compute/images", NAME, images::MANAGED),
    mapped("azurerm_shared_image_gallery", "microsoft.compute/galleries", NAME, shared::RESOURCE),
    mapped("azurerm_shared_image", "microsoft.compute/galleries/images",
        Naming::Names(&["gallery_name", "name"]), images::DEFINITION),
    mapped("azurerm_shared_image_version", "microsoft.compute/galleries/images/versions",
        Naming::Names(&["gallery_name", "image_name", "name"]), images::VERSION),
    mapped("azurerm_marketplace_agreement", "microsoft.marketplaceordering/agreements",
        Naming::Names(&["offer"]), images::AGREEMENT),

    mapped("azurerm_lb", "microsoft.network/loadbalancers", NAME, network::BALANCER),
    mapped("azurerm_lb_probe", "microsoft.network/loadbalancers/probes", IN_BALANCER, network::PROBE),
    mapped("azurerm_lb_rule", "microsoft.network/loadbalancers/loadbalancingrules", IN_BALANCER, network::RULE),
    mapped("azurerm_lb_backend_address_pool", "microsoft.network/loadbalancers/backendaddresspools", IN_BALANCER, shared::RESOURCE),
    mapped("azurerm_lb_nat_pool", "microsoft.network/loadbalancers/inboundnatpools", IN_BALANCER, network::NAT_POOL),
    mapped("azurerm_lb_nat_rule", "microsoft.network/loadbalancers/inboundnatrules", IN_BALANCER, network::NAT_RULE),
    mapped("azurerm_lb_outbound_rule", "microsoft.network/loadbalancers/outboundrules", IN_BALANCER, traffic::OUTBOUND_RULE),
    mapped("azurerm_public_ip", "microsoft.network/publicipaddresses", NAME, network::PUBLIC_ADDRESS),
    mapped("azurerm_subnet", "microsoft.network/virtualnetworks/subnets",
        Naming::Names(&["virtual_network_name", "name"]), network::SUBNET),
    mapped("azurerm_virtual_network", "microsoft.network/virtualnetworks", NAME, network::NETWORK),
    mapped("azurerm_subnet_nat_gateway_association", ASSOCIATION, IN_SUBNET, traffic::ASSOCIATION),
    mapped("azurerm_subnet_network_security_group_association", ASSOCIATION, IN_SUBNET, traffic::ASSOCIATION),
    mapped("azurerm_subnet_route_table_association", ASSOCIATION, IN_SUBNET, traffic::ASSOCIATION),
    mapped("azurerm_network_security_group", "microsoft.network/networksecuritygroups", NAME, traffic::SECURITY_GROUP),
    mapped("azurerm_network_security_rule", "microsoft.network/networksecuritygroups/securityrules",
        Naming::Names(&["network_security_group_name", "name"]), traffic::SECURITY_RULE),
    mapped("azurerm_route_table", "microsoft.network/routetables", NAME, traffic::ROUTE_TABLE),
    mapped("azurerm_route", "microsoft.network/routetables/routes",
        Naming::Names(&["route_table_name", "name"]), traffic::ROUTE),
    mapped("azurerm_nat_gateway", "microsoft.network/natgateways", NAME, traffic::NAT_GATEWAY),
    mapped("azurerm_nat_gateway_public_ip_association", NAT_ADDRESS, IN_NAT_GATEWAY, traffic::NAT_ADDRESS),
    mapped("azurerm_nat_gateway_public_ip_prefix_association", NAT_ADDRESS, IN_NAT_GATEWAY, traffic::NAT_ADDRESS),
    mapped("azurerm_application_gateway", "microsoft.network/applicationgateways", NAME, traffic::GATEWAY),

    mapped("azurerm_monitor_autoscale_setting", "microsoft.insights/autoscalesettings", NAME, autoscale::ROWS),
    mapped("azurerm_key_vault", "microsoft.keyvault/vaults", NAME, stores::VAULT),
    mapped("azurerm_key_vault_key", "microsoft.keyvault/vaults/keys", IN_VAULT, access::KEY),
    mapped("azurerm_key_vault_access_policy", "microsoft.keyvault/vaults/accesspolicies", IN_VAULT, access::POLICY),
    mapped("azurerm_role_assignment", "microsoft.authorization/roleassignments", NAME, access::ROLE_ASSIGNMENT),
    mapped("azurerm_disk_encryption_set", "microsoft.compute/diskencryptionsets", NAME, access::ENCRYPTION_SET),
    mapped("azurerm_user_assigned_identity", "microsoft.managedidentity/userassignedidentities", NAME, shared::RESOURCE),
    mapped("azurerm_storage_account", "microsoft.storage/storageaccounts", NAME, stores::ACCOUNT),

    mapped("azurerm_storage_container", "microsoft.storage/storageaccounts/blobservices/containers", Naming::Below("storage_account_id"), stores::CONTAINER),
    mapped("azurerm_storage_blob", "microsoft.storage/storageaccounts/blobservices/containers/blobs", Naming::Below("storage_container_id"), stores::BLOB),
    mapped("azurerm_linux_virtual_machine", "microsoft.compute/virtualmachines", NAME, companions::MACHINE),
    mapped("azurerm_windows_virtual_machine", "microsoft.compute/virtualmachines", NAME, companions::MACHINE),
    mapped("azurerm_virtual_machine_scale_set_standby_pool", "microsoft.standbypool/standbyvirtualmachinepools", NAME, companions::STANDBY_POOL),
    mapped("azurerm_capacity_reservation_group", "microsoft.compute/capacityreservationgroups", NAME, companions::RESERVATION_GROUP),
    mapped("azurerm_capacity_reservation", "microsoft.compute/capacityreservationgroups/capacityreservations",
        Naming::Below("capacity_reservation_group_id"), companions::RESERVATION),
    mapped("azurerm_dedicated_host_group", "microsoft.compute/hostgroups", NAME, companions::HOST_GROUP),
    mapped("azurerm_proximity_placement_group", "microsoft.compute/proximityplacementgroups", NAME, companions::PROXIMITY_GROUP),
    mapped("azurerm_public_ip_prefix", "microsoft.network/publicipprefixes", NAME, companions::ADDRESS_PREFIX),
    mapped("azurerm_gallery_application", "microsoft.compute/galleries/applications",
        Naming::Below("gallery_id"), companions::APPLICATION),
    mapped("azurerm_gallery_application_version", "microsoft.compute/galleries/applications/versions",
        Naming::Below("gallery_application_id"), companions::APPLICATION_VERSION),
    mapped("azurerm_maintenance_configuration", "microsoft.maintenance/maintenanceconfigurations", NAME, companions::MAINTENANCE),
    mapped("azurerm_maintenance_assignment_virtual_machine_scale_set", "microsoft.maintenance/configurationassignments", NAME, companions::MAINTENANCE_ASSIGNMENT),
    mapped("azuredevops_elastic_pool", "azuredevops/elasticpools", NAME, companions::AGENT_POOL),

    mapped("azurerm_application_security_group", "microsoft.network/applicationsecuritygroups", NAME, shared::RESOURCE),
    named("azurerm_managed_disk", "microsoft.compute/disks"),
    named("azurerm_network_interface", "microsoft.network/networkinterfaces"),
    named("azurerm_snapshot", "microsoft.compute/snapshots"),
    named("azurerm_virtual_machine", "microsoft.compute/virtualmachines"),
];

pub fn resource_type(terraform: &str) -> Option<&'static ResourceType> {
    TYPES.iter().find(|known| known.terraform == terraform)
}

/// Whether the model has a use for Terraform resources of this type.
pub fn is_wanted_terraform(kind: &str) -> bool {
    ["", "azapi_resource", "azurerm_resource_group_template_deployment"].contains(&kind)
        || resource_type(kind).is_some_and(|known| !known.rows.is_empty())
}

/// Whether Terraform resources of this type are checked only for the scale sets around them.
pub fn is_companion(kind: &str) -> bool {
    let words = ["scale_set", "autoscale", "template_deployment"];
    kind.starts_with("azurerm_") && !words.iter().any(|word| kind.contains(word))
}

/// Whether the model has a use for ARM resources of this type, given in lower case.
pub fn is_wanted_arm(kind: &str) -> bool {
    kind.is_empty() || TYPES.iter().any(|known| known.arm == kind && !known.rows.is_empty())
}
