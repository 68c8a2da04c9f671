//! Rows that several resource types have in common.

use vmsslint_source::{Part, Value};

use crate::lower::row::Conversion::{Json, When, With};
use crate::lower::row::Literal::{Flag, Number, Root, Text};
use crate::lower::row::{Row, attribute, block, blocks, constant, ids, including, same, within};
use crate::provider::v;

pub(super) const RESOURCE: &[Row] = &[same("name"), same("location"), same("tags")];

/// What every scale set resource has.
pub(super) const SCALE_SET: &[Row] = &[
    including(RESOURCE),
    same("zones"),
    attribute("proximity_placement_group_id", "properties.proximityPlacementGroup.id"),
];

pub(super) const IDENTITY: Row = block(
    "identity",
    "identity",
    &[same("type"), attribute("identity_ids", "userAssignedIdentities")],
);

/// What goes with a VM profile, though it stands outside it.
pub(super) const PLAN_AND_IDENTITY: &[Row] =
    &[block("plan", "plan", &[same("name"), same("publisher"), same("product")]), IDENTITY];

/// The `properties` of the Linux, Windows and orchestrated resources.
pub(super) const PROPERTIES: &[Row] = &[
    attribute("upgrade_mode", "upgradePolicy.mode").or(Text("Manual")),
    block("rolling_upgrade_policy", "upgradePolicy.rollingUpgradePolicy", ROLLING_POLICY),
    block(
        "automatic_instance_repair",
        "automaticRepairsPolicy",
        &[
            same("enabled"),
            attribute("grace_period", "gracePeriod"),
            attribute("action", "repairAction"),
        ],
    ),
    attribute("zone_balance", "zoneBalance"),
    attribute("platform_fault_domain_count", "platformFaultDomainCount"),
    block(
        "additional_capabilities",
        "additionalCapabilities",
        &[attribute("ultra_ssd_enabled", "ultraSSDEnabled")],
    ),
];

const ROLLING_POLICY: &[Row] = &[
    attribute("max_batch_instance_percent", "maxBatchInstancePercent"),
    attribute("max_unhealthy_instance_percent", "maxUnhealthyInstancePercent"),
    attribute("max_unhealthy_upgraded_instance_percent", "maxUnhealthyUpgradedInstancePercent"),
    attribute("pause_time_between_batches", "pauseTimeBetweenBatches"),
    attribute("cross_zone_upgrades_enabled", "enableCrossZoneUpgrade"),
    attribute("prioritize_unhealthy_instances_enabled", "prioritizeUnhealthyInstances"),
    attribute("maximum_surge_instances_enabled", "maxSurge"),
];

/// The VM profile of the Linux, Windows and orchestrated resources.
pub(super) const PROFILE: &[Row] = &[
    same("priority").or(Text("Regular")),
    attribute("eviction_policy", "evictionPolicy"),
    attribute("max_bid_price", "billingProfile.maxPrice"),
    attribute("license_type", "licenseType"),
    attribute("capacity_reservation_group_id", "capacityReservation.capacityReservationGroup.id"),
    attribute("encryption_at_host_enabled", "securityProfile.encryptionAtHost"),
    within("storageProfile", STORAGE),
    blocks("network_interface", "networkProfile.networkInterfaceConfigurations", INTERFACE),
    attribute("extensions_time_budget", "extensionProfile.extensionsTimeBudget"),
    block(
        "boot_diagnostics",
        "diagnosticsProfile.bootDiagnostics",
        &[constant("enabled", Flag(true)), attribute("storage_account_uri", "storageUri")],
    ),
    block("termination_notification", TERMINATION, TERMINATION_ROWS),
    block("terminate_notification", TERMINATION, TERMINATION_ROWS),
];

const TERMINATION: &str = "scheduledEventsProfile.terminateNotificationProfile";
const TERMINATION_ROWS: &[Row] =
    &[attribute("enabled", "enable"), attribute("timeout", "notBeforeTimeout").or(Text("PT5M"))];

pub(super) const PLATFORM_IMAGE: &[Row] =
    &[same("publisher"), same("offer"), same("sku"), same("version")];

const STORAGE: &[Row] = &[
    block("source_image_reference", "imageReference", PLATFORM_IMAGE),
    attribute("source_image_id", "imageReference.id").converted(When(|id| {
        !starts_with(id, "/communityGalleries/") && !starts_with(id, "/sharedGalleries/")
    })),
    attribute("source_image_id", "imageReference.communityGalleryImageId")
        .converted(When(|id| starts_with(id, "/communityGalleries/"))),
    attribute("source_image_id", "imageReference.sharedGalleryImageId")
        .converted(When(|id| starts_with(id, "/sharedGalleries/"))),
    block("os_disk", "osDisk", OS_DISK),
    blocks("data_disk", "dataDisks", DATA_DISK),
];

fn starts_with(id: &Value, prefix: &str) -> bool {
    let start = id.symbolic().unwrap_or_default();
    start.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

const DISK: &[Row] = &[
    same("caching"),
    attribute("disk_size_gb", "diskSizeGB"),
    attribute("write_accelerator_enabled", "writeAcceleratorEnabled"),
    attribute("storage_account_type", "managedDisk.storageAccountType"),
    attribute("disk_encryption_set_id", "managedDisk.diskEncryptionSet.id"),
];

const OS_DISK: &[Row] = &[
    including(DISK),
    constant("createOption", Text("FromImage")),
    block(
        "diff_disk_settings",
        "diffDiskSettings",
        &[same("option"), same("placement").or_since(v(3, 14, 0), Text("CacheDisk"))],
    ),
    attribute("security_encryption_type", "managedDisk.securityProfile.securityEncryptionType"),
    attribute(
        "secure_vm_disk_encryption_set_id",
        "managedDisk.securityProfile.diskEncryptionSet.id",
    ),
];

const DATA_DISK: &[Row] = &[
    including(DISK),
    same("name"),
    same("lun").or(Number(0.0)),
    attribute("create_option", "createOption").or(Text("Empty")),
    attribute("disk_iops_read_write", "diskIOPSReadWrite").alias("ultra_ssd_disk_iops_read_write"),
    attribute("disk_mbps_read_write", "diskMBpsReadWrite").alias("ultra_ssd_disk_mbps_read_write"),
];

const INTERFACE: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("primary").or(Flag(false)),
            attribute("accelerated_networking_enabled", "enableAcceleratedNetworking")
                .alias("enable_accelerated_networking"),
            attribute("ip_forwarding_enabled", "enableIPForwarding").alias("enable_ip_forwarding"),
            attribute("dns_servers", "dnsSettings.dnsServers"),
            attribute("network_security_group_id", "networkSecurityGroup.id"),
            attribute("auxiliary_mode", "auxiliaryMode"),
            attribute("auxiliary_sku", "auxiliarySku"),
            blocks("ip_configuration", "ipConfigurations", IP_CONFIGURATION),
        ],
    ),
];

const IP_CONFIGURATION: &[Row] = &[
    including(IP_LINKS),
    attribute("version", "properties.privateIPAddressVersion").or(Text("IPv4")),
    block("public_ip_address", "properties.publicIPAddressConfiguration", PUBLIC_IP),
];

/// What an IP configuration has in every scale set resource.
pub(super) const IP_LINKS: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("primary").or(Flag(false)),
            attribute("subnet_id", "subnet.id"),
            ids("load_balancer_backend_address_pool_ids", "loadBalancerBackendAddressPools"),
            ids("load_balancer_inbound_nat_rules_ids", "loadBalancerInboundNatPools"),
            ids(
                "application_gateway_backend_address_pool_ids",
                "applicationGatewayBackendAddressPools",
            ),
            ids("application_security_group_ids", "applicationSecurityGroups"),
        ],
    ),
];

const PUBLIC_IP: &[Row] = &[
    same("name"),
    attribute("sku_name", "sku.name").converted(With(|sku| {
        sku.as_str().and_then(|sku| sku.split('_').next()).map_or_else(|| sku.clone(), Value::from)
    })),
    within(
        "properties",
        &[
            attribute("idle_timeout_in_minutes", "idleTimeoutInMinutes"),
            attribute("domain_name_label", "dnsSettings.domainNameLabel"),
            attribute("public_ip_prefix_id", "publicIPPrefix.id"),
            attribute("version", "publicIPAddressVersion").or(Text("IPv4")),
            blocks("ip_tag", "ipTags", &[same("tag"), attribute("type", "ipTagType")]),
        ],
    ),
];

/// What an extension has in every resource.
pub(super) const HANDLER: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("publisher"),
            same("type"),
            attribute("type_handler_version", "typeHandlerVersion"),
            same("settings").converted(Json),
            attribute("protected_settings", "protectedSettings").converted(Json),
            attribute("failure_suppression_enabled", "suppressFailures"),
            block(
                "protected_settings_from_key_vault",
                "protectedSettingsFromKeyVault",
                &[
                    attribute("secret_url", "secretUrl"),
                    attribute("source_vault_id", "sourceVault.id"),
                ],
            ),
        ],
    ),
];

/// An extension of the Linux and Windows resources, or on its own.
pub(super) const EXTENSION: &[Row] = &[
    including(HANDLER),
    within(
        "properties",
        &[
            attribute("auto_upgrade_minor_version", "autoUpgradeMinorVersion").or(Flag(true)),
            attribute("automatic_upgrade_enabled", "enableAutomaticUpgrade"),
            attribute("force_update_tag", "forceUpdateTag"),
            attribute("provision_after_extensions", "provisionAfterExtensions"),
        ],
    ),
];

/// The part of `osProfile` that both operating systems have.
const ACCOUNT: &[Row] = &[
    attribute("admin_username", "adminUsername"),
    attribute("admin_password", "adminPassword"),
    attribute("computer_name_prefix", "computerNamePrefix").or(Root("name")),
    blocks(
        "secret",
        "secrets",
        &[
            attribute("key_vault_id", "sourceVault.id"),
            blocks(
                "certificate",
                "vaultCertificates",
                &[attribute("url", "certificateUrl"), attribute("store", "certificateStore")],
            ),
        ],
    ),
];

pub(super) const LINUX_OS: &[Row] = &[
    including(ACCOUNT),
    within(
        "linuxConfiguration",
        &[
            attribute("disable_password_authentication", "disablePasswordAuthentication")
                .or(Flag(true)),
            attribute("provision_vm_agent", "provisionVMAgent").or(Flag(true)),
            blocks(
                "admin_ssh_key",
                "ssh.publicKeys",
                &[
                    attribute("username", "path").converted(With(key_path)),
                    attribute("public_key", "keyData"),
                ],
            ),
        ],
    ),
];

fn key_path(user: &Value) -> Value {
    let Some(parts) = user.parts() else { return user.clone() };
    let known = |text: &str| [Part::Known(text.into())];
    Value::joined(known("/home/").into_iter().chain(parts).chain(known("/.ssh/authorized_keys")))
}

pub(super) const WINRM_LISTENER: &[Row] =
    &[same("protocol"), attribute("certificate_url", "certificateUrl")];

pub(super) const WINDOWS_OS: &[Row] = &[
    including(ACCOUNT),
    within(
        "windowsConfiguration",
        &[
            attribute("provision_vm_agent", "provisionVMAgent").or(Flag(true)),
            attribute("automatic_updates_enabled", "enableAutomaticUpdates")
                .alias("enable_automatic_updates")
                .or(Flag(true)),
            attribute("timezone", "timeZone"),
            blocks("winrm_listener", "winRM.listeners", WINRM_LISTENER),
            blocks(
                "additional_unattend_content",
                "additionalUnattendContent",
                &[
                    constant("passName", Text("OobeSystem")),
                    constant("componentName", Text("Microsoft-Windows-Shell-Setup")),
                    attribute("setting", "settingName"),
                    same("content"),
                ],
            ),
        ],
    ),
];

pub(super) const EXTENSION_OPERATIONS: &[Row] =
    &[attribute("extension_operations_enabled", "allowExtensionOperations")
        .or_since(v(4, 0, 0), Flag(true))];
