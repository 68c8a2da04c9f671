//! The images that the provider treats as hotpatch images.

use super::samples::windows_server;
use crate::provider::Version;
use crate::remedies::adding_health_extension;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[WITHOUT_HOTPATCHING, WITH_OTHER_IMAGE];

const WITHOUT_HOTPATCHING: Rule = Rule {
    name: "hotpatch-image-without-hotpatching",
    summary: "A hotpatch image is used without all the settings that hotpatching needs.",
    explanation: "With a hotpatch image, the orchestrated resource requires `hotpatching_enabled`, \
        the patch mode `AutomaticByPlatform`, the VM agent and an Application Health extension. \
        The defaults meet only one of these four. From azurerm 4.14.0, every Azure Edition of \
        Windows Server 2025 counts as a hotpatch image.",
    errors: &["when using a hotpatching enabled image"],
    sources: &[
        ORCHESTRATED_CODE,
        azurerm!("blob/v5.2.0/internal/services/compute/shared_schema.go"),
    ],
    examples: &[
        Example::fails(Base::Orchestrated, windows_server!("2025-datacenter-azure-edition")),
        Example::passes(Base::Orchestrated, windows_server!("2022-datacenter-azure-edition")),
    ],
    ..Rule::error(Check::Provider(check_settings))
};

const BY_PLATFORM: &str = "AutomaticByPlatform";

fn check_settings<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let windows = tf.get("os_profile.windows_configuration");
    let [flag, mode, agent] =
        ["hotpatching_enabled", "patch_mode", "provision_vm_agent"].map(|key| windows.get(key));
    let settings = [
        (flag, New::from(true), flag.is_true()),
        (mode, New::from(BY_PLATFORM), mode.is(BY_PLATFORM)),
        (agent, New::from(true), !agent.is_false()),
    ];
    let has_health = set.has_inline_extension(Extension::is_health);
    let is_met = has_health & Truth::all(settings.iter().map(|(.., is_met)| *is_met));
    let applies = windows.is_set() & tf.is_orchestrated() & is_hotpatch_image(set, tf);
    out.when(applies & !is_met, || {
        let mut fix = Fix::review("Turn hotpatching on").note("Azure then patches the instances.");
        let mut lacking = Vec::new();
        for (field, value, _) in settings.into_iter().filter(|(.., is_met)| is_met.is_no()) {
            let word = if field == mode { BY_PLATFORM } else { "true" };
            lacking.push(format!("{field} set to `{word}`"));
            fix = fix.set(field, value);
        }
        if has_health.is_no() {
            lacking.push("an Application Health extension".into());
            fix = fix.and(adding_health_extension(set));
        }
        let message = format!(
            "This is a hotpatch image, so the provider requires {}.",
            lacking.join(", and ")
        );
        Finding::at(set.image.reference.get("sku"), message)
            .help("Turn hotpatching on, or use an image without it, such as `2025-datacenter-g2`.")
            .related(windows, "The patch settings go here.")
            .fix(fix)
    });
}

const WITH_OTHER_IMAGE: Rule = Rule {
    name: "hotpatching-with-other-image",
    summary: "Hotpatching is turned on, but the provider does not allow it for this image.",
    explanation: "The orchestrated resource accepts `hotpatching_enabled` only with the Azure \
        Editions of Windows Server 2025, and the `core` and `hotpatch` editions of 2022. The names \
        are case-sensitive. It refuses all custom images, and also plain \
        `2022-datacenter-azure-edition`, even though its error message lists that SKU.",
    errors: &[
        "`hotpatching_enabled` can only be used with supported Windows Server images",
        "'hotpatching_enabled' field is not supported unless",
    ],
    sources: &[
        ORCHESTRATED_CODE,
        azurerm!("blob/v5.2.0/internal/services/compute/shared_schema.go"),
    ],
    examples: &[
        Example::fails(
            Base::Orchestrated,
            windows_server!("2022-datacenter-azure-edition", "hotpatching_enabled = true"),
        ),
        Example::passes(Base::Orchestrated, windows_server!("2022-datacenter-azure-edition")),
    ],
    ..Rule::error(Check::Provider(check_image))
};

fn check_image<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let flag = tf.get("os_profile.windows_configuration.hotpatching_enabled");
    let is_sent = set.vm.is_set() & tf.is_orchestrated();
    out.when(flag.is_true() & is_sent & !is_hotpatch_image(set, tf), || {
        let message =
            format!("{flag} is on, but the provider does not allow hotpatching for {}.", set.image);
        let fix = Fix::review("Turn hotpatching off").note("Patches then need a restart.");
        Finding::at(flag, message)
            .help("Use a hotpatch image such as `2025-datacenter-azure-edition`, or turn it off.")
            .related(set.image.field, "This is not a hotpatch image.")
            .fix(fix.set(flag, false))
    });
}

/// Each SKU with the release that first lists it. Each has a variant that ends in `-smalldisk`.
const SKUS: [(&str, Version); 4] = [
    ("2022-datacenter-azure-edition-core", v(2, 96, 0)),
    ("2022-datacenter-azure-edition-hotpatch", v(3, 89, 0)),
    ("2025-datacenter-azure-edition", v(4, 14, 0)),
    ("2025-datacenter-azure-edition-core", v(4, 14, 0)),
];

/// The provider compares the names in their exact letter case.
fn is_hotpatch_image<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>) -> Truth<'a> {
    let part = |key| set.image.reference.get(key).text();
    let is_listed = |sku: &str| {
        let listed = SKUS.iter().find(|(name, _)| *name == sku.trim_end_matches("-smalldisk"));
        listed.map_or(Truth::NO, |(_, since)| tf.release_in(*since..))
    };
    part("publisher").is(|publisher| publisher == "MicrosoftWindowsServer")
        & part("offer").is(|offer| offer == "WindowsServer")
        & part("sku").is(is_listed)
}
