use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "rolling-policy-unused",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The provider refuses a `rolling_upgrade_policy` in `Manual` mode.",
    explanation: "`Manual` is the default, so leaving `upgrade_mode` out also causes this. Azure \
        itself accepts the policy in any mode. The legacy resource accepts it outside `Rolling` \
        mode only with its default values.",
    errors: &[
        "a `rolling_upgrade_policy` block cannot be specified when `upgrade_mode` is set to",
        "`rolling_upgrade_policy` cannot be specified when `upgrade_mode` is set to",
        "`rolling_upgrade_policy` must be removed or set to default values",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            rolling_upgrade_policy {
              max_batch_instance_percent              = 20
              max_unhealthy_instance_percent          = 20
              max_unhealthy_upgraded_instance_percent = 20
              pause_time_between_batches              = "PT1M"
            }"#,
        ),
        Example::fails(
            Base::Legacy,
            "rolling_upgrade_policy {\n  max_batch_instance_percent = 10\n}",
        ),
        Example::passes(
            Base::Legacy,
            "rolling_upgrade_policy {\n  max_batch_instance_percent = 20\n}",
        ),
    ],
};

const LEGACY_DEFAULTS: [(&str, &str); 4] = [
    ("max_batch_instance_percent", "20"),
    ("max_unhealthy_instance_percent", "20"),
    ("max_unhealthy_upgraded_instance_percent", "20"),
    ("pause_time_between_batches", "PT0S"),
];

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (mode, policy) = (set.upgrade_mode(), tf.get("rolling_upgrade_policy"));
    let refused = if tf.is_legacy() {
        let differs = LEGACY_DEFAULTS
            .map(|(name, default)| policy.get(name).text().is(|text| text != default));
        mode.is_one_of(&["Manual", "Automatic"]) & Truth::any(differs)
    } else {
        mode.is("Manual")
    };
    out.when(policy.is_set() & refused, || {
        let rolling = Fix::review("Switch to Rolling upgrades").set(mode, "Rolling");
        Finding::at(policy, format!("{policy} is not allowed here, because {}.", mode.stated()))
            .related(mode, "The mode is set here.")
            .help(format!("Remove the block, or set {mode} to `Rolling`."))
            .fix(
                Fix::review("Remove the policy")
                    .note("The upgrade mode stays as it is.")
                    .remove(policy),
            )
            .fix(set.has_health_signal().holds().then_some(rolling))
    });
}
