use super::outdated;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "provider-crashes-on-os-profile",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "This release of the provider crashes on the OS profile of an orchestrated scale \
        set.",
    explanation: "Before 2.96.0 it crashes on a `linux_configuration` without \
        `computer_name_prefix`, and before 4.34.0 on an empty `os_profile` block. Terraform then \
        only says that the plugin did not respond.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/15312",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/29809",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Orchestrated, "").provider("2.95.0"),
        Example::fails(
            Base::Orchestrated,
            "
            sku_name = null
            instances = null
            os_profile {}",
        )
        .provider("4.33.0"),
        Example::passes(Base::Orchestrated, "").provider("2.96.0"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    if !tf.is_orchestrated() {
        return;
    }
    let (profile, linux) = (tf.get("os_profile"), tf.get("os_profile.linux_configuration"));
    let (prefix, mended) = (linux.get("computer_name_prefix"), v(2, 96, 0));
    out.when(linux.is_set() & !prefix.is_set() & tf.release_in(v(2, 86, 0)..mended), || {
        outdated(set, tf, linux, mended, &format!("Without {prefix}, azurerm crashes"))
    });
    let parts = ["custom_data", "linux_configuration", "windows_configuration"];
    let is_empty = profile.is_set() & !Truth::any(parts.map(|key| profile.get(key).is_set()));
    let mended = v(4, 34, 0);
    out.when(is_empty & tf.release_in(v(2, 86, 0)..mended), || {
        outdated(set, tf, profile, mended, &format!("On an empty {profile}, azurerm crashes"))
            .fix(Fix::review("Remove the empty block").remove(profile))
    });
}
