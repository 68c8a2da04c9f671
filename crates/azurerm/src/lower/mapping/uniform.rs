//! The Linux and Windows resources.

use vmsslint_source::{Marks, Unknown, Value};

use super::shared;
use crate::lower::azurerm::first_block;
use crate::lower::row::Conversion::{Listed, Negated};
use crate::lower::row::Literal::{Flag, Number, Text};
use crate::lower::row::{
    Row, attribute, block, blocks, computed, constant, including, same, within,
};

pub(super) const LINUX: &[Row] = &[
    including(COMMON),
    within(
        "properties.virtualMachineProfile",
        &[within("osProfile", shared::LINUX_OS), constant(OS_TYPE, Text("Linux"))],
    ),
];

pub(super) const WINDOWS: &[Row] = &[
    including(COMMON),
    within(
        "properties.virtualMachineProfile",
        &[within("osProfile", shared::WINDOWS_OS), constant(OS_TYPE, Text("Windows"))],
    ),
];

const OS_TYPE: &str = "storageProfile.osDisk.osType";

const COMMON: &[Row] = &[
    including(shared::SCALE_SET),
    including(shared::PLAN_AND_IDENTITY),
    attribute("sku", "sku.name"),
    attribute("instances", "sku.capacity").or(Number(0.0)),
    attribute("edge_zone", "extendedLocation.name"),
    within("properties", PROPERTIES),
];

const PROPERTIES: &[Row] = &[
    including(shared::PROPERTIES),
    constant("orchestrationMode", Text("Uniform")),
    block(
        "automatic_os_upgrade_policy",
        "upgradePolicy.automaticOSUpgradePolicy",
        &[
            attribute("automatic_os_upgrade_enabled", "enableAutomaticOSUpgrade")
                .alias("enable_automatic_os_upgrade"),
            attribute("disable_automatic_rollback", "disableAutomaticRollback"),
            attribute("automatic_rollback_enabled", "disableAutomaticRollback").converted(Negated),
        ],
    ),
    same("overprovision").or(Flag(true)),
    attribute("single_placement_group", "singlePlacementGroup").or(Flag(true)),
    attribute(
        "do_not_run_extensions_on_overprovisioned_machines",
        "doNotRunExtensionsOnOverprovisionedVMs",
    ),
    attribute("host_group_id", "hostGroup.id"),
    block(
        "scale_in",
        "scaleInPolicy",
        &[
            attribute("rule", "rules").converted(Listed).or(Text("Default")),
            attribute("force_deletion_enabled", "forceDeletion"),
        ],
    ),
    attribute("scale_in_policy", "scaleInPolicy.rules").converted(Listed),
    block(
        "spot_restore",
        "spotRestorePolicy",
        &[same("enabled"), attribute("timeout", "restoreTimeout").or(Text("PT1H"))],
    ),
    attribute(
        "resilient_vm_creation_enabled",
        "resiliencyPolicy.resilientVMCreationPolicy.enabled",
    ),
    attribute(
        "resilient_vm_deletion_enabled",
        "resiliencyPolicy.resilientVMDeletionPolicy.enabled",
    ),
    within("virtualMachineProfile", PROFILE),
];

const PROFILE: &[Row] = &[
    including(shared::PROFILE),
    attribute("custom_data", "osProfile.customData"),
    within("osProfile", shared::EXTENSION_OPERATIONS),
    attribute("user_data", "userData"),
    attribute("health_probe_id", "networkProfile.healthProbe.id"),
    blocks("extension", "extensionProfile.extensions", shared::EXTENSION),
    attribute("secure_boot_enabled", "securityProfile.uefiSettings.secureBootEnabled"),
    attribute("vtpm_enabled", "securityProfile.uefiSettings.vTpmEnabled"),
    computed("secure_boot_enabled", "securityProfile.securityType", security_type),
    blocks("gallery_application", "applicationProfile.galleryApplications", APPLICATION),
    blocks("gallery_applications", "applicationProfile.galleryApplications", APPLICATION),
];

const APPLICATION: &[Row] = &[
    attribute("version_id", "packageReferenceId").alias("package_reference_id"),
    attribute("configuration_blob_uri", "configurationReference")
        .alias("configuration_reference_blob_uri"),
    same("order"),
    attribute("tag", "tags"),
];

/// A disk encryption type makes the instances confidential; else either UEFI flag makes them
/// Trusted Launch.
fn security_type(body: &Value) -> Option<Value> {
    let disk = body.get("os_disk").map(first_block);
    let encryption = disk.and_then(|disk| disk.get("security_encryption_type"));
    let causes = [
        (encryption, "ConfidentialVM"),
        (body.get("secure_boot_enabled"), "TrustedLaunch"),
        (body.get("vtpm_enabled"), "TrustedLaunch"),
    ];
    let mut marks = Marks::NONE;
    for (cause, security_type) in causes.into_iter().filter_map(|(cause, t)| Some((cause?, t))) {
        marks |= cause.marks;
        let is_off = cause.is_null()
            || cause.as_bool() == Some(false)
            || matches!(cause.as_str(), Some("" | "false"));
        let data = match cause.as_unknown() {
            Some(_) => Value::from(Unknown::derived("securityType", [cause])).data,
            None if is_off => continue,
            None => Value::from(security_type).data,
        };
        return Some(Value { data, marks, ..cause.clone() });
    }
    marks.defaulted.then(|| Value::NULL.marked(marks))
}
