//! The sizes, caching and encryption of disks.

use crate::data::sizes::Size;
use crate::rule::row::prelude::*;

const ULTRA_READY: &str =
    r#""zones": ["1"], "properties.additionalCapabilities.ultraSSDEnabled": true"#;
const KIND: &str = ".managedDisk.storageAccountType";
const FULL_CACHING: &str = "vm.storageProfile.osDisk.diffDiskSettings.enableFullCaching";
// Of the provider's resources, only the frozen one has unmanaged disks.
const VHDS: Condition = has("vm.storageProfile.osDisk.vhdContainers");

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "disk-setting-unsupported",
        summary: "A disk's size, LUN or caching is outside what Azure supports for its kind.",
        explanation: "Disks of 4 TiB or more have no host caching. A generation 1 OS disk has at \
            most 2 TiB. An Ultra disk has at least 4 GiB. An ephemeral OS disk has at most 2,040 \
            GiB and a locally redundant base disk, and its full caching needs eight vCPUs. \
            Unmanaged disks need a single placement group.",
        sources: &[
            learn!("virtual-machines/disks-types"),
            learn!("virtual-machines/ephemeral-os-disks"),
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups"),
        ],
        ..Rule::of(&[
            DATA_DISK
                .when(&[between(".diskSizeGB", 4096.0, MANY)])
                .allows(is(".caching", "None"))
                .yields_to(&["ultra-disk-misused", "disk-size-out-of-range"]),
            DATA_DISK
                .when(&[is(KIND, "UltraSSD_LRS")])
                .allows(between(".diskSizeGB", 4.0, MANY))
                .yields_to(&["disk-size-out-of-range"])
                .sample(ULTRA_READY),
            DATA_DISK
                .always()
                .allows(between(".lun", 0.0, 63.0))
                .yields_to(&["argument-out-of-range"])
                .fixes(&[]),
            OS_DISK
                .when(&[between(".diskSizeGB", 2049.0, 4095.0)])
                .forbids(GENERATION_1)
                .says("{1 is}, but a generation 1 image can use only 2,048 GiB of its disk.")
                .help("Use a generation 2 image, or add a data disk.")
                .at("1")
                .stage(Stage::Runtime)
                .source(learn!("virtual-machines/generation-2")),
            OS_DISK
                .when(&[EPHEMERAL])
                .allows(between(".diskSizeGB", 0.0, 2040.0))
                .yields_to(&["ephemeral-disk-does-not-fit"])
                .sample(
                    r#""sku.name": "Standard_D96ds_v5",
                    "tf:vm.storageProfile.osDisk.diffDiskSettings.placement": "ResourceDisk""#,
                ),
            OS_DISK
                .when(&[EPHEMERAL])
                .forbids(is(KIND, "Premium_ZRS|StandardSSD_ZRS"))
                .fixes(&[review("Use `StandardSSD_LRS`").set("it", "StandardSSD_LRS")]),
            when(&[on(FULL_CACHING)])
                .requires(size_supports(&CACHES_FULLY))
                .sample(r#""apiVersion": "2025-11-01", "sku.name": "Standard_D4ds_v5""#),
            when(&[VHDS, not(FLEXIBLE)]).forbids(off("properties.singlePlacementGroup")).fixes(&[]),
            when(&[is(
                "vm.storageProfile.dataDisks[].managedDisk.storageAccountType",
                "UltraSSD_LRS",
            )])
            .forbids(like("size", "Standard_DS*"))
            .says("{it is}, but the DS and DSv2 series cannot attach Ultra disks.")
            .help("Use a later series, such as Dsv5.")
            .source(learn!("virtual-machines/disks-enable-ultra-ssd"))
            .sample(
                r#""sku.name": "Standard_DS2_v2", "zones": ["1"],
                "properties.additionalCapabilities.ultraSSDEnabled": true"#,
            ),
        ])
    },
    Rule {
        name: "disk-encryption-conflict",
        summary: "Azure Disk Encryption is combined with a setting that excludes it.",
        explanation: "It does not work with encryption at host, a disk encryption set, Ultra disks \
            or unmanaged disks. It needs 2 GiB of memory, and supports neither Debian nor Windows \
            on a v6 size. Encryption at host is its successor.",
        sources: &[
            learn!("virtual-machines/disk-encryption"),
            learn!("virtual-machine-scale-sets/disk-encryption-overview"),
            learn!("virtual-machines/linux/disk-encryption-overview"),
            learn!("virtual-machines/windows/disk-encryption-overview"),
        ],
        ..Rule::of(&[
            when(&[ENCRYPTED_IN_GUEST])
                .forbids(on("vm.securityProfile.encryptionAtHost"))
                .help(KEEP_ONE),
            DISK.when(&[ENCRYPTED_IN_GUEST])
                .forbids(has(".managedDisk.diskEncryptionSet.id"))
                .help(KEEP_ONE),
            DATA_DISK
                .when(&[ENCRYPTED_IN_GUEST])
                .forbids(is(KIND, "UltraSSD_LRS"))
                .help(AT_HOST)
                .fixes(&[])
                .sample(ULTRA_READY),
            when(&[ENCRYPTED_IN_GUEST])
                .requires(size_supports(&ENOUGH_MEMORY))
                .says("{it is}, but Azure Disk Encryption needs 2 GiB of memory.")
                .help("Use a larger size, or encryption at host instead of the extension.")
                .sample(r#""sku.name": "Standard_B1s""#),
            when(&[ENCRYPTED_IN_GUEST, WINDOWS])
                .forbids(like("size", "*_v6"))
                .says("{it is}, but Azure Disk Encryption does not support v6 sizes.")
                .help(AT_HOST)
                .fixes(&[])
                .sample(r#""sku.name": "Standard_D2s_v6""#),
            handler("Microsoft.Azure.Security", "AzureDiskEncryptionForLinux")
                .when(&[not(is(".settings.EncryptionOperation", "DisableEncryption")).unrelated()])
                .forbids(is(
                    "vm.storageProfile.imageReference.publisher",
                    "Debian|credativ|kinvolk",
                ))
                .says("{it is}, whose images Azure Disk Encryption does not support.")
                .help(AT_HOST)
                .fixes(&[])
                .stage(Stage::Runtime)
                .sample(
                    r#""vm.storageProfile.imageReference.offer": "debian-12",
                    "vm.storageProfile.imageReference.sku": "12-gen2""#,
                ),
            when(&[ENCRYPTED_IN_GUEST, NOT_AZURERM])
                .forbids(like("apiVersion", "2016-*|2015-*"))
                .says("{it is}, but Azure Disk Encryption needs 2017-03-30 or later.")
                .help("Use a later API version.")
                .fixes(&[])
                .source(learn!("virtual-machine-scale-sets/disk-encryption-azure-resource-manager"))
                .sample(r#""apiVersion": "2016-04-30-preview""#),
            when(&[ENCRYPTED_IN_GUEST]).forbids(VHDS).help("Use managed disks.").fixes(&[]),
        ])
    },
];

const KEEP_ONE: &str = "Remove the Azure Disk Encryption extension, or this setting.";
const AT_HOST: &str = "Use encryption at host instead of the extension.";

const ENCRYPTED_IN_GUEST: Condition = fact(
    "vm.extensionProfile.extensions",
    &Fact {
        holds: |it| {
            it.of_set(|set| {
                Truth::any(set.extensions().map(|extension| {
                    let kinds = ["AzureDiskEncryption", "AzureDiskEncryptionForLinux"];
                    let is_undoing =
                        extension.get("settings.EncryptionOperation").is("DisableEncryption");
                    extension.get("type").is_one_of(&kinds)
                        & extension.exists()
                        & !is_undoing.holds()
                }))
            })
        },
        words: ["the scale set uses Azure Disk Encryption", ""],
        samples: [
            r#""base": "windows", "vm.extensionProfile.extensions.0.properties": {
              "publisher": "Microsoft.Azure.Security", "type": "AzureDiskEncryption",
              "typeHandlerVersion": "2.2", "settings": { "protocol": null, "port": null,
                "EncryptionOperation": "EnableEncryption", "VolumeType": "All",
                "KeyVaultURL": "https://example.vault.azure.net/",
                "KeyVaultResourceId": "[parameters('id')]" } }"#,
            "",
        ],
    },
);

const CACHES_FULLY: Capability =
    Capability { name: "full caching", of: |size: Size| Some(size.cpus >= 8) };

const ENOUGH_MEMORY: Capability =
    Capability { name: "Azure Disk Encryption", of: |size: Size| Some(size.memory_gib >= 2) };
