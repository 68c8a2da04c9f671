use super::hotpatch::is_hotpatch_image;
use super::samples::windows_server;
use crate::remedies::adding_health_extension;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "hotpatch-image-without-hotpatching",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A hotpatch image is used without all the settings that hotpatching needs.",
    explanation: "With a hotpatch image, the orchestrated resource requires \
        `hotpatching_enabled`, the patch mode `AutomaticByPlatform`, the VM agent and an \
        Application Health extension. The defaults meet only one of these four. From azurerm \
        4.14.0, every Azure Edition of Windows Server 2025 counts as a hotpatch image.",
    errors: &["when using a hotpatching enabled image"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/shared_schema.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Orchestrated, windows_server!("2025-datacenter-azure-edition")),
        Example::passes(Base::Orchestrated, windows_server!("2022-datacenter-azure-edition")),
    ],
};

const BY_PLATFORM: &str = "AutomaticByPlatform";

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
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
            lacking.push(format!(
                "{field} set to `{}`",
                if field == mode { BY_PLATFORM } else { "true" }
            ));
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
