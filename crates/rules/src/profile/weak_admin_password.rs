use super::keys::takes_password;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "weak-admin-password",
    severity: Severity::Error,
    stage: Stage::Create,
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
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Windows, r#"admin_password = "lowercase""#),
        Example::fails(Base::ArmWindows, r#""vm.osProfile.adminPassword": "P@ssw0rd""#),
        Example::fails(Base::Windows, r#"admin_password = "Three kinds 4 sure\n""#),
        Example::passes(Base::Windows, r#"admin_password = "Three kinds 4 sure""#),
    ],
};

const BANNED: [&str; 10] = [
    "abc@123",
    "iloveyou!",
    "P@$$w0rd",
    "P@ssw0rd",
    "P@ssword123",
    "Pa$$word",
    "pass@word1",
    "Password!",
    "Password1",
    "Password22",
];

/// What the importer writes in place of the password that Azure withholds.
const IMPORTED: &str = "ignored-as-imported";

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
    } else if BANNED.contains(&text) {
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
