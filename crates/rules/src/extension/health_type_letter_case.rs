use super::samples::with_health;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "health-type-letter-case",
    summary: "The provider does not recognise the health extension, because of its letter case.",
    explanation: "Azure ignores the case of an extension's type. The provider does not, so it \
        finds no health extension, and refuses the settings that need one.",
    errors: &[
        "must be set or a health extension must be specified when",
        "can only be set if there is an application Health extension",
    ],
    sources: &[azurerm!("blob/v4.74.0/internal/services/compute/virtual_machine_scale_set.go")],
    examples: &[
        Example::fails_in_both(
            r#""only": "tf", "properties.automaticRepairsPolicy.enabled": true,
            "vm.extensionProfile.extensions.0.properties.type": "applicationhealthlinux""#,
        ),
        Example::passes(
            Base::Linux,
            with_health!(
                "
            automatic_instance_repair {
              enabled = true
            }"
            ),
        ),
    ],
    ..Rule::error(Check::Provider(check))
};

const TYPES: [&str; 2] = ["ApplicationHealthLinux", "ApplicationHealthWindows"];

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let Some(kind) =
        set.inline_extensions().find(|it| it.is_health().holds()).map(|it| it.get("type"))
    else {
        return;
    };
    let Some(meant) = TYPES.into_iter().find(|it| kind.is(it).holds()) else { return };
    let is_found =
        set.has_inline_extension(|it| it.get("type").text().is(|own| TYPES.contains(&own)));
    let is_patched = Truth::any(
        set.os_configurations()
            .map(|it| it.get("patchSettings.patchMode").is("AutomaticByPlatform")),
    );
    // Older releases leave repairs to Azure, which finds the extension.
    let first = if tf.is_orchestrated() { v(4, 34, 0) } else { v(3, 115, 0) };
    let is_repaired =
        set.get("properties.automaticRepairsPolicy.enabled").is_true() & tf.release_in(first..);
    let is_needed =
        set.upgrade_mode().is("Rolling") | is_repaired | (is_patched & tf.is_orchestrated());
    out.when(!is_found & is_needed & !set.health_probe().is_set() & !tf.is_legacy(), || {
        Finding::stating(kind, "which the provider does not take for a health extension")
            .help(format!("Write `{meant}`."))
            .fix(Fix::safe(format!("Use `{meant}`")).set(kind, meant))
    });
}
