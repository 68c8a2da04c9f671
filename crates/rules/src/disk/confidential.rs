//! The encryption of a confidential VM's OS disk.

use crate::rule::row::prelude::*;

const KIND: &str = "vm.storageProfile.osDisk.managedDisk.securityProfile.securityEncryptionType";
const WITH_DISK: Condition = is(KIND, "DiskWithVMGuestState");

pub(super) const RULES: &[Rule] = &[Rule {
    name: "confidential-disk-incomplete",
    summary: "Confidential disk encryption is missing a required setting.",
    explanation: "Every encryption type requires vTPM. `DiskWithVMGuestState` also requires Secure \
        Boot, and is the only type that accepts a confidential disk encryption set.",
    sources: &[LINUX_CODE, azurerm!("pull/18749"), azurerm!("pull/32885")],
    ..Rule::of(&[
        NEEDS
            .when(&[has(KIND)])
            .requires(on("vm.securityProfile.uefiSettings.vTpmEnabled"))
            .provider(&["`vtpm_enabled` must be set to `true` when \
                    `os_disk.0.security_encryption_type`"]),
        NEEDS
            .when(&[any(&[WITH_DISK, all(&[has(KIND), release(v(3, 8, 0), v(3, 28, 0))])])])
            .requires(on("vm.securityProfile.uefiSettings.secureBootEnabled"))
            .provider(&["`secure_boot_enabled` must be set to `true` when \
                    `os_disk.0.security_encryption_type`"]),
        when(&[not(WITH_DISK)])
            .forbids(has(
                "vm.storageProfile.osDisk.managedDisk.securityProfile.diskEncryptionSet.id",
            ))
            .provider(&["`secure_vm_disk_encryption_set_id` can only be specified when \
                    `security_encryption_type`"])
            .says("{it} needs {1} to be `DiskWithVMGuestState`.")
            .help("Use that type, or remove the encryption set.")
            .fixes(&[review("Remove the encryption set").remove("it")]),
        when(&[WITH_DISK, release(v(3, 8, 0), v(5, 1, 0))])
            .forbids(on("vm.securityProfile.encryptionAtHost"))
            .provider(&["`encryption_at_host_enabled` cannot be set to `true` when"])
            .says("Before azurerm 5.1.0 the provider refuses {it} when {1 is}.")
            .help("Turn it off, or use azurerm 5.1.0 or later."),
        when(&[
            is("vm.securityProfile.securityType", "ConfidentialVM"),
            NOT_AZURERM,
            WHOLE_PROFILE,
        ])
        .requires(has(KIND))
        .fixes(&[review("Encrypt only the guest state").set("it", "VMGuestStateOnly")])
        .sample(
            r#""sku.name": "Standard_DC2as_v5",
                "vm.securityProfile.uefiSettings.vTpmEnabled": true"#,
        ),
    ])
}];

const NEEDS: Row =
    always().at("1").says("{1 is}, which needs {it}.").help("Set {it} to `true`.").safely();
