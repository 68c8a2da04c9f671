//! The type of a disk encryption set, which must suit the disks that use it.

use crate::rule::row::prelude::*;

/// Failing examples with a set of one type: members of a template, and attributes.
macro_rules! using {
    ($kind:literal, $members:literal, $attributes:literal) => {
        &[
            Example::fails(Base::Arm, concat!(
                r#""dependsOn": ["keys"], "#, $members,
                r#": "[resourceId('Microsoft.Compute/diskEncryptionSets', 'keys')]""#
            ))
            .beside(concat!(
                r#"{ "type": "Microsoft.Compute/diskEncryptionSets", "apiVersion": "2023-04-02",
                  "name": "keys", "location": "westeurope", "properties": { "encryptionType": ""#,
                $kind, "\" } }"
            )),
            Example::fails(Base::Linux, $attributes).beside(concat!(
                r#"resource "azurerm_disk_encryption_set" "this" {
  name                = "keys"
  resource_group_name = "example"
  location            = "westeurope"
  key_vault_key_id    = var.key_id
  encryption_type     = ""#, $kind, r#""

  identity {
    type = "SystemAssigned"
  }
}"#
            )),
        ]
    };
}

const FOR_CONFIDENTIAL: &str = "ConfidentialVmEncryptedWithCustomerKey";
const KIND: &str = ".managedDisk.diskEncryptionSet.id>properties.encryptionType";
const CONFIDENTIAL_KIND: &str =
    ".managedDisk.securityProfile.diskEncryptionSet.id>properties.encryptionType";

pub(super) const RULES: &[Rule] = &[Rule {
    name: "encryption-set-mismatch",
    summary: "The type of a disk encryption set does not suit the disk.",
    explanation: "Confidential disk encryption has a type of its own. Ultra and Premium v2 disks \
        do not support double encryption.",
    sources: &[
        learn!("virtual-machines/disks-enable-double-encryption-at-rest-portal"),
        ARM_SCHEMA,
    ],
    ..Rule::of(&[
        DISK.always()
            .forbids(is(KIND, FOR_CONFIDENTIAL))
            .says("{it is}, but a disk uses the set for ordinary encryption.")
            .help("Use a set of the type `EncryptionAtRestWithCustomerKey`.")
            .examples(using!(
                "ConfidentialVmEncryptedWithCustomerKey",
                r#""vm.storageProfile.osDisk.managedDisk.diskEncryptionSet.id""#,
                r#"os_disk {
  caching                = "ReadWrite"
  storage_account_type   = "Premium_LRS"
  disk_encryption_set_id = azurerm_disk_encryption_set.this.id
}"#
            )),
        OS_DISK
            .when(&[is(
                ".managedDisk.securityProfile.securityEncryptionType",
                "DiskWithVMGuestState",
            )])
            .forbids(like(CONFIDENTIAL_KIND, "EncryptionAtRest*"))
            .says("{it is}, but the OS disk uses the set for confidential encryption.")
            .help("Use a set of the type `ConfidentialVmEncryptedWithCustomerKey`.")
            .examples(using!(
                "EncryptionAtRestWithCustomerKey",
                r#""sku.name": "Standard_DC2as_v5",
                "vm.securityProfile.securityType": "ConfidentialVM",
                "vm.storageProfile.osDisk.managedDisk.securityProfile.securityEncryptionType":
                "DiskWithVMGuestState",
                "vm.storageProfile.osDisk.managedDisk.securityProfile.diskEncryptionSet.id""#,
                r#"sku                 = "Standard_DC2as_v5"
vtpm_enabled        = true
secure_boot_enabled = true
os_disk {
  caching                          = "ReadWrite"
  storage_account_type             = "Premium_LRS"
  security_encryption_type         = "DiskWithVMGuestState"
  secure_vm_disk_encryption_set_id = azurerm_disk_encryption_set.this.id
}"#
            )),
        DATA_DISK
            .when(&[is(".managedDisk.storageAccountType", "UltraSSD_LRS|PremiumV2_LRS")])
            .forbids(is(KIND, "EncryptionAtRestWithPlatformAndCustomerKeys"))
            .says("A disk of the type {1 value} does not support double encryption.")
            .help("Use a set of the type `EncryptionAtRestWithCustomerKey`.")
            .examples(using!(
                "EncryptionAtRestWithPlatformAndCustomerKeys",
                r#""zones": ["1"], "vm.storageProfile.dataDisks.0":
                  { "lun": 0, "createOption": "Empty", "diskSizeGB": 8,
                  "managedDisk.storageAccountType": "PremiumV2_LRS" },
                "vm.storageProfile.dataDisks.0.managedDisk.diskEncryptionSet.id""#,
                r#"zones = ["1"]
data_disk {
  lun                    = 0
  caching                = "None"
  disk_size_gb           = 8
  storage_account_type   = "PremiumV2_LRS"
  disk_encryption_set_id = azurerm_disk_encryption_set.this.id
}"#
            )),
    ])
}];
