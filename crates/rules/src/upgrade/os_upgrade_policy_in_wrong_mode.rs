use super::samples::with_health;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrade-policy-in-wrong-mode",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The provider refuses `automatic_os_upgrade_policy` in `Manual` mode.",
    explanation: "The block is refused whatever its values are, and `Manual` is the default. \
        Before azurerm 3.30.0 it is refused in `Rolling` mode too.",
    errors: &[
        "an `automatic_os_upgrade_policy` block cannot be specified when `upgrade_mode` is not \
         set to `Automatic`",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/18605",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(
            Base::Linux,
            with_health!(
                "
            automatic_os_upgrade_policy {
              enable_automatic_os_upgrade = true
              disable_automatic_rollback  = false
            }"
            ),
        ),
        Example::passes(
            Base::Linux,
            with_health!(
                r#"
            upgrade_mode = "Automatic"
            automatic_os_upgrade_policy {
              enable_automatic_os_upgrade = true
              disable_automatic_rollback  = false
            }"#
            ),
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (mode, policy) = (set.upgrade_mode(), tf.get("automatic_os_upgrade_policy"));
    let written = policy.is_set() & tf.is_linux_or_windows();
    let removal = || {
        Fix::review("Remove the policy")
            .note("The OS is then not upgraded automatically.")
            .remove(policy)
    };
    out.when(written & mode.is("Manual"), || {
        let automatic = Fix::review("Switch to Automatic upgrades")
            .note("Azure may then restart all instances at once when the model changes.")
            .set(mode, "Automatic");
        Finding::at(policy, format!("{policy} is not allowed here, because {}.", mode.stated()))
            .related(mode, "The mode is set here.")
            .help(format!("Set {mode} to `Automatic` or `Rolling`, or remove the block."))
            .fix(set.os_upgrade().is_true().holds().then_some(automatic))
            .fix(removal())
    });
    let fixed_in = v(3, 30, 0);
    out.when(written & mode.is("Rolling") & tf.release_in(..fixed_in), || {
        Finding::at(
            policy,
            format!("Before azurerm {fixed_in}, {policy} is not allowed when {}.", mode.stated()),
        )
        .related(mode, "The mode is set here.")
        .mended_in(fixed_in, set, tf)
        .fix(removal())
    });
}
