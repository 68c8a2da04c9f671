use super::adding_key;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "linux-password-sign-in",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Linux instances accept a password over SSH.",
    explanation: "A password can be guessed, and every instance has the same one. An SSH key \
        cannot be guessed, and the private key is never sent to Azure.",
    errors: &[],
    sources: &[PSRULE],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            "
            admin_password = random_password.this.result
            disable_password_authentication = false",
        ),
        Example::fails(
            Base::Linux,
            "
            admin_password = random_password.this.result
            disable_password_authentication = false
            admin_ssh_key = null",
        ),
        Example::fails(
            Base::Arm,
            r#"
            "vm.osProfile": {
              "linuxConfiguration": null, "adminPassword": "[parameters('credential')]"
            }"#,
        ),
        Example::passes(Base::Linux, ""),
        Example::passes(Base::Windows, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (profile, password) = (set.vm.get("osProfile"), set.vm.get("osProfile.adminPassword"));
    let disabled = profile.get("linuxConfiguration.disablePasswordAuthentication");
    let keys = profile.get("linuxConfiguration.ssh.publicKeys");
    out.when(set.runs(Os::Linux) & password.is_set() & !disabled.is_true(), || {
        let turning_off = |fix: Fix<'a>| {
            fix.note("The password then no longer works.").set(disabled, true).remove(password)
        };
        let fix = match keys.is_set().is_no() {
            true => adding_key(set, keys.item(0)),
            false => keys.is_set().holds().then(|| Fix::review("Allow only the SSH key")),
        };
        let place = if disabled.is_written() { disabled } else { password };
        Finding::at(place, "The administrator can sign in over SSH with a password.")
            .help(format!("Add an SSH key, and set {disabled} to `true`."))
            .fix(fix.map(turning_off))
    });
}
