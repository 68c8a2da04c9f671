//! `azurerm_virtual_machine_scale_set`.

use super::shared;
use crate::lower::row::Conversion::Base64;
use crate::lower::row::Literal::{Flag, Number, Text};
use crate::lower::row::{Row, attribute, block, blocks, constant, including, same, within};
use crate::provider::v;

pub(super) const ROWS: &[Row] = &[
    including(shared::SCALE_SET),
    including(shared::PLAN_AND_IDENTITY),
    block("sku", "sku", &[same("name"), same("tier"), same("capacity")]),
    within("properties", PROPERTIES),
];

const PROPERTIES: &[Row] = &[
    constant("orchestrationMode", Text("Uniform")),
    same("overprovision").or_since(v(1, 7, 0), Flag(true)),
    attribute("single_placement_group", "singlePlacementGroup").or(Flag(true)),
    within(
        "upgradePolicy",
        &[
            attribute("upgrade_policy_mode", "mode"),
            attribute("automatic_os_upgrade", "automaticOSUpgradePolicy.enableAutomaticOSUpgrade"),
            block("rolling_upgrade_policy", "rollingUpgradePolicy", ROLLING_POLICY),
        ],
    ),
    within("virtualMachineProfile", PROFILE),
];

const ROLLING_POLICY: &[Row] = &[
    attribute("max_batch_instance_percent", "maxBatchInstancePercent").or(Number(20.0)),
    attribute("max_unhealthy_instance_percent", "maxUnhealthyInstancePercent").or(Number(20.0)),
    attribute("max_unhealthy_upgraded_instance_percent", "maxUnhealthyUpgradedInstancePercent")
        .or(Number(20.0)),
    attribute("pause_time_between_batches", "pauseTimeBetweenBatches").or(Text("PT0S")),
];

const PROFILE: &[Row] = &[
    same("priority"),
    attribute("eviction_policy", "evictionPolicy"),
    attribute("license_type", "licenseType"),
    block(
        "os_profile",
        "osProfile",
        &[
            attribute("computer_name_prefix", "computerNamePrefix"),
            attribute("admin_username", "adminUsername"),
            attribute("admin_password", "adminPassword"),
            attribute("custom_data", "customData").converted(Base64),
        ],
    ),
    block("os_profile_linux_config", "osProfile.linuxConfiguration", LINUX),
    block("os_profile_windows_config", "osProfile.windowsConfiguration", WINDOWS),
    blocks("os_profile_secrets", "osProfile.secrets", SECRET),
    within("storageProfile", STORAGE),
    attribute("health_probe_id", "networkProfile.healthProbe.id"),
    blocks("network_profile", "networkProfile.networkInterfaceConfigurations", INTERFACE),
    blocks(
        "extension",
        "extensionProfile.extensions",
        &[
            including(shared::HANDLER),
            attribute("auto_upgrade_minor_version", "properties.autoUpgradeMinorVersion")
                .or(Flag(false)),
            attribute("provision_after_extensions", "properties.provisionAfterExtensions"),
        ],
    ),
    block(
        "boot_diagnostics",
        "diagnosticsProfile.bootDiagnostics",
        &[same("enabled").or(Flag(true)), attribute("storage_uri", "storageUri")],
    ),
];

const LINUX: &[Row] = &[
    attribute("disable_password_authentication", "disablePasswordAuthentication").or(Flag(false)),
    blocks("ssh_keys", "ssh.publicKeys", &[same("path"), attribute("key_data", "keyData")]),
];

const WINDOWS: &[Row] = &[
    attribute("provision_vm_agent", "provisionVMAgent").or(Flag(false)),
    attribute("enable_automatic_upgrades", "enableAutomaticUpdates").or(Flag(false)),
    blocks("winrm", "winRM.listeners", shared::WINRM_LISTENER),
    blocks(
        "additional_unattend_config",
        "additionalUnattendContent",
        &[
            attribute("pass", "passName"),
            attribute("component", "componentName"),
            attribute("setting_name", "settingName"),
            same("content"),
        ],
    ),
];

const SECRET: &[Row] = &[
    attribute("source_vault_id", "sourceVault.id"),
    blocks(
        "vault_certificates",
        "vaultCertificates",
        &[
            attribute("certificate_url", "certificateUrl"),
            attribute("certificate_store", "certificateStore"),
        ],
    ),
];

const STORAGE: &[Row] = &[
    block(
        "storage_profile_image_reference",
        "imageReference",
        &[same("id"), including(shared::PLATFORM_IMAGE)],
    ),
    block(
        "storage_profile_os_disk",
        "osDisk",
        &[
            including(DISK),
            same("name"),
            attribute("image", "image.uri"),
            attribute("vhd_containers", "vhdContainers"),
            attribute("os_type", "osType"),
        ],
    ),
    blocks(
        "storage_profile_data_disk",
        "dataDisks",
        &[including(DISK), same("lun"), attribute("disk_size_gb", "diskSizeGB")],
    ),
];

const DISK: &[Row] = &[
    same("caching"),
    attribute("create_option", "createOption"),
    attribute("managed_disk_type", "managedDisk.storageAccountType"),
];

const INTERFACE: &[Row] = &[
    same("name"),
    within(
        "properties",
        &[
            same("primary"),
            attribute("accelerated_networking", "enableAcceleratedNetworking"),
            attribute("ip_forwarding", "enableIPForwarding"),
            attribute("network_security_group_id", "networkSecurityGroup.id"),
            block("dns_settings", "dnsSettings", &[attribute("dns_servers", "dnsServers")]),
            blocks("ip_configuration", "ipConfigurations", IP_CONFIGURATION),
        ],
    ),
];

const IP_CONFIGURATION: &[Row] = &[
    including(shared::IP_LINKS),
    block(
        "public_ip_address_configuration",
        "properties.publicIPAddressConfiguration",
        &[
            same("name"),
            attribute("idle_timeout", "properties.idleTimeoutInMinutes"),
            attribute("domain_name_label", "properties.dnsSettings.domainNameLabel"),
        ],
    ),
];
