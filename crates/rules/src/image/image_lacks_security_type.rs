use super::feature::marking;
use super::samples::{arm_booting, arm_definition, booting, definition};
use super::{other_sku, trusted_launch_off};
use crate::data::{Architecture, Generation};
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-lacks-security-type",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The image does not support Trusted Launch or confidential VMs.",
    explanation: "Both security types require a generation 2 image. In addition, a gallery \
        definition must declare support for the security type, and Azure lists managed images as \
        unsupported. These last two are reported as warnings, because public reports disagree.",
    errors: &["Use of TrustedLaunch setting is not supported for the provided image"],
    sources: &[
        learn!("virtual-machines/trusted-launch"),
        learn!("virtual-machines/shared-image-galleries"),
        "https://github.com/Azure/azure-cli/issues/28005",
    ],
    check: Check::ScaleSet(check).and(&[when(&[
        CONFIDENTIAL,
        is("vm.storageProfile.imageReference.publisher", "Canonical"),
        not(like("vm.storageProfile.imageReference.offer", "*confidential*|*cvm*")),
    ])
    .allows(like("vm.storageProfile.imageReference.sku", "*cvm*"))
    .says("{it is}, but Ubuntu has separate images for confidential VMs.")
    .help("Use one whose SKU has `cvm` in it, such as `ubuntu-24_04-lts` with `cvm`.")
    .source(learn!("confidential-computing/virtual-machine-options"))
    .sample(
        r#""vm.storageProfile.imageReference": { "offer": "ubuntu-24_04-lts", "sku": "server" }"#,
    )]),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.securityProfile.securityType": "TrustedLaunch",
            "vm.storageProfile.imageReference.sku": "22_04-lts""#,
        ),
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id", "vtpm_enabled = true"))
            .beside(definition!()),
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id", "vtpm_enabled = true"))
            .beside(definition!(r#"hyper_v_generation = "V2""#)),
        Example::fails(
            Base::Arm,
            arm_booting!(definition, r#""vm.securityProfile.securityType": "TrustedLaunch""#),
        )
        .beside(arm_definition!(r#""hyperVGeneration": "V2""#)),
        Example::fails(
            Base::Linux,
            booting!("data.azurerm_image.app.id", "secure_boot_enabled = true"),
        ),
        Example::passes(
            Base::Linux,
            booting!("azurerm_shared_image.app.id", "vtpm_enabled = true"),
        )
        .beside(definition!(r#"hyper_v_generation = "V2""#, "trusted_launch_supported = true")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let is_secured = set.is_trusted_launch() | set.is_confidential();
    if is_secured.is_no() {
        return;
    }
    let is_old = set.image.generation().is(|generation| generation == Generation::V1);
    if is_old.holds() {
        return out.when(is_secured & is_old, || {
            let stated = set.image.generation_field();
            let twin = other_sku(set, Generation::V2, Architecture::X64)
                .filter(|_| set.is_trusted_launch().holds());
            finding(set, "is generation 1", "Use a generation 2 image.", twin)
                .related(stated, format!("{}.", stated.stated()))
        });
    }
    let is_likely = is_secured & Truth::PROBABLY;
    out.when(is_likely & set.image.is(ImageSource::Managed), || {
        let help = "Publish it to a gallery, under a generation 2 definition that supports the \
                    security type.";
        finding(set, "is a managed image", help, None)
    });
    out.when(is_likely & set.image.marketplace().is(|it| it.predates_trusted_launch()), || {
        let fault = "is older than the images that Azure lists as supported";
        finding(set, fault, "Use a newer image.", None)
    });
    let Some(definition) = set.image.gallery_definition() else { return };
    let feature = definition.security_type();
    let (word, value) = match set.is_confidential().holds() {
        true => ("confidential", "ConfidentialVmSupported"),
        false => ("trustedlaunch", "TrustedLaunchSupported"),
    };
    out.when(is_likely & !feature.mentions(word), || {
        let title = "Mark the definition as supporting this security type";
        let help = "Set the security type on the definition, or use another image.";
        finding(set, "is not marked as supporting that", help, None)
            .related(definition.0, "This definition does not support it.")
            .fix(marking(definition, feature, value, title))
            .yields_to("image-needs-security-type")
    });
}

fn finding<'a>(set: &ScaleSet<'a>, fault: &str, help: &str, best: Option<Fix<'a>>) -> Finding<'a> {
    let (cause, is_launch) = (set.security_cause(), set.is_trusted_launch().holds());
    let wish = if is_launch { "Trusted Launch" } else { "confidential VMs" };
    Finding::at(cause, format!("{cause} enables {wish}, but {} {fault}.", set.image))
        .help(help)
        .related(set.image.field, "This is the image.")
        .fix(best)
        .fix(is_launch.then(|| trusted_launch_off(set)))
}
