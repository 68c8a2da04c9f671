use crate::rule::prelude::*;
use crate::upgrade::adding_health_extension;

pub(super) const RULE: Rule = Rule {
    name: "patch-mode-unmet",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The patch mode requires a setting that is missing.",
    explanation: "Patching or assessment by the platform requires the VM agent, and patching also \
        requires the Application Health extension. On Windows, automatic updates must be off in \
        `Manual` mode, and on in the other modes. Hotpatching requires `AutomaticByPlatform`.",
    errors: &[
        "when `patch_mode` is set to … `provision_vm_agent` must be set to `true`",
        "when `patch_assessment_mode` is set to … `provision_vm_agent` must be set to `true`",
        "when `patch_mode` is set to … application health extension must be configured",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::ArmFlexible,
            r#""vm.osProfile.linuxConfiguration.patchSettings.patchMode": "AutomaticByPlatform""#,
        ),
        Example::fails(
            Base::ArmWindows,
            r#""vm.osProfile.windowsConfiguration": { "enableAutomaticUpdates": true,
              "patchSettings.patchMode": "Manual" }"#,
        ),
        Example::fails(
            Base::ArmWindows,
            r#""vm.osProfile.windowsConfiguration.patchSettings.enableHotpatching": true"#,
        ),
        Example::passes(
            Base::ArmFlexible,
            r#""vm.osProfile.linuxConfiguration.patchSettings.patchMode": "ImageDefault""#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    check_hotpatching(set, out);
    for os in set.os_configurations() {
        let (mode, agent) = (os.get("patchSettings.patchMode"), os.get("provisionVMAgent"));
        let by_platform =
            |field: Field<'a>| field.is("AutomaticByPlatform") & set.provider_is_witness();
        let asking =
            if by_platform(mode).holds() { mode } else { os.get("patchSettings.assessmentMode") };
        out.when(by_platform(asking) & agent.is_false(), || {
            Finding::at(asking, format!("{}, which needs {agent}.", asking.stated()))
                .related(agent, "The agent is off.")
                .help("Turn the agent on.")
                .fix(Fix::review("Turn the VM agent on").set(agent, true))
        });
        out.when(
            by_platform(mode) & set.is_flexible() & !set.has_inline_extension(Extension::is_health),
            || {
                Finding::at(
                    mode,
                    format!("{}, which needs the Application Health extension.", mode.stated()),
                )
                .help("Add the extension to the scale set itself.")
                .fix(adding_health_extension(set))
            },
        );
    }
    let windows = set.os_configuration(Os::Windows);
    let (mode, updates) =
        (windows.get("patchSettings.patchMode"), windows.get("enableAutomaticUpdates"));
    let automatic = mode.is_one_of(&["AutomaticByOS", "AutomaticByPlatform"]);
    out.when(
        ((mode.is("Manual") & updates.is_true()) | (automatic & updates.is_false()))
            & Truth::PROBABLY,
        || {
            Finding::at(mode, format!("{}, but {}.", mode.stated(), updates.stated()))
                .related(updates, "This must match the patch mode.")
                .help("Turn automatic updates off for `Manual`, and on for the other modes.")
                .fix(
                    Fix::review("Set automatic updates to match the mode")
                        .set(updates, automatic.holds()),
                )
        },
    );
}

/// The provider's own checks of hotpatching go by the image, and have rules of their own.
fn check_hotpatching<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let settings = set.vm.get("osProfile.windowsConfiguration.patchSettings");
    let (hot, mode) = (settings.get("enableHotpatching"), settings.get("patchMode"));
    let is_unmet = hot.is_true() & !mode.is("AutomaticByPlatform") & set.azurerm.is_none();
    out.when(is_unmet & Truth::PROBABLY, || {
        Finding::at(hot, format!("{hot} is on, but {}.", mode.stated()))
            .help("Use `AutomaticByPlatform` in Flexible mode, or turn hotpatching off.")
            .fix(Fix::review("Turn hotpatching off").set(hot, false))
    });
}
