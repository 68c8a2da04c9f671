use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "provider-crashes-on-block",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "This release of the provider crashes on a block that lacks a value.",
    explanation: "Before 2.7.0 it crashes on `boot_diagnostics` with an empty storage account \
                  URI. Before 2.20.0 it crashes on an autoscale `notification` without `email`.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/6569",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/7835",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "boot_diagnostics {\n  storage_account_uri = \"\"\n}")
            .provider("2.6.0"),
        Example::fails(Base::Linux, "").beside(WEBHOOK_ONLY).provider("2.19.0"),
        Example::passes(Base::Linux, "").beside(WEBHOOK_ONLY).provider("2.20.0"),
    ],
};

const WEBHOOK_ONLY: &str = crate::autoscale::scaling!(
    "",
    "\n  notification {\n    webhook {\n      service_uri = \"https://example.com/scaled\"\n    \
     }\n  }\n"
);

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    let Some(tf) = resource.azurerm else { return };
    let (block, needed, fixed_in) = if tf.is_linux_or_windows() {
        (tf.get("boot_diagnostics"), "storage_account_uri", v(2, 7, 0))
    } else if resource.kind == "microsoft.insights/autoscalesettings" {
        (tf.get("notification"), "email", v(2, 20, 0))
    } else {
        return;
    };
    let needed = block.get(needed);
    out.when(block.is_set() & !needed.is_set() & tf.release_in(v(2, 0, 0)..fixed_in), || {
        Finding::at(block, format!("Without {needed}, azurerm crashes before {fixed_in}."))
            .help(format!("Use azurerm {fixed_in} or later."))
            .fix(Fix::raising_provider(resource, tf, fixed_in))
    });
}
