use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "confidential-disk-incomplete",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Confidential disk encryption is missing a required setting.",
    explanation: "Every encryption type requires vTPM. `DiskWithVMGuestState` also requires \
        Secure Boot, and is the only type that accepts a confidential disk encryption set.",
    errors: &[
        "`vtpm_enabled` must be set to `true` when `os_disk.0.security_encryption_type`",
        "`secure_boot_enabled` must be set to `true` when `os_disk.0.security_encryption_type`",
        "`secure_vm_disk_encryption_set_id` can only be specified when `security_encryption_type`",
        "`encryption_at_host_enabled` cannot be set to `true` when",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/18749",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/32885",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            sku = "Standard_DC2as_v5"
            source_image_reference = null
            source_image_id = var.image_id
            os_disk {
              caching                  = "ReadWrite"
              storage_account_type     = "Premium_LRS"
              security_encryption_type = "DiskWithVMGuestState"
            }"#,
        ),
        Example::passes(Base::Linux, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (disk, security) = (
        set.vm.get("storageProfile.osDisk.managedDisk.securityProfile"),
        set.vm.get("securityProfile"),
    );
    let (kind, keys) = (disk.get("securityEncryptionType"), disk.get("diskEncryptionSet.id"));
    let with_disk = kind.is("DiskWithVMGuestState");
    let in_releases =
        |range: std::ops::Range<_>| set.azurerm.map_or(Truth::NO, |tf| tf.release_in(range));
    let needs = [
        (security.get("uefiSettings.vTpmEnabled"), kind.is_set()),
        (
            security.get("uefiSettings.secureBootEnabled"),
            with_disk | (kind.is_set() & in_releases(v(3, 8, 0)..v(3, 28, 0))),
        ),
    ];
    for (flag, is_needed) in needs {
        out.when(is_needed & !flag.is_true() & set.provider_is_witness(), || {
            Finding::at(kind, format!("{}, which needs {flag}.", kind.stated()))
                .help(format!("Set {flag} to `true`."))
                .fix(Fix::safe(format!("Turn {flag} on")).set(flag, true))
        });
    }
    out.when(keys.is_set() & !with_disk & set.provider_is_witness(), || {
        Finding::at(keys, format!("{keys} needs {kind} to be `DiskWithVMGuestState`."))
            .help("Use that type, or remove the encryption set.")
            .fix(Fix::review("Remove the encryption set").remove(keys))
    });
    let at_host = security.get("encryptionAtHost");
    out.when(with_disk & at_host.is_true() & in_releases(v(3, 8, 0)..v(5, 1, 0)), || {
        Finding::at(
            at_host,
            format!("Before azurerm 5.1.0 the provider refuses {at_host} when {}.", kind.stated()),
        )
        .help("Turn it off, or use azurerm 5.1.0 or later.")
        .fix(Fix::review("Turn encryption at host off").set(at_host, false))
    });
}
