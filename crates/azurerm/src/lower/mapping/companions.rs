//! Resources that place a scale set, join it or feed it.

use super::shared;
use crate::lower::row::Conversion::Listed;
use crate::lower::row::Literal::{Flag, Number, Text};
use crate::lower::row::{Row, attribute, block, blocks, including, same};

const ZONE: Row = attribute("zone", "zones").converted(Listed);

pub(super) const MACHINE: &[Row] = &[
    including(shared::RESOURCE),
    ZONE,
    attribute("virtual_machine_scale_set_id", "properties.virtualMachineScaleSet.id"),
    attribute("platform_fault_domain", "properties.platformFaultDomain"),
    attribute("size", "properties.hardwareProfile.vmSize"),
];

pub(super) const STANDBY_POOL: &[Row] = &[
    including(shared::RESOURCE),
    attribute(
        "attached_virtual_machine_scale_set_id",
        "properties.attachedVirtualMachineScaleSetId",
    ),
    attribute("virtual_machine_state", "properties.virtualMachineState"),
    block(
        "elasticity_profile",
        "properties.elasticityProfile",
        &[
            attribute("min_ready_capacity", "minReadyCapacity"),
            attribute("max_ready_capacity", "maxReadyCapacity"),
        ],
    ),
];

pub(super) const RESERVATION_GROUP: &[Row] = &[including(shared::RESOURCE), same("zones")];

pub(super) const RESERVATION: &[Row] =
    &[same("name"), ZONE, block("sku", "sku", &[same("name"), same("capacity")])];

pub(super) const HOST_GROUP: &[Row] = &[
    including(shared::RESOURCE),
    ZONE,
    // Before azurerm 3.0.
    same("zones"),
    attribute("platform_fault_domain_count", "properties.platformFaultDomainCount"),
    attribute("automatic_placement_enabled", "properties.supportAutomaticPlacement")
        .or(Flag(false)),
];

pub(super) const PROXIMITY_GROUP: &[Row] = &[including(shared::RESOURCE), ZONE];

pub(super) const ADDRESS_PREFIX: &[Row] = &[
    including(shared::RESOURCE),
    attribute("prefix_length", "properties.prefixLength").or(Number(28.0)),
    attribute("ip_version", "properties.publicIPAddressVersion").or(Text("IPv4")),
];

pub(super) const APPLICATION: &[Row] =
    &[including(shared::RESOURCE), attribute("supported_os_type", "properties.supportedOSType")];

pub(super) const APPLICATION_VERSION: &[Row] = &[
    including(shared::RESOURCE),
    blocks(
        "target_region",
        "properties.publishingProfile.targetRegions",
        &[same("name"), attribute("regional_replica_count", "regionalReplicaCount")],
    ),
    block("manage_action", "properties.publishingProfile.manageActions", &[same("install")]),
    attribute("package_file", "properties.publishingProfile.settings.packageFileName"),
    attribute("config_file", "properties.publishingProfile.settings.configFileName"),
];

pub(super) const MAINTENANCE: &[Row] = &[
    including(shared::RESOURCE),
    attribute("scope", "properties.maintenanceScope"),
    block(
        "window",
        "properties.maintenanceWindow",
        &[same("duration"), attribute("recur_every", "recurEvery")],
    ),
];

pub(super) const MAINTENANCE_ASSIGNMENT: &[Row] = &[
    attribute("maintenance_configuration_id", "properties.maintenanceConfigurationId"),
    attribute("virtual_machine_scale_set_id", "properties.resourceId"),
];

/// A pool of Azure Pipelines agents. It is no Azure resource, so these paths are the model's own.
pub(super) const AGENT_POOL: &[Row] = &[
    same("name"),
    attribute("azure_resource_id", "properties.scaleSetId"),
    attribute("desired_idle", "properties.desiredIdle"),
    attribute("max_capacity", "properties.maxCapacity"),
];
