use super::hotpatch::is_hotpatch_image;
use super::image_name;
use super::samples::windows_server;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "hotpatching-with-other-image",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Hotpatching is turned on for an image that the provider does not list for it.",
    explanation: "The orchestrated resource takes `hotpatching_enabled` only with the Azure \
        Editions of Windows Server 2025, and the `core` and `hotpatch` ones of 2022, in exactly \
        their letter case. It refuses every custom image, and also the plain \
        `2022-datacenter-azure-edition` that its own message names.",
    errors: &[
        "`hotpatching_enabled` can only be used with supported Windows Server images",
        "'hotpatching_enabled' field is not supported unless",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/main/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/main/internal/services/compute/shared_schema.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(
            Base::Orchestrated,
            windows_server!("2022-datacenter-azure-edition", "hotpatching_enabled = true"),
        ),
        Example::passes(Base::Orchestrated, windows_server!("2022-datacenter-azure-edition")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let flag = tf.get("os_profile.windows_configuration.hotpatching_enabled");
    let is_sent = set.vm.is_set() & tf.is_orchestrated();
    out.when(flag.is_true() & is_sent & !is_hotpatch_image(set, tf), || {
        let message =
            format!("{flag} is on, and the provider does not list {} for it.", image_name(set));
        Finding::at(flag, message)
            .help("Use a hotpatch image such as `2025-datacenter-azure-edition`, or turn it off.")
            .related(set.image.field, "This is no hotpatch image.")
            .fix(
                Fix::review("Turn hotpatching off")
                    .note("Patches then need a restart.")
                    .set(flag, false),
            )
    });
}
