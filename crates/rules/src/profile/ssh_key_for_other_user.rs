use super::keys::{home_path, key_paths, pointing_at};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ssh-key-for-other-user",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An SSH key is not for the administrator's account.",
    explanation: "Azure writes keys only to the administrator's \
        `/home/USER/.ssh/authorized_keys`. In Terraform, `username` in `admin_ssh_key` must match \
        `admin_username`.",
    errors: &["Destination path for SSH public keys is currently limited"],
    sources: &["https://github.com/Azure/azure-cli/issues/12459"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"admin_username = "operations""#),
        Example::fails(Base::Arm, r#""vm.osProfile.adminUsername": "operations""#),
        Example::passes(Base::Arm, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
            Finding::at(
                path,
                format!(
                    "{path} puts the key outside the home directory of the administrator, {}.",
                    user.shown()
                ),
            )
            .related(user, "The administrator is set here.")
            .help("Assign the key to that user.")
            .fix(name.map(|name| {
                pointing_at(Fix::safe("Assign the key to the administrator"), set, path, name)
            }))
        });
    }
}
