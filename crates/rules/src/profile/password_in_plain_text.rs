use vmsslint_source::Origin;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "password-in-plain-text",
    severity: Severity::Advice,
    stage: Stage::Plan,
    summary: "The admin password is hard-coded.",
    explanation: "A password in a literal or a default is visible to anyone who has the file, and \
        stays in the repository's history. Pass it in as a sensitive variable or parameter \
        without a default, or read it from a key vault.",
    errors: &[],
    sources: &[TEMPLATE_TESTS],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Windows, r#"admin_password = "Tr0ub4dor-and-3""#),
        Example::fails(
            Base::ArmWindows,
            r#""vm.osProfile.adminPassword": "[parameters('password')]""#,
        )
        .declaring(r#""password": { "type": "securestring", "defaultValue": "Tr0ub4dor-and-3" }"#),
        Example::passes(Base::Windows, ""),
        Example::passes(Base::ArmWindows, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let password = set.vm.get("osProfile.adminPassword");
    let Some(source) = password.origin().map(Origin::root).filter(|_| !set.is_planned()) else {
        return;
    };
    // A variable file is the usual place for a secret that is kept out of the repository.
    let is_given = set.stack.is_in_variable_file(source.span);
    let is_spelled = password.text().is(|text| set.stack.is_written_in(password, text));
    out.when(is_spelled & !is_given, || {
        let fix = Fix::review("Pass the password in as an input").ask_for_password(set, password);
        Finding::at(password, format!("{password} is hard-coded."))
            .help("Pass it in as a sensitive input without a default, and change the password.")
            .fix(fix)
    });
}
