//! The size, the type and the performance of managed disks.

use super::samples::data_disk;
use crate::rule::row::prelude::*;

const KIND: &str = ".managedDisk.storageAccountType";
const ULTRA: Condition = is(KIND, "UltraSSD_LRS");
/// Its performance is set apart from its size.
const TUNABLE: Condition = is(KIND, "PremiumV2_LRS|UltraSSD_LRS");
const CAPABLE: Condition = on("properties.additionalCapabilities.ultraSSDEnabled");
const RATE: Scope = each(
    "vm.storageProfile.dataDisks[].diskIOPSReadWrite|vm.storageProfile.dataDisks[].diskMBpsReadWrite",
);
const RATED_KIND: &str = "^.managedDisk.storageAccountType";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "data-disk-incomplete",
        summary: "A data disk must either be empty with a size, or come from the image.",
        explanation: "Azure creates separate disks for each instance, so a scale set cannot attach \
            an existing disk.",
        sources: &[ARM_SCHEMA],
        examples: &[Example::passes(Base::Arm, data_disk!(r#""caching": "None""#))],
        ..Rule::of(&[
            // The Linux and Windows resources require a size, and create disks in no other way.
            DATA_DISK
                .when(&[is(".createOption", "Empty").unrelated(), not(LINUX_OR_WINDOWS_RESOURCE)])
                .requires(has(".diskSizeGB"))
                .at(".")
                .says("This data disk is created empty, but has no {it}.")
                .help("Set its size in GiB.")
                .fixes(&[review("Make it 32 GiB").set("it", "32")]),
            DATA_DISK
                .when(&[not(LINUX_OR_WINDOWS_RESOURCE)])
                .forbids(is(".createOption", "Attach"))
                .says("{it is}, which a scale set does not support.")
                .help("Use `Empty` with a size, or `FromImage`.")
                .sample(r#""base": "legacy""#),
        ])
    },
    Rule {
        name: "disk-size-out-of-range",
        summary: "A disk is larger than Azure allows, or its size is not positive.",
        explanation: "An OS disk can be at most 4,095 GiB, and a data disk 32,767 GiB. Ultra and \
            Premium v2 disks can be up to 65,536 GiB.",
        sources: &[LINUX_DOCS],
        examples: &[Example::passes(Base::Arm, data_disk!(r#""caching": "None""#))],
        ..Rule::of(&[
            SIZED
                .of(&OS_DISK)
                .allows(between(".diskSizeGB", 0.0, 4095.0))
                .says("{it is}, but the size of this disk must be between 1 and 4095 GiB."),
            SIZED
                .when(&[NOT_AZURERM, not(TUNABLE)])
                .allows(between(".diskSizeGB", 0.0, 32_767.0))
                .says("{it is}, but the size of this disk must be between 1 and 32767 GiB."),
            SIZED
                .when(&[NOT_AZURERM, TUNABLE])
                .allows(between(".diskSizeGB", 0.0, 65_536.0))
                .says("{it is}, but the size of this disk must be between 1 and 65536 GiB."),
        ])
    },
    Rule {
        name: "ultra-disk-misused",
        summary: "Ultra and Premium v2 disks must be data disks without caching, and Ultra disks \
            require the Ultra SSD capability.",
        explanation: "Neither can be the OS disk. A scale set attaches Ultra disks only when it is \
            created with the Ultra SSD capability.",
        sources: &[
            ARM_SCHEMA,
            azurerm!("pull/19091"),
            LINUX_DOCS,
            "https://github.com/MicrosoftDocs/azure-docs/issues/83535",
        ],
        examples: &[Example::passes(
            Base::Arm,
            data_disk!(r#""managedDisk.storageAccountType": "PremiumV2_LRS""#),
        )],
        ..Rule::of(&[
            // The provider's schema does not offer these types for the OS disk.
            OS_DISK
                .when(&[NOT_AZURERM])
                .forbids(TUNABLE)
                .azure(&[])
                .says("{it is}, which is only for data disks.")
                .help("Use `Premium_LRS` for the OS disk.")
                .fixes(&[review("Use `Premium_LRS`").set_here("it", "Premium_LRS")]),
            DATA_DISK
                .when(&[ULTRA])
                .requires(any(&[CAPABLE, on("vm.additionalCapabilities.ultraSSDEnabled")]))
                .azure(&[])
                .at("1")
                .says("{1 is}, which needs {it}.")
                .help("Turn the capability on.")
                .fixes(&[safe("Turn the Ultra SSD capability on").set("it", "true")]),
            DATA_DISK
                .when(&[TUNABLE])
                .forbids(is(".caching", "ReadWrite|ReadOnly"))
                .azure(&["Storage Account type UltraSSD_LRS is not supported with caching type"])
                .sure_if(&[ULTRA])
                .says("{it is}, but a disk of type {1 value} does not support caching.")
                .help("Set it to `None`.")
                .fixes(&[safe("Turn caching off").set("it", "None")])
                .sample(r#""properties.additionalCapabilities.ultraSSDEnabled": true"#),
        ])
    },
    Rule {
        name: "disk-performance-not-tunable",
        summary: "IOPS and throughput can be set only on Ultra and Premium v2 disks.",
        explanation: "The provider checks whether the Ultra SSD capability is on, instead of \
            checking the disk type. It accepts these settings on Premium v2 disks only from \
            3.56.0.",
        sources: &[SHARED_CODE, azurerm!("pull/21530")],
        examples: &[Example::passes(
            Base::Arm,
            data_disk!(
                r#""managedDisk.storageAccountType": "PremiumV2_LRS", "diskIOPSReadWrite": 5000"#
            ),
        )],
        ..Rule::of(&[
            RATE.when(&[
                not(is(RATED_KIND, "PremiumV2_LRS|UltraSSD_LRS")),
                not(LIVE),
                not(PLANNED),
            ])
            .forbids(above(".", 0.0))
            .provider(&[
                "_read_write` can only be set when `storage_account_type` is set to",
                "only available for UltraSSD disks",
            ])
            .sure_if(&[not(CAPABLE)])
            .says("{it} is only for Ultra and Premium v2 disks, but {1 is}.")
            .help("Remove it, or use one of those types.")
            .fixes(&[review("Remove the setting").remove("it")]),
            RATE.when(&[is(RATED_KIND, "PremiumV2_LRS"), not(CAPABLE), not(PLANNED)])
                .forbids(above(".", 0.0))
                .in_releases(FIRST, v(3, 56, 0))
                .says("Before azurerm 3.56.0 the provider refuses {it} on a Premium v2 disk."),
        ])
    },
    Rule {
        name: "data-disk-sent-with-zero-iops",
        summary: "azurerm 2.97.0 cannot create a scale set with an ordinary data disk.",
        explanation: "This release sends IOPS and throughput for every data disk, and Azure \
            accepts them only for Ultra disks. 2.98.0 fixes it.",
        sources: &[azurerm!("issues/15516"), azurerm!("pull/15523")],
        ..Rule::of(&[when(&[LINUX_OR_WINDOWS_RESOURCE])
            .allows(is(
                "vm.storageProfile.dataDisks[].managedDisk.storageAccountType",
                "UltraSSD_LRS",
            ))
            .in_releases(v(2, 97, 0), v(2, 98, 0))
            .at("tf:data_disk")
            .says("azurerm 2.97.0 sends {place} with IOPS, which Azure refuses.")])
    },
    Rule {
        name: "write-accelerator-unsupported",
        summary: "Write Accelerator requires an M-series size and a Premium disk without write \
            caching.",
        explanation: "The provider sends the flag without checking any of this. Each size also \
            limits the number of such disks.",
        sources: &[LINUX_DOCS, learn!("virtual-machines/how-to-enable-write-accelerator")],
        examples: &[
            Example::fails(
                Base::ArmFlexible,
                r#""vm.storageProfile.osDisk": { "caching": "None", "writeAcceleratorEnabled": true,
                  "managedDisk.storageAccountType": "Premium_LRS" },
                "sku.name": "Mix", "properties.skuProfile.vmSizes":
                  [{ "name": "Standard_M8ms" }, { "name": "Standard_D2s_v5" }]"#,
            ),
            Example::passes(Base::Arm, data_disk!(r#""writeAcceleratorEnabled": false"#)),
        ],
        ..Rule::of(&[DISK
            .when(&[on(".writeAcceleratorEnabled")])
            .forbids(
                any(&[
                    all(&[has("size"), not(like("size", "Standard_M*"))]),
                    all(&[has(KIND), not(is(KIND, "Premium_LRS|Premium_ZRS"))]),
                    is(".caching", "ReadWrite"),
                ])
                .noted("Write Accelerator does not support this."),
            )
            .at("1")
            .says("{1} is on, but {it is}.")
            .help("Use an M-series size and a Premium disk without write caching, or turn it off.")
            .fixes(&[review("Turn Write Accelerator off").set("1", "false")])
            .sample(r#""sku.name": "Standard_D2s_v5""#),
            when(&[like("size", "Standard_M*")])
                .forbids(fact("vm.storageProfile.dataDisks", &TOO_MANY_ACCELERATED))
                .says("More disks have Write Accelerator than {1 value} allows.")
                .help("Turn it on only for the disks that hold logs, or use a larger size.")
                .fixes(&[])
                .examples(&[Example::fails_in_both(
                    r#""sku.name": "Standard_M8ms", "vm.storageProfile.osDisk.caching": "None",
                    "vm.storageProfile.osDisk.managedDisk.storageAccountType": "Premium_LRS",
                    "vm.storageProfile.osDisk.writeAcceleratorEnabled": true,
                    "vm.storageProfile.dataDisks.0.caching": "None",
                    "vm.storageProfile.dataDisks.0.managedDisk.storageAccountType": "Premium_LRS",
                    "vm.storageProfile.dataDisks.0.writeAcceleratorEnabled": true"#,
                )]),
        ])
    },
];

// The provider's schema has these ranges itself.
const SIZED: Row =
    DATA_DISK.when(&[NOT_AZURERM]).azure(&[]).help("The size is in GiB, not in MiB.");

/// The most disks with Write Accelerator, for the sizes that allow fewer than 16.
const MOST_ACCELERATED: [(usize, &str); 4] = [
    (1, "M8ms M12s_v3 M12ds_v3"),
    (2, "M16ms M24s_v3 M24ds_v3"),
    (4, "M32ms M32ls M32ts M32dms_v2 M32ms_v2 M48s_1_v3 M48ds_1_v3"),
    (
        8,
        "M64ms M64ls M64s M64ds_v2 M64dms_v2 M64s_v2 M64ms_v2 M208ms_v2 M208s_v2 M96s_1_v3 \
         M96ds_1_v3 M96s_2_v3 M96ds_2_v3",
    ),
];

const TOO_MANY_ACCELERATED: Fact = Fact::of(|it| it.of_set(has_too_many_accelerated));

fn has_too_many_accelerated<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let storage = set.vm.get("storageProfile");
    let disks = storage.get("dataDisks").items().chain([storage.get("osDisk")]);
    let count = disks.filter(|it| it.get("writeAcceleratorEnabled").is_true().holds()).count();
    let exceeded = MOST_ACCELERATED.iter().filter(|(most, _)| count > *most);
    let names = exceeded.flat_map(|(_, names)| names.split(' '));
    Truth::any(names.flat_map(|name| {
        set.sizes().map(move |(_, size)| size.is(|size| size.short_name() == name))
    }))
}
