use crate::data::Generation;
use crate::image::samples::booting;
use crate::image::trusted_launch_off;
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) const RULE: Rule = Rule {
    name: "size-without-trusted-launch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Trusted Launch is turned on for a size that does not support it.",
    explanation: "Trusted Launch needs a size that boots generation 2, which rules out Av2, Dv2 \
                  and Dv3. Azure also lists the M family and the Arm sizes of v5 as not yet \
                  supported; for those this is a warning. In Terraform, either \
                  `secure_boot_enabled` or `vtpm_enabled` turns it on.",
    errors: &["is not supported for creation of VMs and Virtual Machine Scale Set with \
               'TrustedLaunch' security type"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/trusted-launch",
        "https://github.com/Azure/azure-cli/issues/28005",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            booting!(
                "data.azurerm_shared_image.app.id",
                "sku = \"Standard_A2_v2\"\nvtpm_enabled = true"
            ),
        ),
        Example::fails(
            Base::Arm,
            r#""sku.name": "Standard_M8ms", "vm.securityProfile.securityType": "TrustedLaunch""#,
        ),
        Example::passes(Base::Linux, "secure_boot_enabled = true"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (field, size) in set.sizes() {
        let lacks_it = size.is(|size| match size.boots(Generation::V2) {
            true => Truth::PROBABLY & size.lacks_trusted_launch(),
            false => Truth::YES,
        });
        out.when(set.is_trusted_launch() & lacks_it, || {
            let cause = set.security_cause();
            let message = format!(
                "The size {} does not support Trusted Launch, which {cause} turns on.",
                field.shown()
            );
            Finding::at(field, message)
                .help("Use a size that supports Trusted Launch, or turn it off.")
                .related(cause, "Trusted Launch is turned on here.")
                .fix(other_size(set, field))
                .fix(trusted_launch_off(set))
                .yields_on(field, "size-architecture-mismatch")
                .yields_on(field, "size-cannot-boot-generation")
        });
    }
}
