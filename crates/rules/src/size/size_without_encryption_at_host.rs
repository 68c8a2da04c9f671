use super::other_size;
use crate::image::samples::booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "size-without-encryption-at-host",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Encryption at host is turned on for a size that does not support it.",
    explanation: "Azure lists which sizes support encryption at host. Most older sizes without \
        premium storage do not.",
    errors: &[],
    sources: &[
        "https://github.com/DarrenJohns/djtools-azure-vm-sku-locator/tree/823a920099c0b9b7b046deeb48d1afdfd36b9379/data",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            booting!(
                "data.azurerm_image.app.id",
                "sku = \"Standard_D2_v2\"\nencryption_at_host_enabled = true"
            ),
        ),
        Example::passes(Base::Arm, r#""vm.securityProfile.encryptionAtHost": true"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let flag = set.vm.get("securityProfile.encryptionAtHost");
    for (field, size) in set.sizes() {
        out.when(flag.is_true() & size.is(|size| !size.takes_encryption_at_host()), || {
            let message = format!(
                "{flag} is on, but Azure does not list it as supported for the size {}.",
                field.shown()
            );
            Finding::at(flag, message)
                .help("Use a size that supports encryption at host.")
                .related(field, "This size does not support encryption at host.")
                .fix(other_size(set, field))
        });
    }
}
