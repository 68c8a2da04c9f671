use super::outdated;
use crate::extension::samples::SCRIPT;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extensions-ignored-by-old-provider",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "This release of the provider ignores `extension` blocks.",
    explanation: "From 2.26.0 until 2.47.0, `extension` blocks are a beta feature, and are sent \
        only if the environment variable `ARM_PROVIDER_VMSS_EXTENSIONS_BETA` is `true`. Even \
        then, a block without `settings` or `protected_settings` fails as invalid JSON.",
    errors: &[
        "failed to parse JSON from `settings`",
        "failed to parse JSON from `protected_settings`",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/10528",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.46.1/azurerm/internal/features/beta_features_opt_in.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Linux, SCRIPT).provider("2.46.0"),
        Example::passes(Base::Linux, SCRIPT).provider("2.47.0"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (blocks, mended) = (tf.get("extension"), v(2, 47, 0));
    out.when(
        blocks.is_set() & tf.is_linux_or_windows() & tf.release_in(v(2, 26, 0)..mended),
        || {
            let lead = "Unless a beta flag is set in the environment, azurerm ignores `extension`";
            outdated(set, tf, blocks, mended, lead)
        },
    );
}
