//! Images that need or allow Trusted Launch, and the fixes that turn it on and off.

use super::samples::{arm_booting, arm_definition, booting, definition};
use crate::data::Generation;
use crate::data::sizes::Size;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[NEEDS_SECURITY_TYPE, SECURE_BOOT_OFF];

const NEEDS_SECURITY_TYPE: Rule = Rule {
    name: "image-needs-security-type",
    summary: "The gallery image runs only with Trusted Launch, or only as a confidential VM.",
    explanation: "A definition whose security type is `TrustedLaunch` or `ConfidentialVM` allows \
        only instances of that type. The types that end in `Supported` also allow standard \
        instances. In Terraform, `secure_boot_enabled` or `vtpm_enabled` turns Trusted Launch on; \
        the orchestrated and legacy resources have neither.",
    errors: &["The provided gallery image only supports creation of VMs and VM Scale Sets with … \
               security type"],
    sources: &[learn!("virtual-machines/shared-image-galleries"), azurerm!("issues/23148")],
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
    ..Rule::error(Check::ScaleSet(check_definition))
};

fn check_definition<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(definition) = set.image.gallery_definition().filter(|it| !it.0.is_data) else {
        return;
    };
    let feature = definition.security_type();
    for (needed, words) in [("TrustedLaunch", "Trusted Launch"), ("ConfidentialVM", "confidential")]
    {
        let demands = feature.value.is(|value| value.eq_ignore_ascii_case(needed));
        out.when(demands & !set.security_type().is(needed), || {
            let is_launch = needed == "TrustedLaunch";
            let help = match set.azurerm {
                Some(tf) if !tf.is_linux_or_windows() => {
                    "This resource cannot set a security type. Use the Linux or Windows resource, \
                     or another image."
                }
                Some(_) if is_launch => "Set `secure_boot_enabled` and `vtpm_enabled` to `true`.",
                Some(_) => {
                    "Set `os_disk.security_encryption_type` and `vtpm_enabled`, on a confidential \
                     size."
                }
                None => &format!("Set {} to `{needed}`.", set.security_type()),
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

const SECURE_BOOT_OFF: Rule = Rule {
    name: "secure-boot-off",
    stage: Stage::Runtime,
    summary: "The instances could use secure boot, but do not.",
    explanation: "With Trusted Launch and secure boot, an instance starts only signed boot \
        loaders, kernels and drivers. This rule reports only marketplace images and sizes that \
        support it.",
    sources: &[PSRULE],
    examples: &[
        Example::fails(Base::Linux, ""),
        Example::fails(Base::Arm, ""),
        Example::passes(Base::Linux, "secure_boot_enabled = true"),
        Example::passes(Base::Orchestrated, ""),
    ],
    ..Rule::advice(Check::ScaleSet(check_secure_boot))
};

fn check_secure_boot<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let security = set.vm.get("securityProfile");
    let (kind, secure_boot) =
        (security.get("securityType"), security.get("uefiSettings.secureBootEnabled"));
    let fits = |size: Size| size.boots(Generation::V2) && !size.lacks_trusted_launch();
    let is_possible =
        set.image.marketplace().is(|image| {
            image.generation() == Some(Generation::V2) && !image.predates_trusted_launch()
        }) & Truth::all(set.sizes().map(|(_, size)| size.is(fits)))
            & set.offers(secure_boot, "2020-12-01", v(2, 88, 0));
    out.when(!secure_boot.is_true() & is_possible, || {
        let mut fix = Fix::review("Turn secure boot on")
            .note("Unsigned kernel modules, such as some GPU drivers, no longer load.")
            .set(secure_boot, true);
        if set.azurerm.is_none() && !kind.is_one_of(&["TrustedLaunch", "ConfidentialVM"]).holds() {
            fix = fix.set(kind, "TrustedLaunch");
        }
        let message = format!("{secure_boot} is off, though the image and the size support it.");
        Finding::at(secure_boot, message).help("Use Trusted Launch with secure boot.").fix(fix)
    });
}

/// Turns Trusted Launch on, where the format has a way to.
fn trusted_launch_on<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let fix = Fix::review("Turn Trusted Launch on");
    let fix = match set.azurerm {
        Some(tf) if !tf.is_linux_or_windows() => return None,
        Some(_) => fix,
        None => fix.set(set.security_type(), "TrustedLaunch"),
    };
    let settings = set.vm.get("securityProfile.uefiSettings");
    let flags = ["secureBootEnabled", "vTpmEnabled"].map(|flag| settings.get(flag));
    let off = flags.into_iter().filter(|flag| !flag.is_true().holds());
    let fix = off.fold(fix, |fix, flag| fix.set(flag, true));
    Some(fix.note("Secure Boot refuses kernels and drivers that are not signed."))
}

/// Turns Trusted Launch off.
pub(crate) fn trusted_launch_off<'a>(set: &ScaleSet<'a>) -> Fix<'a> {
    Fix::review("Turn Trusted Launch off")
        .note("The instances lose Secure Boot and their virtual TPM.")
        .remove(set.security_type())
        .remove(set.vm.get("securityProfile.uefiSettings"))
}
