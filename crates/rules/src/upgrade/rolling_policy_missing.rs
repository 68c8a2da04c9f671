use super::samples::with_health;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "rolling-policy-missing",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "In `Rolling` mode the provider needs a `rolling_upgrade_policy` block.",
    explanation: "Azure has defaults for the policy, but the Linux, Windows and orchestrated \
        resources require the block. `terraform validate` does not catch this.",
    errors: &[
        "a `rolling_upgrade_policy` block must be specified when `upgrade_mode` is set to",
        "`rolling_upgrade_policy` is required when `upgrade_mode` is set to",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(
            Base::Linux,
            with_health!(
                r#"
            upgrade_mode = "Rolling""#
            ),
        ),
        Example::passes(Base::Linux, r#"upgrade_mode = "Automatic""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (mode, policy) = (set.upgrade_mode(), tf.get("rolling_upgrade_policy"));
    out.when(mode.is("Rolling") & !policy.is_set() & !tf.is_legacy(), || {
        let defaults = Fix::safe("Add the policy with Azure's defaults")
            .set(policy.get("max_batch_instance_percent"), 20)
            .set(policy.get("max_unhealthy_instance_percent"), 20)
            .set(policy.get("max_unhealthy_upgraded_instance_percent"), 20)
            .set(policy.get("pause_time_between_batches"), "PT0S");
        Finding::at(mode, format!("{}, which needs a {policy} block.", mode.stated()))
            .help("Add the block, with the batch size and the pause between batches.")
            .stage(if tf.is_orchestrated() { Stage::Plan } else { Stage::Create })
            .fix(defaults)
    });
}
