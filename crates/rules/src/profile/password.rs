//! The administrator's password.

use vmsslint_source::Origin;

use super::keys::takes_password;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[WEAK, IN_PLAIN_TEXT, PARAMETER_NOT_SECURE];

const WEAK: Rule = Rule {
    name: "weak-admin-password",
    summary: "The administrator's password does not meet Azure's requirements.",
    explanation: "A password must have 8 to 123 characters on Windows, and 6 to 72 on Linux. It \
        needs three of these: lowercase letters, uppercase letters, digits and symbols. Ten \
        well-known passwords are not allowed. Only the orchestrated resource checks this before \
        Azure does.",
    errors: &[
        "The supplied password must be between … characters long and must satisfy at least 3 of \
         password complexity requirements",
        "did not meet minimum password complexity requirements",
        "The Admin password specified is not allowed",
    ],
    sources: &[ARM_SCHEMA],
    examples: &[
        Example::fails(Base::Windows, r#"admin_password = "lowercase""#),
        Example::fails(Base::ArmWindows, r#""vm.osProfile.adminPassword": "P@ssw0rd""#),
        Example::fails(Base::Windows, r#"admin_password = "Three kinds 4 sure\n""#),
        Example::passes(Base::Windows, r#"admin_password = "Three kinds 4 sure""#),
    ],
    ..Rule::error(Check::ScaleSet(check_strength))
};

const BANNED: &str = "abc@123 iloveyou! P@$$w0rd P@ssw0rd P@ssword123 Pa$$word pass@word1 \
    Password! Password1 Password22";

/// What the importer writes in place of the password that Azure withholds.
const IMPORTED: &str = "ignored-as-imported";

fn check_strength<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let password = set.vm.get("osProfile.adminPassword");
    let Some(text) = password.text().value().filter(|text| *text != IMPORTED) else { return };
    let (least, most) = match set.os().value() {
        Some(Os::Windows) => (8, 123),
        Some(Os::Linux) => (6, 72),
        None => (6, 123),
    };
    let kinds: [fn(char) -> bool; 4] =
        [char::is_lowercase, char::is_uppercase, char::is_numeric, |c| !c.is_ascii_alphanumeric()];
    let mut is_sure = true;
    let fault = if !(least..=most).contains(&text.chars().count()) {
        format!("must be {least} to {most} characters long")
    } else if kinds.into_iter().filter(|kind| text.contains(*kind)).count() < 3 {
        "needs three of these: lowercase letters, uppercase letters, digits and symbols".into()
    } else if BANNED.split(' ').any(|banned| banned == text) {
        "is one of the well-known passwords that Azure refuses".into()
    } else if text.contains(char::is_control) {
        is_sure = false;
        "contains a line break or another control character".into()
    } else {
        return;
    };
    let is_checked = takes_password(set) | set.azurerm.is_some_and(Azurerm::is_orchestrated);
    out.when(password.is_set() & is_checked & (Truth::PROBABLY | is_sure), || {
        let asking =
            Fix::review("Declare an input for the password").ask_for_password(set, password);
        Finding::at(password, format!("{password} {fault}."))
            .help("Use a long, random password, and keep it out of the configuration.")
            .fix(asking)
    });
}

const IN_PLAIN_TEXT: Rule = Rule {
    name: "password-in-plain-text",
    stage: Stage::Plan,
    summary: "The admin password is hard-coded.",
    explanation: "A password in a literal or a default is visible to anyone who has the file, and \
        stays in the repository's history. Pass it in as a sensitive variable or parameter without \
        a default, or read it from a key vault.",
    sources: &[TEMPLATE_TESTS],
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
    ..Rule::advice(Check::ScaleSet(check_literal))
};

fn check_literal<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let password = set.vm.get("osProfile.adminPassword");
    let Some(source) = password.origin().map(Origin::root).filter(|_| !set.is_planned()) else {
        return;
    };
    // A variable file is the usual place for a secret that is kept out of the repository.
    let is_given = set.stack.is_in_variable_file(source.span);
    let is_spelled = set.stack.is_spelled_out(password);
    out.when(is_spelled & !is_given, || {
        let fix = Fix::review("Pass the password in as an input").ask_for_password(set, password);
        Finding::at(password, format!("{password} is hard-coded."))
            .help("Pass it in as a sensitive input without a default, and change the password.")
            .fix(fix)
    });
}

const PARAMETER_NOT_SECURE: Rule = Rule {
    name: "password-parameter-not-secure",
    stage: Stage::Plan,
    summary: "The admin password comes from a parameter that is not a `securestring`.",
    explanation: "Azure stores the values of non-secure parameters in the deployment history, \
        where anyone with read access to the resource group can see them.",
    sources: &[TEMPLATE_TESTS],
    examples: &[
        Example::fails(
            Base::ArmWindows,
            r#""vm.osProfile.adminPassword": "[parameters('password')]""#,
        )
        .declaring(r#""password": { "type": "string" }"#),
        Example::passes(
            Base::ArmWindows,
            r#""vm.osProfile.adminPassword": "[parameters('password')]""#,
        )
        .declaring(r#""password": { "type": "secureString" }"#),
    ],
    ..Rule::advice(Check::ScaleSet(check_parameter))
};

fn check_parameter<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let password = set.vm.get("osProfile.adminPassword");
    let Some(value) = password.value().filter(|_| set.terraform.is_none()) else { return };
    let is_parameter = value.as_unknown().is_some_and(|it| it.input().is_some());
    // A fragment does not show how its parameters are declared.
    let is_declared = !set.stack.reading.incomplete;
    out.when(is_parameter && is_declared && !value.marks.sensitive, || {
        Finding::at(password, format!("{password} comes from a parameter that is not secure."))
            .help("Change the parameter's `type` to `securestring`, or add `@secure()` in Bicep.")
    });
}
