use super::samples::{arm_booting, arm_definition, booting, definition};
use super::trusted_launch::trusted_launch_on;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-needs-security-type",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The gallery image runs only with Trusted Launch, or only as a confidential VM.",
    explanation: "A definition whose security type is `TrustedLaunch` or `ConfidentialVM` allows \
                  only instances of that type. The types that end in `Supported` also allow \
                  standard instances. In Terraform, `secure_boot_enabled` or `vtpm_enabled` turns \
                  Trusted Launch on; the orchestrated and legacy resources have neither.",
    errors: &["The provided gallery image only supports creation of VMs and VM Scale Sets with … \
               security type"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/shared-image-galleries",
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/23148",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id"))
            .beside(definition!(r#"hyper_v_generation = "V2""#, "trusted_launch_enabled = true")),
        Example::fails(Base::Arm, arm_booting!(definition)).beside(arm_definition!(
            r#""hyperVGeneration": "V2",
            "features": [{ "name": "SecurityType", "value": "TrustedLaunch" }]"#
        )),
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id", "vtpm_enabled = true"))
            .beside(definition!(r#"hyper_v_generation = "V2""#, "confidential_vm_enabled = true")),
        Example::passes(Base::Linux, booting!("azurerm_shared_image.app.id"))
            .beside(definition!(r#"hyper_v_generation = "V2""#, "trusted_launch_supported = true")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(definition) = set.image.gallery_definition().filter(|it| !it.0.is_data) else {
        return;
    };
    let feature = definition.security_type();
    for (needed, words) in [("TrustedLaunch", "Trusted Launch"), ("ConfidentialVM", "confidential")]
    {
        let demands = feature.value.is(|value| value.eq_ignore_ascii_case(needed));
        out.when(demands & !set.security_type().is(needed), || {
            let is_launch = needed == "TrustedLaunch";
            let help = match (set.azurerm, is_launch) {
                (Some(tf), _) if !tf.is_linux_or_windows() => "This resource cannot set a \
                                                               security type. Use the Linux or \
                                                               Windows resource, or another image."
                    .into(),
                (Some(_), true) => "Set `secure_boot_enabled` and `vtpm_enabled` to `true`.".into(),
                (Some(_), false) => "Set `os_disk.security_encryption_type` and `vtpm_enabled`, \
                                     on a confidential size."
                    .to_owned(),
                (None, _) => format!("Set {} to `{needed}`.", set.security_type()),
            };
            let message = format!(
                "Only {words} instances can boot {}, but this scale set does not use that \
                 security type.",
                set.image
            );
            Finding::at(set.image.field, message)
                .help(help)
                .related(feature.field, format!("This requires {words} instances."))
                .fix(trusted_launch_on(set).filter(|_| is_launch && !set.is_confidential().holds()))
        });
    }
}
