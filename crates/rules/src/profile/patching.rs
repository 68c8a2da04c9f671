//! Patching inside the guest.

use crate::remedies::adding_health_extension;
use crate::rule::row::prelude::*;

const MODE: &str = ".patchSettings.patchMode";
const BY_PLATFORM: Condition = is(MODE, "AutomaticByPlatform");
const ON_WINDOWS: Scope = each("vm.osProfile.windowsConfiguration").sample(r#""base": "windows""#);
const OFFER: &str = "vm.storageProfile.imageReference.offer";
const SKU: &str = "vm.storageProfile.imageReference.sku";
const HOTPATCH: &str = "https://learn.microsoft.com/windows-server/get-started/hotpatch";
const UPDATES: &str = ".enableAutomaticUpdates";

pub(super) const RULES: &[Rule] = &[Rule {
    name: "patch-mode-unmet",
    summary: "The patch mode requires a setting that is missing.",
    explanation: "Patching or assessment by the platform requires the VM agent, and patching also \
        requires the Application Health extension. On Windows, automatic updates must be off in \
        `Manual` mode, and on in the other modes. Hotpatching requires `AutomaticByPlatform`.",
    sources: &[ORCHESTRATED_CODE, ARM_SCHEMA],
    examples: &[Example::passes(
        Base::ArmFlexible,
        r#""vm.osProfile.linuxConfiguration.patchSettings.patchMode": "ImageDefault""#,
    )],
    ..Rule::of(&[
        OS_CONFIGURATION
            .when(&[any(&[
                BY_PLATFORM,
                is(".patchSettings.assessmentMode", "AutomaticByPlatform"),
            ])])
            .forbids(off(".provisionVMAgent").noted("The agent is off."))
            .provider(&[
                "when `patch_mode` is set to … `provision_vm_agent` must be set to `true`",
                "when `patch_assessment_mode` is set to … `provision_vm_agent` must be set \
                    to `true`",
            ])
            .at("1")
            .says("{1 is}, which needs {it}.")
            .help("Turn the agent on.")
            .fixes(&[review("Turn the VM agent on").set("it", "true")])
            .sample(
                r#""base": "flexible", "vm.extensionProfile.extensions.0": {},
                "tf:extension_operations_enabled": false"#,
            ),
        OS_CONFIGURATION
            .when(&[BY_PLATFORM, FLEXIBLE])
            .requires(HEALTH_EXTENSION)
            .provider(&["when `patch_mode` is set to … application health extension must be \
                    configured"])
            .says("{1 is}, which needs the Application Health extension.")
            .help("Add the extension to the scale set itself.")
            .fixes(&[coded("1", |it, _| it.set.as_ref().map(adding_health_extension))]),
        MISMATCH.when(&[is(MODE, "Manual")]).forbids(on(UPDATES)),
        MISMATCH.when(&[is(MODE, "AutomaticByOS|AutomaticByPlatform")]).forbids(off(UPDATES)),
        // The provider's own checks of hotpatching go by the image, and have rules of their own.
        ON_WINDOWS
            .when(&[not(BY_PLATFORM), NOT_AZURERM])
            .forbids(on(".patchSettings.enableHotpatching"))
            .says("{it} is on, but {1 is}.")
            .help("Use `AutomaticByPlatform` in Flexible mode, or turn hotpatching off."),
        ON_WINDOWS
            .when(&[
                BY_PLATFORM,
                NOT_AZURERM,
                is(OFFER, "WindowsServer"),
                not(like(SKU, "*azure-edition*")),
            ])
            .forbids(on(".patchSettings.enableHotpatching"))
            .says("{it} is on, but {4 value} is not an Azure Edition image.")
            .help("Use an image such as `2025-datacenter-azure-edition`, or turn it off.")
            .source(HOTPATCH)
            .sample(r#""vm.storageProfile.imageReference.sku": "2022-datacenter-g2""#),
        when(&[not(FLEXIBLE), is(OFFER, "WindowsServer")])
            .forbids(like(SKU, "*-hotpatch*"))
            .says("{it is}, but a Uniform scale set cannot use a hotpatch image.")
            .help("Use Flexible mode, or an image without hotpatching.")
            .fixes(&[review("Use `2022-datacenter-azure-edition`")
                .set("it", "2022-datacenter-azure-edition")])
            .source(HOTPATCH)
            .sample(
                r#""base": "windows",
                "vm.storageProfile.imageReference.sku": "2022-datacenter-azure-edition-hotpatch""#,
            ),
        OS_CONFIGURATION
            .when(&[has(MODE), not(BY_PLATFORM), NOT_AZURERM, not(LIVE)])
            .forbids(has(".patchSettings.automaticByPlatformSettings.rebootSetting"))
            .says("{it} is only for `AutomaticByPlatform`, but {1 is}."),
    ])
}];

const MISMATCH: Row = ON_WINDOWS
    .always()
    .at("1")
    .says("{1 is}, but {it is}.")
    .help("Turn automatic updates off for `Manual`, and on for the other modes.");

const HEALTH_EXTENSION: Condition =
    fact("", &Fact::of(|it| it.of_set(|set| set.has_inline_extension(Extension::is_health))));
