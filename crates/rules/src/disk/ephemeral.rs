//! What an ephemeral OS disk rules out.

use super::samples::ephemeral;
use crate::rule::row::prelude::*;

const CACHING: &str = "vm.storageProfile.osDisk.caching";
const POLICY: &str = "vm.evictionPolicy";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "ephemeral-disk-caching",
        summary: "An ephemeral OS disk needs read-only caching.",
        explanation: "An ephemeral OS disk is stored locally on the host, where the disk cache \
            would otherwise be.",
        sources: &[azurerm!("issues/25275")],
        examples: &[Example::passes(Base::Arm, ephemeral!(""))],
        ..Rule::of(&[when(&[EPHEMERAL])
            .forbids(is(CACHING, "ReadWrite|None"))
            .azure(&["`diff_disk_settings` can only be set when `caching` is set to `ReadOnly`"])
            .says("{it is}, but {1} needs `ReadOnly`.")
            .help("Set it to `ReadOnly`.")
            .fixes(&[safe("Use `ReadOnly`").set("it", "ReadOnly")])])
    },
    Rule {
        name: "ephemeral-disk-conflict",
        summary: "An ephemeral OS disk does not support deallocation, detaching or Azure Disk \
            Encryption.",
        explanation: "The disk is lost when its instance leaves the host, so evicted Spot \
            instances have to be deleted. Use encryption at host instead of Azure Disk Encryption.",
        sources: &[
            learn!("virtual-machines/ephemeral-os-disks"),
            "https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/2579",
            azurerm!("pull/17226"),
        ],
        examples: &[
            Example::fails(Base::Arm, ephemeral!(r#", "vm.priority": "Spot""#)),
            Example::passes(
                Base::Arm,
                ephemeral!(r#", "vm.priority": "Spot", "vm.evictionPolicy": "Delete""#),
            ),
        ],
        ..Rule::of(&[
            // Azure's default is to deallocate. The provider demands a policy itself.
            when(&[EPHEMERAL, SPOT])
                .forbids(any(&[
                    is(POLICY, "Deallocate"),
                    all(&[lacks(POLICY), NOT_AZURERM]).probably(),
                ]))
                .azure(&[])
                .at("it")
                .says("{it is}, but an instance with an ephemeral OS disk cannot be deallocated.")
                .help("Set it to `Delete`.")
                .fixes(&[review("Delete evicted instances").set("it", "Delete")]),
            EXTENSION
                .when(&[EPHEMERAL])
                .forbids(is(".type", "AzureDiskEncryptionForLinux|AzureDiskEncryption"))
                .says("Azure Disk Encryption does not support an ephemeral OS disk.")
                .help("Use encryption at host, or a managed OS disk.")
                .fixes(&[review("Use a managed OS disk").remove("1")])
                .sample(r#"".publisher": "Microsoft.Azure.Security""#),
            when(&[EPHEMERAL, FLEXIBLE])
                .forbids(is("vm.storageProfile.osDisk.deleteOption", "Detach"))
                .says("{it is}, but an ephemeral OS disk is always deleted with its instance.")
                .help("Use `Delete`.")
                .fixes(&[review("Use `Delete`").set("it", "Delete")])
                .source(ARM_SCHEMA),
        ])
    },
];
