//! Disks that are blobs in a storage account, and their clashes with managed ones.

mod to_managed;

use crate::rule::Family;
use crate::rule::row::prelude::*;

pub(super) const FAMILY: Family = Family { name: "unmanaged", groups: &[RULES] };

const KIND: &str = ".managedDisk.storageAccountType";
const VHD_IMAGE: Condition = all(&[has(".image"), has(".image.uri")]);
const UNMANAGED: Condition = any(&[VHD_IMAGE, has(".vhdContainers")]);
const TO_MANAGED: Remedy = coded(".", |it, _| to_managed::fix(it.set.as_ref()?));
const AS_LEGACY: &str = r#""base": "legacy""#;

const RULES: &[Rule] = &[
    Rule {
        name: "vhd-image-with-containers",
        summary: "A custom VHD image cannot be combined with VHD containers.",
        explanation: "A scale set that is built from your own VHD keeps its disks in the container \
            of that VHD, so Azure refuses a list of other containers. The provider does not check \
            this.\n\nRemoving the containers fixes this error. But unmanaged disks are retired, so \
            the long-term fix is to create a managed image from the VHD.",
        sources: &["https://github.com/hashicorp/terraform/issues/11400"],
        examples: &[Example::passes(Base::Legacy, VHD)],
        ..Rule::of(&[OS_DISK
            .when(&[
                has(".image.uri").noted("The instances' disks are stored in this VHD's container.")
            ])
            .forbids(has(".vhdContainers"))
            .azure(&["Parameter 'OSDisk.vhdContainers' is not allowed"])
            .says("{it} is not allowed together with the custom VHD in {.image}.")
            .help("Remove {it}, or make a managed image from the VHD.")
            .fixes(&[safe("Remove the containers").remove("it"), TO_MANAGED])
            .sample(AS_LEGACY)])
    },
    Rule {
        name: "managed-disk-named",
        summary: "The managed disks of a scale set cannot be given a name.",
        explanation: "Azure names each instance's disks itself. The schema lists `name` because an \
            unmanaged OS disk needs one, and because single virtual machines accept it.",
        sources: &[
            "https://github.com/MicrosoftDocs/azure-docs/issues/65559",
            "https://github.com/Azure/azure-quickstart-templates/issues/6454",
            azurerm!("issues/23275"),
        ],
        examples: &[Example::passes(Base::Legacy, VHD)],
        ..Rule::of(&[
            NAMED
                .of(&OS_DISK)
                .when(&[not(UNMANAGED), not(LIVE)])
                .related(&[(".managedDisk", "This makes the disk managed.")])
                .azure(&[
                    "Parameter 'osDisk.name' is not allowed",
                    "Conflict between `name` and `managed_disk_type`",
                ])
                .sample(AS_LEGACY),
            NAMED.azure(&["Parameter 'dataDisk.name' is not allowed"]),
        ])
    },
    Rule {
        name: "managed-and-unmanaged-disks",
        summary: "A scale set cannot mix managed and unmanaged disks.",
        explanation: "A VHD image or VHD containers make the OS disk a blob in your storage \
            account. A managed disk type, a managed or gallery image, and data disks all need \
            managed disks.",
        errors: &[
            "Conflict between `image` and `managed_disk_type`",
            "Conflict between `vhd_containers` and `managed_disk_type`",
            "Addition of a managed disk to a VM with blob based disks is not supported",
            "Addition of a blob based disk to VM with managed disks is not supported",
        ],
        sources: &["https://github.com/hashicorp/terraform/pull/13717"],
        examples: &[
            Example::fails_in_both(
                r#""base": "legacy",
                "vm.storageProfile.osDisk.vhdContainers": ["https://example.net/a"],
                "vm.storageProfile.osDisk.managedDisk.storageAccountType": "Standard_LRS""#,
            ),
            Example::passes(Base::Legacy, VHD),
        ],
        ..Rule::of(&[OS_DISK
            .when(&[UNMANAGED])
            .forbids(
                any(&[
                    has(KIND),
                    all(&[has("vm.storageProfile.imageReference.id"), has(".vhdContainers")])
                        .probably(),
                    has("vm.storageProfile.dataDisks").probably(),
                ])
                .noted("This needs managed disks."),
            )
            .azure(&[])
            .at("1")
            .says("{1} makes the disk unmanaged, but {it} requires a managed disk.")
            .help("Keep the managed disks, because unmanaged disks are retired.")
            .fixes(&[TO_MANAGED])
            .sample(AS_LEGACY)])
    },
    Rule {
        name: "unmanaged-disk-incomplete",
        summary: "An unmanaged OS disk needs a name, and a VHD image needs an OS type.",
        explanation: "The name becomes part of each blob's name, and Azure cannot tell the \
            operating system from a VHD. The legacy resource treats any disk without \
            `managed_disk_type` as unmanaged.",
        sources: &[azurerm!(
            "blob/v5.2.0/internal/services/legacy/virtual_machine_scale_set_resource.go"
        )],
        examples: &[
            Example::fails_in_both(
                r#""base": "legacy", "vm.storageProfile.osDisk.image": {},
                "vm.storageProfile.osDisk.name": null"#,
            ),
            Example::passes(Base::Legacy, VHD),
        ],
        ..Rule::of(&[
            OS_DISK
                .when(&[
                    any(&[all(&[LEGACY, has(".")]), UNMANAGED.probably()]).unrelated(),
                    lacks(KIND).unrelated(),
                ])
                .requires(has(".name").unrelated())
                .azure(&["`name` must be set in `storage_profile_os_disk` for unmanaged disk"])
                .at(".")
                .says("The OS disk has neither {it} nor {2}.")
                .help("Set a type for a managed disk, or a name for an unmanaged disk.")
                .fixes(&[
                    safe("Name the disk").set_here("it", "os").only_if(&[UNMANAGED]),
                    review("Use a managed disk")
                        .set_here("2", "Standard_LRS")
                        .only_if(&[not(UNMANAGED)]),
                ]),
            OS_DISK
                .when(&[VHD_IMAGE])
                .requires(has(".osType").unrelated())
                .says("A VHD image needs {it}.")
                .at("1")
                .help("Set it to `Linux` or `Windows`.")
                .fixes(&[
                    safe("Set the OS type to Linux").set_here("it", "Linux").only_if(&[LINUX]),
                    safe("Set the OS type to Windows")
                        .set_here("it", "Windows")
                        .only_if(&[WINDOWS]),
                ])
                .sample(AS_LEGACY),
        ])
    },
    Rule {
        name: "unmanaged-disk-in-flexible",
        summary: "A Flexible scale set cannot have unmanaged disks.",
        explanation: "A VHD image or VHD containers make the OS disk a blob in a storage account, \
            which Flexible mode has never supported.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"
        )],
        examples: &[Example::passes(Base::ArmFlexible, "")],
        ..Rule::of(&[MOVE
            .when(&[not(MANAGED_TOO), FLEXIBLE.noted("This needs managed disks.")])
            .azure(&[])
            .says("{it} makes the OS disk unmanaged, which Flexible mode does not support.")])
    },
    Rule {
        name: "unmanaged-disks-retired",
        summary: "Azure retired unmanaged disks on 31 March 2026.",
        explanation: "An OS disk with a VHD image or VHD containers is a blob in a storage \
            account. Use a managed disk instead. If you have your own VHD, create a managed or \
            gallery image from it.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"
        )],
        examples: &[
            Example::fails_in_both(
                r#""vm.storageProfile.osDisk.vhdContainers":
            ["https://example.net/a"]"#,
            ),
            Example::passes(Base::Legacy, ""),
        ],
        ..Rule::of(&[MOVE
            .when(&[not(MANAGED_TOO), not(AZURE_STACK)])
            .says(
                "{it} makes the OS disk unmanaged, and Azure retired unmanaged disks on 31 March \
                 2026.",
            )
            .yields_to(&["unmanaged-disk-in-flexible"])
            .sample(AS_LEGACY)])
    },
];

// The refusals on record are all of Uniform scale sets.
const NAMED: Row = DATA_DISK
    .when(&[not(LIVE)])
    .forbids(has(".name"))
    .sure_if(&[not(FLEXIBLE)])
    .says("{it} is not allowed on a managed disk.")
    .help("Remove the name. Azure names each instance's disk itself.")
    .fixes(&[safe("Remove the disk's name").remove("it")]);

const MOVE: Row = OS_DISK
    .always()
    .forbids(UNMANAGED)
    .at("it")
    .help("Move to a managed disk.")
    .fixes(&[TO_MANAGED]);

/// Then `managed-and-unmanaged-disks` reports it. An unmanaged disk is a fault either way, so an
/// unknown type leaves nothing undecided.
const MANAGED_TOO: Condition =
    fact("", &Fact::of(|it| it.item.get("managedDisk.storageAccountType").is_set().or_no()));

const VHD: &str = r#"
    storage_profile_image_reference = null
    sku {
      name     = "Standard_DS2_v2"
      capacity = 2
    }
    storage_profile_os_disk {
      name          = "os"
      os_type       = "Linux"
      create_option = "FromImage"
      image         = "https://example.blob.core.windows.net/images/base.vhd"
    }"#;
