//! Settings that do not go with a managed, or with an unmanaged disk.

use super::to_managed;
use crate::rule::row::prelude::*;

const TO_MANAGED: Remedy = coded(".", |it, _| to_managed::fix(it.set.as_ref()?));

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "vhd-image-with-containers",
        summary: "A custom VHD image cannot be combined with VHD containers.",
        explanation: "A scale set that is built from your own VHD keeps its disks in the \
                      container of that VHD, so Azure refuses a list of other containers. The \
                      provider does not check this.\n\nRemoving the containers fixes this error. \
                      But unmanaged disks are retired, so the long-term fix is to create a \
                      managed image from the VHD.",
        sources: &["https://github.com/hashicorp/terraform/issues/11400"],
        examples: &[Example::passes(Base::Legacy, to_managed::VHD)],
        ..Rule::of(&[OS_DISK
            .when(&[
                has(".image.uri").noted("The instances' disks are stored in this VHD's container.")
            ])
            .forbids(has(".vhdContainers"))
            .azure(&["Parameter 'OSDisk.vhdContainers' is not allowed"])
            .says("{it} is not allowed together with the custom VHD in {.image}.")
            .help("Remove {it}, or make a managed image from the VHD.")
            .fixes(&[safe("Remove the containers").remove("it"), TO_MANAGED])
            .sample(
                r#""base": "legacy", "vm.storageProfile.imageReference": null,
                "vm.storageProfile.osDisk": { "managedDisk": null, "name": "os", "osType": "Linux",
                  "image.uri": "https://example.blob.core.windows.net/images/base.vhd",
                  "vhdContainers": ["https://example.blob.core.windows.net/disks"] }"#,
            )])
    },
    Rule {
        name: "managed-disk-named",
        summary: "The managed disks of a scale set cannot be given a name.",
        explanation: "Azure names each instance's disks itself. The schema lists `name` because \
                      an unmanaged OS disk needs one, and because single virtual machines accept \
                      it.",
        sources: &[
            "https://github.com/MicrosoftDocs/azure-docs/issues/65559",
            "https://github.com/Azure/azure-quickstart-templates/issues/6454",
            azurerm!("issues/23275"),
        ],
        examples: &[
            Example::fails(
                Base::Legacy,
                r#"
                storage_profile_os_disk {
                  name              = "os"
                  create_option     = "FromImage"
                  managed_disk_type = "Standard_LRS"
                }"#,
            ),
            Example::passes(Base::Legacy, to_managed::VHD),
        ],
        ..Rule::of(&[
            NAMED
                .of(&OS_DISK)
                .when(&[not(UNMANAGED), not(LIVE)])
                .azure(&[
                    "Parameter 'osDisk.name' is not allowed",
                    "Conflict between `name` and `managed_disk_type`",
                ])
                .sample(r#""base": "legacy""#),
            NAMED.azure(&["Parameter 'dataDisk.name' is not allowed"]),
        ])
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

const UNMANAGED: Condition =
    fact(".managedDisk", &Fact::of(|it| it.of_set(to_managed::is_unmanaged)))
        .noted("This makes the disk managed.");
