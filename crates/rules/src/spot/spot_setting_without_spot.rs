use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "spot-setting-without-spot",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An eviction policy, a maximum price or a priority mix needs Spot priority.",
    explanation: "Regular instances are never evicted and have a fixed price. `Regular` is \
        the default.",
    errors: &[
        "`eviction_policy` can only be specified when `priority` is set to",
        "`max_bid_price` can only be configured when `priority` is set to",
        "`priority_mix` can only be specified when `priority` is set to",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"eviction_policy = "Delete""#),
        Example::fails(Base::Arm, r#""vm.billingProfile.maxPrice": 0.05"#),
        Example::passes(Base::Linux, "max_bid_price = -1"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (priority, price) = (set.vm.get("priority"), set.vm.get("billingProfile.maxPrice"));
    let (policy, mix) = (set.vm.get("evictionPolicy"), set.get("properties.priorityMixPolicy"));
    // The legacy resource drops the policy without a word.
    let is_regular =
        !set.is_spot() & set.vm.is_set() & !set.azurerm.is_some_and(Azurerm::is_legacy);
    let settings = [
        (policy, policy.is_set()),
        (price, price.number().is(|price| price > 0.0)),
        (mix, mix.is_set()),
    ];
    for (setting, is_given) in settings {
        out.when(is_given & is_regular & set.provider_is_witness(), || {
            Finding::at(
                setting,
                format!("{setting} is only for Spot instances, but {}.", priority.stated()),
            )
            .related(priority, "The priority is set here.")
            .help(format!("Remove it, or set {priority} to `Spot`."))
            .fix(
                Fix::review("Remove the setting")
                    .note("The instances keep regular priority.")
                    .remove(setting),
            )
        });
    }
}
