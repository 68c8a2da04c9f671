//! The sizes that each security type needs.

use crate::data::Generation;
use crate::image::trusted_launch_off;
use crate::rule::row::prelude::*;
use crate::substitute::OTHER_SIZE;

pub(super) const RULES: &[Rule] = &[CONFIDENTIAL_MISMATCH, WITHOUT_TRUSTED_LAUNCH];

const CONFIDENTIAL_MISMATCH: Rule = Rule {
    name: "size-confidential-mismatch",
    summary: "A confidential size and the security type `ConfidentialVM` must be used together.",
    explanation: "Confidential VMs run only on the confidential DC, EC and NCC sizes, and those \
        sizes run only confidential VMs. In Terraform, `os_disk.security_encryption_type` makes \
        the instances confidential.",
    errors: &["is not supported for creation of VMs and Virtual Machine Scale Set with '<NULL>' \
         security type"],
    sources: &[
        learn!("virtual-machines/vm-naming-conventions"),
        learn!("virtual-machines/trusted-launch"),
    ],
    examples: &[Example::passes(Base::Linux, r#"sku = "Standard_DC2s_v3""#)],
    ..Rule::of(&[
        when(&[CONFIDENTIAL])
            .requires(size_supports(&CONFIDENTIAL_VMS))
            .azure(&[])
            .says("{security} enables confidential VMs, which the size {it value} cannot run.")
            .help("Use a confidential size, such as `Standard_DC2as_v5`.")
            .related(&[("security", "Confidential VMs are enabled here.")])
            .fixes(&[OTHER_SIZE]),
        NOT_ENABLED.when(&[AZURERM, ORDINARY]).help(
            "Use a non-confidential size, or set `os_disk.security_encryption_type` and \
             `vtpm_enabled` on the Linux or Windows resource and use an image that supports \
             confidential VMs.",
        ),
        NOT_ENABLED.when(&[NOT_AZURERM, ORDINARY]).help(
            "Use a non-confidential size, or set `securityProfile.securityType` to \
             `ConfidentialVM` and use an image that supports confidential VMs.",
        ),
    ])
};

const ORDINARY: Condition = all(&[not(CONFIDENTIAL), has("vm")]).unrelated();
const NOT_ENABLED: Row = always()
    .forbids(size_supports(&ONLY_CONFIDENTIAL_VMS).if_known())
    .azure(&[])
    .says(
        "The size {it value} runs only confidential VMs, but this scale set does not enable them.",
    )
    .fixes(&[OTHER_SIZE])
    .sample(r#""sku.name": "Standard_DC2as_v5""#);

const WITHOUT_TRUSTED_LAUNCH: Rule = Rule {
    name: "size-without-trusted-launch",
    summary: "Trusted Launch is turned on for a size that does not support it.",
    explanation: "Trusted Launch needs a size that boots generation 2, which rules out Av2, Dv2 \
        and Dv3. Azure also lists the M family and the Arm sizes of v5 as not yet supported; for \
        those this is a warning. In Terraform, either `secure_boot_enabled` or `vtpm_enabled` \
        turns it on.",
    errors: &["is not supported for creation of VMs and Virtual Machine Scale Set with \
               'TrustedLaunch' security type"],
    sources: &[
        learn!("virtual-machines/trusted-launch"),
        "https://github.com/Azure/azure-cli/issues/28005",
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""sku.name": "Standard_M8ms", "vm.securityProfile.securityType": "TrustedLaunch""#,
        ),
        Example::passes(Base::Linux, "secure_boot_enabled = true"),
    ],
    ..Rule::of(&[when(&[TRUSTED_LAUNCH])
        .requires(size_supports(&LAUNCH))
        .azure(&[])
        .sure_if(&[not(size_supports(&GENERATION_2))])
        .says("The size {it value} does not support Trusted Launch, which {security} turns on.")
        .help("Use a size that supports Trusted Launch, or turn it off.")
        .related(&[("security", "Trusted Launch is turned on here.")])
        .fixes(&[OTHER_SIZE, coded("it", |it, _| it.set.as_ref().map(trusted_launch_off))])
        .yields_on("it", &["size-architecture-mismatch", "size-cannot-boot-generation"])
        .sample(
            r#""vm.storageProfile.imageReference": null,
            "vm.storageProfile.imageReference.id": "[parameters('id')]""#,
        )])
};

const CONFIDENTIAL_VMS: Capability =
    Capability { name: "confidential VMs", of: |size| Some(size.is_confidential()) };
// The `cc` sizes host confidential containers in an ordinary VM.
const ONLY_CONFIDENTIAL_VMS: Capability =
    Capability { name: "only confidential VMs", of: |size| Some(size.is_only_confidential()) };
const GENERATION_2: Capability =
    Capability { name: "generation 2", of: |size| Some(size.boots(Generation::V2)) };
const LAUNCH: Capability = Capability {
    name: "Trusted Launch",
    of: |size| Some(size.boots(Generation::V2) && !size.lacks_trusted_launch()),
};
