use super::keys::{adding_key, keys, takes_password};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "no-way-to-sign-in",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The administrator has neither a usable password nor an SSH key.",
    explanation: "The Linux and orchestrated resources disable password authentication by \
        default, so a password alone is not enough. The provider does not check this, and Azure \
        refuses it.",
    errors: &[
        "Authentication using either SSH or by user name and password must be enabled",
        "at least one SSH key must be specified if `disable_password_authentication` is enabled",
        "Required parameter 'adminPassword' is missing",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/r/linux_virtual_machine_scale_set.html.markdown",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            "admin_ssh_key = null\nadmin_password = random_password.this.result",
        ),
        Example::fails(Base::Linux, "admin_ssh_key = null"),
        Example::fails(Base::Arm, r#""vm.osProfile.linuxConfiguration.ssh": null"#),
        Example::fails(Base::ArmWindows, r#""vm.osProfile.adminPassword": null"#),
        Example::passes(Base::Linux, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (profile, keys) = (set.vm.get("osProfile"), keys(set));
    let (password, disabled) = (
        profile.get("adminPassword"),
        profile.get("linuxConfiguration.disablePasswordAuthentication"),
    );
    out.when(disabled.is_true() & !keys.is_set().unless_by_default(), || {
        let allowing = Fix::review("Allow password authentication")
            .note("An SSH key is more secure than a password.")
            .set(disabled, false);
        Finding::at(
            if password.is_written() { password } else { disabled },
            format!(
                "There is no SSH key, and a password cannot be used because {}.",
                disabled.stated()
            ),
        )
        .related(disabled, "This disables password authentication.")
        .help(format!("Add a key to {keys}, or set {disabled} to `false` and set a password."))
        .fix(password.is_set().holds().then_some(allowing))
        .fix(adding_key(set, keys.item(0)))
    });
    // An export leaves the password out, and the Windows resources require it by their schema.
    let is_ours = set.azurerm.is_none_or(|tf| tf.is_legacy() || !set.runs(Os::Windows).holds())
        && !set.is_live();
    let has_user = profile.get("adminUsername").is_set();
    out.when(
        has_user
            & takes_password(set)
            & !(password.is_supplied() | keys.is_set()).unless_by_default()
            & is_ours
            & set.provider_is_witness(),
        || {
            let asking =
                Fix::review("Declare an input for a password").ask_for_password(set, password);
            Finding::at(
                profile.get("adminUsername"),
                format!("The administrator has no {password} and no SSH key."),
            )
            .help("Set a password or, on Linux, an SSH key.")
            .fix(asking)
        },
    );
}
