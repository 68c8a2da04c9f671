use super::choice::{current_image, declared_images};
use super::samples::{arm_booting, arm_definition, booting, listed, managed};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-os-mismatch",
    summary: "The scale set is configured for one operating system, but its image contains the \
        other.",
    explanation: "Azure compares the image with the OS disk's type and with the Linux or Windows \
        configuration. The provider's Linux and Windows resources always send their own OS type, \
        regardless of the image.",
    errors: &[
        "of parameter 'osDisk.osType' is not allowed. Allowed values are",
        "The value of parameter linuxConfiguration is invalid",
    ],
    sources: &[
        "https://github.com/Azure/azure-rest-api-specs/issues/32642",
        "https://github.com/jenkinsci/azure-vm-agents-plugin/issues/547",
    ],
    examples: &[
        Example::fails(Base::Windows, booting!("azurerm_image.app.id"))
            .beside(managed!(in "westeurope")),
        Example::fails_in_both(listed!(
            "MicrosoftWindowsServer",
            "WindowsServer",
            "2022-datacenter",
            r#""base": "flexible""#
        )),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.osType": "Windows""#),
        Example::fails(
            Base::ArmWindows,
            arm_booting!(
                definition,
                r#""vm.osProfile.windowsConfiguration.provisionVMAgent": true"#
            ),
        )
        .beside(arm_definition!()),
        Example::passes(Base::Linux, booting!("azurerm_image.app.id"))
            .beside(managed!(in "westeurope")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // Nearly every scale set states its OS, so a custom image that is not shown is not listed.
    let Known::Is(held, doubt) = set.image.os() else { return };
    let other = if held == Os::Linux { Os::Windows } else { Os::Linux };
    let os_type = set.vm.get("storageProfile.osDisk.osType");
    // With both configurations, the image is not what is wrong.
    let is_configured = set.os_configuration(other).is_set() & !set.os_configuration(held).is_set();
    // Only the refusal of the disk's type is on record for scale sets. The orchestrated resource
    // derives that type from its configuration.
    let is_refused = Truth::PROBABLY | set.azurerm.is_some_and(Azurerm::is_orchestrated);
    let differs = os_type.is(other.name()) | (is_configured & is_refused);
    out.when(differs & Truth::doubting(true, doubt), || {
        if is_configured.holds() || !os_type.is_written() {
            let id = set.image.reference.get("id");
            return finding(set, set.os_configuration(other), held, other)
                .fixes(if id.is_written() { declared_images(set, id) } else { Vec::new() })
                .fix(current_image(set, other).filter(|_| set.runs(other).holds()));
        }
        let fix = Fix::review(format!("Set the OS type to {}", held.name()));
        finding(set, os_type, held, other).fix(fix.set(os_type, held.name()))
    });
}

fn finding<'a>(set: &ScaleSet<'a>, setting: Field<'a>, held: Os, other: Os) -> Finding<'a> {
    let (held, other, image) = (held.name(), other.name(), set.image);
    let cause = match set.azurerm {
        Some(tf) if tf.is_linux_or_windows() => format!("`{}`", tf.kind),
        Some(tf) if tf.is_orchestrated() => {
            format!("`os_profile.{}_configuration`", other.to_lowercase())
        }
        _ => setting.to_string(),
    };
    let stated =
        set.image.stated_at("properties.osType", "properties.storageProfile.osDisk.osType");
    Finding::at(set.image.field, format!("{cause} is for {other}, but {image} is {held}."))
        .help(format!("Use a {other} image, or configure the scale set for {held}."))
        .related(stated, format!("This image is {held}."))
        .related(setting, format!("This is for {other}."))
}
