//! What extension handlers need of the scale set.

use super::samples::handler;
use crate::rule::row::prelude::*;

macro_rules! failing {
    ($publisher:literal, $kind:literal, $version:literal, $more:literal) => {
        &[Example::fails_in_both(handler!($publisher, $kind, $version, $more))]
    };
    ($before:literal; $publisher:literal, $kind:literal, $version:literal, $more:literal) => {
        &[Example::fails_in_both(concat!($before, handler!($publisher, $kind, $version, $more)))]
    };
}

const NVIDIA: Scope =
    handler("Microsoft.HpcCompute", "NvidiaGpuDriverLinux|NvidiaGpuDriverWindows");
const AMD: Scope = handler("Microsoft.HpcCompute", "AmdGpuDriverLinux|AmdGpuDriverWindows");
const AMD_SIZES: &str = "Standard_NV*as_v4|Standard_NG*|*_V710_*|*_MI300X_*";
const OF_OTHER_KIND: Fact = Fact::of(|it| {
    let identity = it.item.get("settings.authentication.managedIdentity");
    let (name, value) = (identity.get("identifier-name"), identity.get("identifier-value"));
    let is_id = it.resource.stack.id(value).value().is_some();
    let fails = match value.reference().map(|it| &*it.attribute) {
        Some("client_id") => !name.is("client_id"),
        Some("principal_id") => !name.is("object_id"),
        _ if is_id => !name.is("mi_res_id"),
        _ => name.is("mi_res_id") & value.text().is(crate::words::is_guid),
    };
    (name.is_set() & fails).holds().into()
});

const ATTESTS: Condition = is(".type", "GuestAttestation");
const SECURE_BOOT: &str = "vm.securityProfile.uefiSettings.secureBootEnabled";

pub(super) const RULES: &[Rule] = &[Rule {
    name: "extension-requirement-unmet",
    summary: "An extension cannot work on this scale set, or with this combination of settings.",
    explanation: "Azure Disk Encryption encrypts only the data disks of a Linux scale set. The GPU \
        driver extension needs an N-series size, and does not support Secure Boot. Guest \
        attestation needs Secure Boot and the virtual TPM. Script, DSC and domain join extensions \
        are not upgraded automatically. \
        Entra sign-in excludes joining a domain.",
    sources: &[
        learn!("virtual-machine-scale-sets/disk-encryption-overview"),
        learn!("virtual-machines/extensions/hpccompute-gpu-linux"),
        learn!("virtual-machines/boot-integrity-monitoring-overview"),
        learn!("virtual-machines/automatic-extension-upgrade"),
        learn!("virtual-machines/extensions/key-vault-linux"),
    ],
    ..Rule::of(&[
        handler("Microsoft.Azure.Security", "AzureDiskEncryptionForLinux")
            .when(&[not(is(".settings.EncryptionOperation", "DisableEncryption"))])
            .forbids(is(".settings.VolumeType", "OS|All"))
            .says("{it is}, but the OS disk of a Linux scale set cannot be encrypted this way.")
            .help("Encrypt only the data volumes, or use encryption at host.")
            .fixes(&[review("Encrypt only the data volumes").set("it", "Data")])
            .sample(r#"".typeHandlerVersion": "1.1",
                ".settings": { "EncryptionOperation": "EnableEncryption", "VolumeType": "All" }"#),
        NVIDIA
            .always()
            .requires(like("size", "Standard_N*"))
            .says("{it is}, which has no GPU for the driver extension.")
            .help("Use an N-series size, or remove the extension.")
            .stage(Stage::Runtime)
            .fixes(&[])
            .sample(r#""sku.name": "Standard_D2s_v5""#),
        NVIDIA
            .always()
            .forbids(on(SECURE_BOOT))
            .says("{it is}, which the GPU driver extension does not support.")
            .help("Turn Secure Boot off, or install a signed driver yourself.")
            .stage(Stage::Runtime)
            .sample(r#""sku.name": "Standard_NC4as_T4_v3",
                "arm:vm.securityProfile.securityType": "TrustedLaunch""#),
        NVIDIA
            .always()
            .forbids(like("size", AMD_SIZES))
            .says("{it is}, whose GPU is from AMD.")
            .help("Use the AMD GPU driver extension.")
            .stage(Stage::Runtime)
            .sample(r#""sku.name": "Standard_NV4ads_V710_v5""#),
        handler("Microsoft.Azure.KeyVault", "KeyVaultForLinux")
            .always()
            .forbids(is("vm.storageProfile.imageReference.publisher", "Debian|credativ|OpenLogic|Oracle"))
            .says("{it is}, whose images the Key Vault extension does not support.")
            .help("Use Ubuntu or Azure Linux, or list the certificates as secrets of the scale set.")
            .fixes(&[])
            .stage(Stage::Runtime)
            .sample(r#""vm.storageProfile.imageReference.offer": "debian-12", "vm.storageProfile.imageReference.sku": "12-gen2""#),
        AMD.always()
            .requires(like("size", AMD_SIZES))
            .says("{it is}, which has no GPU from AMD.")
            .help("Use a size that has one, or remove the extension.")
            .stage(Stage::Runtime)
            .sample(r#""sku.name": "Standard_D2s_v5""#),
        EXTENSION
            .when(&[ATTESTS])
            .forbids(any(&[
                all(&[like(".publisher", "*.WindowsAttestation"), LINUX]),
                all(&[like(".publisher", "*.LinuxAttestation"), WINDOWS]),
            ]))
            .says("{it is}, which is for the other operating system.")
            .help("Use `LinuxAttestation` on Linux, and `WindowsAttestation` on Windows.")
            .sample(r#"".publisher": "Microsoft.Azure.Security.WindowsAttestation",
                ".settings": null"#),
        handler("Microsoft.Azure.Monitor", "AzureMonitorLinuxAgent|AzureMonitorWindowsAgent")
            .always()
            .forbids(fact(".settings.authentication.managedIdentity.identifier-value", &OF_OTHER_KIND))
            .says("{it} is not the kind of ID that `identifier-name` says.")
            .help("`mi_res_id` takes the resource ID. `client_id` and `object_id` take a GUID.")
            .stage(Stage::Runtime)
            .sample(r#""identity.type": "SystemAssigned",
                ".settings.authentication.managedIdentity": { "identifier-name": "mi_res_id",
                  "identifier-value": "7c1f2b3a-5d4e-4f60-8a9b-0c1d2e3f4a5b" }"#),
        handler("Microsoft.ManagedServices", "ApplicationHealthLinux|ApplicationHealthWindows")
            .always()
            .forbids(any(&[
                all(&[is(".settings.port", "80"), is(".settings.protocol", "https")]),
                all(&[is(".settings.port", "443"), is(".settings.protocol", "http")]),
            ]))
            .quietly()
            .says("{it is}, but {.settings.protocol is}, so the probe is unlikely to succeed.")
            .help("Use `http` for port 80, and `https` for port 443.")
            .stage(Stage::Runtime)
            .sample(r#"".settings.requestPath": "/""#),
        each("vm.extensionProfile.extensions[].properties")
            .when(&[is(".type", "AADLoginForWindows")])
            .forbids(is("vm.extensionProfile.extensions[].properties.type", "JsonADDomainExtension"))
            .says("Entra sign-in joins the instances to Entra ID, so they cannot join a domain too.")
            .help("Keep one of the two extensions.")
            .stage(Stage::Runtime)
            .source("https://learn.microsoft.com/entra/identity/devices/howto-vm-sign-in-azure-ad-windows")
            .examples(failing!(
                r#""base": "windows", "identity.type": "SystemAssigned",
                "vm.extensionProfile.extensions.0.properties": { "type": "JsonADDomainExtension",
                "publisher": "Microsoft.Compute", "typeHandlerVersion": "1.3" },
                "vm.extensionProfile.extensions.1.properties": { "type": "AADLoginForWindows",
                "publisher": "Microsoft.Azure.ActiveDirectory" },"#;
                "Microsoft.Compute", "JsonADDomainExtension", "1.3", r#""settings": { "Name": "example.com" }"#
            )),
        EXTENSION
            .when(&[ATTESTS])
            .requires(all(&[
                any(&[TRUSTED_LAUNCH, CONFIDENTIAL]),
                not(off(SECURE_BOOT)),
                not(off("vm.securityProfile.uefiSettings.vTpmEnabled")),
            ]))
            .at("1")
            .says("The guest attestation extension needs Secure Boot and the virtual TPM.")
            .help("Use Trusted Launch with both, or remove the extension.")
            .stage(Stage::Runtime)
            .fixes(&[])
            .sample(r#"".publisher": "Microsoft.Azure.Security.LinuxAttestation",
                ".settings": null"#),
        EXTENSION
            .when(&[is(".type", "CustomScript|CustomScriptExtension|DSC|JsonADDomainExtension")])
            .forbids(on(".enableAutomaticUpgrade"))
            .errors(&["does not support setting enableAutomaticUpgrade property to true"])
            .says("{it is}, but the {1 value} extension does not support automatic upgrades.")
            .examples(failing!(
                "Microsoft.Azure.Extensions",
                "CustomScript",
                "2.1",
                r#""enableAutomaticUpgrade": true, "settings": { "commandToExecute": "true" }"#
            )),
        each("vm.extensionProfile.extensions[].properties")
            .when(&[is("identity.type", "SystemAssigned")])
            .forbids(on(".settings.secretsManagementSettings.requireInitialSync"))
            .says("{it is}, but a system-assigned identity can get access to the vault only after the scale set is created.")
            .help("Use a user-assigned identity that has access already.")
            .fixes(&[])
            .examples(failing!(
                r#""identity.type": "SystemAssigned","#;
                "Microsoft.Azure.KeyVault", "KeyVaultForLinux", "2.0",
                r#""settings": { "secretsManagementSettings": { "requireInitialSync": true,
                  "observedCertificates": ["https://example.vault.azure.net/secrets/web"] } }"#
            )),
        ENTRA_ON_SERVER
            .forbids(like(IMAGE_SKU, "2016*|2012*|2008*"))
            .says("{it is}, but Entra sign-in needs Windows Server 2019 or later.")
            .help("Use a later image, or remove the extension.")
            .sample(r#""vm.storageProfile.imageReference.sku": "2016-Datacenter""#),
        ENTRA_ON_SERVER
            .forbids(has(".settings.mdmId"))
            .says("{it} is set, but Windows Server cannot enrol in device management.")
            .help("Remove it.")
            .sample(r#"".settings.mdmId": "0000000a-0000-0000-c000-000000000000""#),
        ANTIMALWARE
            .forbids(off(".settings.AntimalwareEnabled"))
            .says("{it is}, which makes the extension fail.")
            .help("Set it to `true`, or remove the extension."),
        ANTIMALWARE
            .allows(form(".settings.ScheduledScanSettings.day", &SCAN_DAY))
            .sample(r#"".settings.AntimalwareEnabled": true"#),
        ANTIMALWARE
            .allows(form(".settings.ScheduledScanSettings.time", &SCAN_TIME))
            .sample(r#"".settings.AntimalwareEnabled": true"#),
        handler("Microsoft.Azure.Monitoring.DependencyAgent", "DependencyAgentLinux|DependencyAgentWindows")
            .when(&[like(INLINE_TYPES, "AzureMonitor*Agent"), not(is(INLINE_TYPES, "OmsAgentForLinux|MicrosoftMonitoringAgent"))])
            .requires(on(".settings.enableAMA"))
            .at(".type")
            .says("Without {it}, the Dependency agent sends its data to the retired Log Analytics agent.")
            .help("Set it to `true`.")
            .fixes(&[])
            .stage(Stage::Runtime)
            .source(learn!("virtual-machines/extensions/agent-dependency-linux"))
            .examples(failing!(
                r#""identity.type": "SystemAssigned", "vm.extensionProfile.extensions.0.properties.settings": null,
                "vm.extensionProfile.extensions.1.name": "monitor",
                "vm.extensionProfile.extensions.1.properties": { "type": "AzureMonitorLinuxAgent",
                "publisher": "Microsoft.Azure.Monitor", "settings": null },"#;
                "Microsoft.Azure.Monitoring.DependencyAgent", "DependencyAgentLinux", "9.10", r#""settings": {}"#
            )),
    ])
}];

const IMAGE_SKU: &str = "vm.storageProfile.imageReference.sku";
const INLINE_TYPES: &str = "vm.extensionProfile.extensions[].properties.type";

const ENTRA_ON_SERVER: Row = handler("Microsoft.Azure.ActiveDirectory", "AADLoginForWindows")
    .when(&[is("vm.storageProfile.imageReference.offer", "WindowsServer")])
    .stage(Stage::Runtime)
    .source("https://learn.microsoft.com/entra/identity/devices/howto-vm-sign-in-azure-ad-windows");

const ANTIMALWARE: Row = handler("Microsoft.Azure.Security", "IaaSAntimalware")
    .sample(r#""base": "windows""#)
    .always()
    .stage(Stage::Runtime)
    .source(learn!("virtual-machines/extensions/iaas-antimalware-windows"));

const SCAN_DAY: Form = Form {
    name: "a number from 0 to 8, where 0 is daily and 1 is Sunday",
    fits: |text| text.parse().is_ok_and(|day: u32| day <= 8),
    good: "7",
    bad: "Saturday",
};

const SCAN_TIME: Form = Form {
    name: "the minutes after midnight, from 0 to 1440",
    fits: |text| text.parse().is_ok_and(|minutes: u32| minutes <= 1440),
    good: "120",
    bad: "02:00",
};
