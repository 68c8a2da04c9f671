//! The ways in which the administrator signs in.

use super::keys::{adding_key, home_path, key_paths, keys, pointing_at, takes_password};
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[NO_WAY, KEY_FOR_OTHER_USER, LINUX_PASSWORD];

const NO_WAY: Rule = Rule {
    name: "no-way-to-sign-in",
    summary: "The administrator has neither a usable password nor an SSH key.",
    explanation: "The Linux and orchestrated resources disable password authentication by default, \
        so a password alone is not enough. The provider does not check this, and Azure refuses it.",
    errors: &[
        "Authentication using either SSH or by user name and password must be enabled",
        "at least one SSH key must be specified if `disable_password_authentication` is enabled",
        "Required parameter 'adminPassword' is missing",
    ],
    sources: &[LINUX_CODE, LINUX_DOCS],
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
    ..Rule::error(Check::ScaleSet(check_ways))
};

fn check_ways<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (profile, keys) = (set.vm.get("osProfile"), keys(set));
    let (user, password) = (profile.get("adminUsername"), profile.get("adminPassword"));
    let disabled = profile.get("linuxConfiguration.disablePasswordAuthentication");
    out.when(disabled.is_true() & !keys.is_set().unless_by_default(), || {
        let allowing = Fix::review("Allow password authentication")
            .note("An SSH key is more secure than a password.")
            .set(disabled, false);
        let why = disabled.stated();
        let message = format!("There is no SSH key, and a password cannot be used because {why}.");
        Finding::at(if password.is_written() { password } else { disabled }, message)
            .related(disabled, "This disables password authentication.")
            .help(format!("Add a key to {keys}, or set {disabled} to `false` and set a password."))
            .fix(password.is_set().holds().then_some(allowing))
            .fix(adding_key(set, keys.item(0)))
    });
    // An export leaves the password out, and the Windows resources require it by their schema.
    let is_ours = set.azurerm.is_none_or(|tf| tf.is_legacy() || !set.runs(Os::Windows).holds())
        && !set.is_live();
    let has_either = (password.is_supplied() | keys.is_set()).unless_by_default();
    let is_locked_out = user.is_set() & takes_password(set) & !has_either;
    out.when(is_locked_out & is_ours & set.provider_is_witness(), || {
        Finding::at(user, format!("The administrator has no {password} and no SSH key."))
            .help("Set a password or, on Linux, an SSH key.")
            .fix(Fix::review("Declare an input for a password").ask_for_password(set, password))
    });
}

const KEY_FOR_OTHER_USER: Rule = Rule {
    name: "ssh-key-for-other-user",
    summary: "An SSH key is not for the administrator's account.",
    explanation: "Azure writes keys only to the administrator's `/home/USER/.ssh/authorized_keys`. \
        In Terraform, `username` in `admin_ssh_key` must match `admin_username`.",
    errors: &["Destination path for SSH public keys is currently limited"],
    sources: &["https://github.com/Azure/azure-cli/issues/12459"],
    examples: &[
        Example::fails(Base::Linux, r#"admin_username = "operations""#),
        Example::fails(Base::Arm, r#""vm.osProfile.adminUsername": "operations""#),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::error(Check::ScaleSet(check_paths))
};

fn check_paths<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let user = set.vm.get("osProfile.adminUsername");
    for path in key_paths(set) {
        let expected = user.value().and_then(|it| it.symbolic()).map(|name| home_path(&name));
        let is_same = expected.is_some() && expected == path.value().and_then(|it| it.symbolic());
        let differs = path
            .text()
            .zip(user.text())
            .is(|(path, user)| !path.eq_ignore_ascii_case(&home_path(user)));
        out.when(differs & !is_same, || {
            let name = user.text().value().filter(|_| !user.is_sensitive());
            let fix = Fix::safe("Assign the key to the administrator");
            let message = format!(
                "{path} puts the key outside the home directory of the administrator, {}.",
                user.shown()
            );
            Finding::at(path, message)
                .related(user, "The administrator is set here.")
                .help("Assign the key to that user.")
                .fix(name.map(|name| pointing_at(fix, set, path, name)))
        });
    }
}

const LINUX_PASSWORD: Rule = Rule {
    name: "linux-password-sign-in",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Linux instances accept a password over SSH.",
    explanation: "A password can be guessed, and every instance has the same one. An SSH key \
        cannot be guessed, and the private key is never sent to Azure.",
    sources: &[PSRULE],
    examples: &[
        Example::fails_in_both(
            r#""vm.osProfile.adminPassword": "[parameters('credential')]",
            "vm.osProfile.linuxConfiguration": { "disablePasswordAuthentication": false,
            "ssh": null }"#,
        ),
        Example::passes(Base::Linux, ""),
        Example::passes(Base::Windows, ""),
    ],
    ..Rule::of(&[when(&[LINUX, has(PASSWORD)])
        .requires(on("vm.osProfile.linuxConfiguration.disablePasswordAuthentication"))
        .says("The administrator can sign in over SSH with a password.")
        .related(&[("it", "This allows the password.")])
        .help("Add an SSH key, and set {it} to `true`.")
        .fixes(&[
            without_password(coded(KEYS, |it, keys| adding_key(it.set.as_ref()?, keys.item(0))))
                .only_if(&[lacks(KEYS)]),
            without_password(review("Allow only the SSH key")).only_if(&[has(KEYS)]),
        ])
        .sample(r#""vm.osProfile.adminPassword": "[parameters('credential')]""#)])
};

const PASSWORD: &str = "vm.osProfile.adminPassword";
const KEYS: &str = "vm.osProfile.linuxConfiguration.ssh.publicKeys";

const fn without_password(fix: Remedy) -> Remedy {
    fix.set("it", "true").remove(PASSWORD).note("The password then no longer works.")
}
