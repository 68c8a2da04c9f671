use crate::data::sizes::Size;
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) const RULE: Rule = Rule {
    name: "size-confidential-mismatch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A confidential size and the security type `ConfidentialVM` must be used together.",
    explanation: "Confidential VMs run only on the confidential DC, EC and NCC sizes, and those \
        sizes run only confidential VMs. In Terraform, `os_disk.security_encryption_type` makes \
        the instances confidential.",
    errors: &["is not supported for creation of VMs and Virtual Machine Scale Set with '<NULL>' \
         security type"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/vm-naming-conventions",
        "https://learn.microsoft.com/azure/virtual-machines/trusted-launch",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_DC2as_v5""#),
        Example::fails(
            Base::Arm,
            r#"
            "vm.securityProfile": { "securityType": "ConfidentialVM",
              "uefiSettings.vTpmEnabled": true },
            "vm.storageProfile.osDisk.managedDisk.securityProfile":
              { "securityEncryptionType": "VMGuestStateOnly" }"#,
        ),
        Example::passes(Base::Linux, r#"sku = "Standard_DC2s_v3""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let confidential = set.is_confidential();
    for (field, size) in set.sizes() {
        out.when(confidential & size.is(|size| !size.is_confidential()), || {
            let cause = set.security_cause();
            let message = format!(
                "{cause} enables confidential VMs, which the size {} cannot run.",
                field.shown()
            );
            Finding::at(field, message)
                .help("Use a confidential size, such as `Standard_DC2as_v5`.")
                .related(cause, "Confidential VMs are enabled here.")
                .fix(other_size(set, field))
        });
        // The `cc` sizes host confidential containers in an ordinary VM. A scale set without a
        // security type is not listed as undecided whenever its size is unknown.
        let needs_it = |size: Size| size.is_only_confidential();
        let applies = size.value().is_some_and(needs_it) && !set.vm.is_set().is_no();
        out.when(!confidential & size.is(|_| true) & applies, || {
            let setting = match set.azurerm {
                Some(_) => {
                    "`os_disk.security_encryption_type` and `vtpm_enabled` on the Linux or Windows \
                     resource"
                }
                None => "`securityProfile.securityType` to `ConfidentialVM`",
            };
            let message = format!(
                "The size {} runs only confidential VMs, but this scale set does not enable them.",
                field.shown()
            );
            Finding::at(field, message)
                .help(format!(
                    "Use a non-confidential size, or set {setting} and use an image that supports \
                     confidential VMs."
                ))
                .fix(other_size(set, field))
        });
    }
}
