use super::hotpatch::is_hotpatch_image;
use super::samples::windows_server;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "hotpatching-with-other-image",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Hotpatching is turned on, but the provider does not allow it for this image.",
    explanation: "The orchestrated resource accepts `hotpatching_enabled` only with the Azure \
        Editions of Windows Server 2025, and the `core` and `hotpatch` editions of 2022. The \
        names are case-sensitive. It refuses all custom images, and also plain \
        `2022-datacenter-azure-edition`, even though its error message lists that SKU.",
    errors: &[
        "`hotpatching_enabled` can only be used with supported Windows Server images",
        "'hotpatching_enabled' field is not supported unless",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/shared_schema.go",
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
            format!("{flag} is on, but the provider does not allow hotpatching for {}.", set.image);
        Finding::at(flag, message)
            .help("Use a hotpatch image such as `2025-datacenter-azure-edition`, or turn it off.")
            .related(set.image.field, "This is not a hotpatch image.")
            .fix(
                Fix::review("Turn hotpatching off")
                    .note("Patches then need a restart.")
                    .set(flag, false),
            )
    });
}
