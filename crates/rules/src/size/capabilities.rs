//! Settings that only some sizes support.

use crate::data::sizes::Controller;
use crate::rule::row::prelude::*;
use crate::substitute::OTHER_SIZE;

const CONTROLLER: &str = "vm.storageProfile.diskControllerType";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "size-controller-mismatch",
        summary: "The VM size does not support the requested disk controller.",
        explanation: "Most sizes up to v5 support only SCSI, and most from v6 on only NVMe. \
            Without `diskControllerType`, Azure picks a controller that both the size and the \
            image support.",
        sources: &[
            learn!("virtual-machines/nvme-overview"),
            "https://github.com/Azure/FederalAVD/issues/20",
        ],
        examples: &[Example::passes(
            Base::Arm,
            r#""sku.name": "Standard_D2s_v6", "vm.storageProfile.diskControllerType": "NVMe""#,
        )],
        ..Rule::of(&[
            NO_CONTROLLER
                .when(&[is(CONTROLLER, "NVMe")])
                .requires(size_supports(&NVME))
                .azure(&["The VM size … cannot boot with DiskControllerType"]),
            NO_CONTROLLER
                .when(&[is(CONTROLLER, "SCSI")])
                .requires(size_supports(&SCSI))
                .azure(&["The VM size … cannot boot with DiskControllerType"]),
        ])
    },
    Rule {
        name: "size-without-accelerated-networking",
        summary: "Accelerated networking is turned on for a size that does not support it.",
        explanation: "Most current sizes support accelerated networking. The Av2 series, the \
            smaller sizes of the first B series and the confidential sizes do not.",
        sources: &[azurerm!("issues/1383")],
        examples: &[Example::passes(
            Base::Arm,
            r#"
                "sku.name": "Standard_B12ms",
                "vm.networkProfile.networkInterfaceConfigurations.0":
                  { "properties.enableAcceleratedNetworking": true }"#,
        )],
        ..Rule::of(&[INTERFACE
            .when(&[on(".properties.enableAcceleratedNetworking")])
            .requires(size_supports(&ACCELERATED))
            .azure(&["VMSizeIsNotPermittedToEnableAcceleratedNetworking"])
            .at("1")
            .help("Turn it off, or use a size that supports it.")
            .fixes(&[
                review("Turn accelerated networking off")
                    .set("1", "false")
                    .note("Latency is higher without it."),
                OTHER_SIZE,
            ])])
    },
    Rule {
        name: "size-without-encryption-at-host",
        summary: "Encryption at host is turned on for a size that does not support it.",
        explanation: "Azure lists which sizes support encryption at host. Most older sizes without \
            premium storage do not.",
        sources: &[
            "https://github.com/DarrenJohns/djtools-azure-vm-sku-locator/tree/823a920099c0b9b7b046deeb48d1afdfd36b9379/data",
        ],
        examples: &[Example::passes(Base::Arm, r#""vm.securityProfile.encryptionAtHost": true"#)],
        ..Rule::of(&[when(&[on("vm.securityProfile.encryptionAtHost")])
            .requires(size_supports(&ENCRYPTION))
            .at("1")
            .says("{1} is on, but Azure does not list it as supported for the size {it value}.")
            .help("Use a size that supports encryption at host.")
            .fixes(&[OTHER_SIZE])
            .sample(
                r#""sku.name": "Standard_D2_v2",
                "vm.storageProfile.imageReference.sku": "22_04-lts""#,
            )])
    },
];

const NO_CONTROLLER: Row = always()
    .at("1")
    .says("{1 is}, which the size {it value} does not support.")
    .help("Remove {1}, or use a size with {1 bare}.")
    .fixes(&[
        review("Let Azure pick the controller")
            .remove("1")
            .note("Disk device names differ between SCSI and NVMe."),
        OTHER_SIZE,
    ]);

const NVME: Capability =
    Capability { name: "NVMe", of: |size| Some(size.only_controller()? == Controller::Nvme) };
const SCSI: Capability =
    Capability { name: "SCSI", of: |size| Some(size.only_controller()? == Controller::Scsi) };
const ACCELERATED: Capability = Capability {
    name: "accelerated networking",
    of: |size| Some(size.takes_accelerated_networking()),
};
const ENCRYPTION: Capability =
    Capability { name: "encryption at host", of: |size| Some(size.takes_encryption_at_host()) };
