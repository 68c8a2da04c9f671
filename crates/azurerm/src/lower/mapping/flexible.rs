//! The orchestrated resource.

use super::shared;
use crate::lower::row::Conversion::Objects;
use crate::lower::row::Literal::{Flag, Text};
use crate::lower::row::{
    Row, attribute, block, blocks, constant, including, only_with, same, within,
};

pub(super) const ROWS: &[Row] = &[
    including(shared::SCALE_SET),
    within("properties", PROPERTIES),
    // Without a size the provider sends no VM profile, and drops all of this without a word.
    only_with(
        "sku_name",
        "",
        &[
            including(shared::PLAN_AND_IDENTITY),
            attribute("instances", "sku.capacity"),
            within("properties.virtualMachineProfile", PROFILE),
        ],
    ),
    attribute("sku_name", "sku.name"),
];

const PROPERTIES: &[Row] = &[
    including(shared::PROPERTIES),
    constant("orchestrationMode", Text("Flexible")),
    attribute("single_placement_group", "singlePlacementGroup"),
    block(
        "sku_profile",
        "skuProfile",
        &[
            attribute("allocation_strategy", "allocationStrategy"),
            blocks("virtual_machine_size", "vmSizes", &[same("name"), same("rank")]),
            attribute("vm_sizes", "vmSizes").converted(Objects("name")),
        ],
    ),
    block(
        "priority_mix",
        "priorityMixPolicy",
        &[
            attribute("base_regular_count", "baseRegularPriorityCount"),
            attribute("regular_percentage_above_base", "regularPriorityPercentageAboveBase"),
        ],
    ),
];

const PROFILE: &[Row] = &[
    including(shared::PROFILE),
    block("os_profile", "osProfile", OS_PROFILE),
    only_with("os_profile", "osProfile", shared::EXTENSION_OPERATIONS),
    attribute("user_data_base64", "userData"),
    attribute("network_api_version", "networkProfile.networkApiVersion").or(Text("2020-11-01")),
    blocks("extension", "extensionProfile.extensions", EXTENSION),
];

const OS_PROFILE: &[Row] = &[
    attribute("custom_data", "customData"),
    block(
        "linux_configuration",
        "",
        &[including(shared::LINUX_OS), within("linuxConfiguration.patchSettings", PATCHING)],
    ),
    block(
        "windows_configuration",
        "",
        &[including(shared::WINDOWS_OS), within("windowsConfiguration.patchSettings", PATCHING)],
    ),
];

const PATCHING: &[Row] = &[
    attribute("patch_mode", "patchMode"),
    attribute("patch_assessment_mode", "assessmentMode"),
    attribute("hotpatching_enabled", "enableHotpatching"),
];

const EXTENSION: &[Row] = &[
    including(shared::HANDLER),
    within(
        "properties",
        &[
            attribute("auto_upgrade_minor_version_enabled", "autoUpgradeMinorVersion")
                .or(Flag(true)),
            attribute("force_extension_execution_on_change", "forceUpdateTag"),
            attribute("extensions_to_provision_after_vm_creation", "provisionAfterExtensions"),
        ],
    ),
];
