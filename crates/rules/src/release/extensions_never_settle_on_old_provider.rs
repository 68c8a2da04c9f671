use super::outdated;
use crate::extension::samples::script;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extensions-never-settle-on-old-provider",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "This release of the provider plans changes to extensions that have not changed.",
    explanation: "Before 2.60.0, the provider compares `extension` blocks in whatever order Azure \
        lists them. From 2.60.0 until 2.79.0, it plans a change for every extension that has \
        `protected_settings`.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/11425",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/13440",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Linux, PROTECTED).provider("2.78.0"),
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Example"
              type                 = "Agent"
              type_handler_version = "1.0"
            }
            extension {
              name                 = "other"
              publisher            = "Example"
              type                 = "Other"
              type_handler_version = "1.0"
            }"#,
        )
        .provider("2.59.0"),
        Example::passes(Base::Linux, PROTECTED).provider("2.79.0"),
    ],
};

const PROTECTED: &str =
    script!("setup", r#"protected_settings = jsonencode({ commandToExecute = "true" })"#);

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let blocks = tf.get("extension");
    let is_compared = !set.ignores_changes_to("extension") & tf.is_linux_or_windows();
    let has_secrets = blocks.any(|block| block.get("protected_settings").is_set());
    let is_unsettled = (blocks.count().is(|count| count > 1)
        & tf.release_in(v(2, 47, 0)..v(2, 60, 0)))
        | (has_secrets & tf.release_in(v(2, 60, 0)..v(2, 79, 0)));
    out.when(is_compared & is_unsettled, || {
        // The release that fixes the first fault brings the second.
        let mended = if has_secrets.is_no() { v(2, 60, 0) } else { v(2, 79, 0) };
        outdated(set, tf, blocks, mended, "Plans may show false changes to `extension` in azurerm")
    });
}
