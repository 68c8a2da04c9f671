use super::samples::{SCRIPT, handler, script};
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "script-setting-malformed",
    stage: Stage::Runtime,
    summary: "A setting of the Custom Script extension for Linux is unknown, misplaced or of the \
        wrong type.",
    explanation: "The extension validates its settings and protected settings against a schema \
        when it runs on the instance. Storage credentials and `managedIdentity` belong in the \
        protected settings. `fileUris` is a list, and `timestamp` a number.",
    errors: &[
        "json validation error: invalid public settings JSON",
        "json validation error: invalid protected settings JSON",
    ],
    sources: &[
        "https://github.com/Azure/custom-script-extension-linux/blob/56a1e6fc634fdc09a155a8c29a2d4ef4e6dd01a0/main/schema.go",
        "https://github.com/MicrosoftDocs/azure-docs/issues/14631",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            script!(
                "setup",
                r#"settings = jsonencode({ commandToExecute = "true", managedIdentity = {} })"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""settings": { "commandToExecute": "true", "timeStamp": 1,
                  "fileUris": "https://example.com/setup.sh" }"#
            ),
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

const IN_EITHER: [&str; 3] = ["commandToExecute", "script", "fileUris"];
const ONLY_OPEN: &[&str] = &["skipDos2Unix", "timestamp"];
const ONLY_PROTECTED: &[&str] = &["storageAccountName", "storageAccountKey", "managedIdentity"];

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let runs = extension.is("Microsoft.Azure.Extensions", "CustomScript");
    if !runs.holds() || set.is_some_and(|set| set.runs(Os::Windows).holds()) {
        return;
    }
    let (open, protected) = (extension.get("settings"), extension.get("protectedSettings"));
    for (block, own, other, foreign) in
        [(open, ONLY_OPEN, protected, ONLY_PROTECTED), (protected, ONLY_PROTECTED, open, ONLY_OPEN)]
    {
        let known = || IN_EITHER.into_iter().chain(own.iter().copied());
        for (key, field) in block.members() {
            let is_sent = runs & field.is_set();
            if known().any(|name| name == key) {
                check_type(key, field, is_sent, out);
            } else if foreign.contains(&key) {
                out.when(is_sent, || {
                    Finding::at(field, format!("`{key}` belongs in {other}, not in {block}."))
                        .help("Move it there.")
                });
            } else {
                let meant = closest(key, known());
                // A later handler may know more names.
                out.when(is_sent & (Truth::PROBABLY | meant.is_some()), || {
                    unknown(block, key, meant)
                });
            }
        }
    }
}

fn unknown<'a>(block: Field<'a>, key: &'a str, meant: Option<&str>) -> Finding<'a> {
    let field = block.member(key);
    let fix = match meant.filter(|meant| block.members().all(|(other, _)| other != *meant)) {
        Some(meant) => Fix::review(format!("Rename it to `{meant}`")).rename(field, meant),
        None => Fix::review("Remove it").remove(field),
    };
    Finding::at(field, format!("The Custom Script extension has no setting {}.", quoted(key)))
        .help("Setting names are case-sensitive.")
        .fix(fix)
}

fn check_type<'a>(key: &str, field: Field<'a>, is_sent: Truth<'a>, out: &mut Findings<'a>) {
    let (wanted, value) = match key {
        "fileUris" => ("a list", field.origin().map(|at| New::List(vec![New::Copy(at.clone())]))),
        "timestamp" => ("a number", field.number().value().map(New::from)),
        "skipDos2Unix" => ("a boolean", field.flag().value().map(New::from)),
        _ => return,
    };
    let is_string = field.value().is_some_and(|value| value.as_str().is_some());
    // Published scale sets have a quoted `timestamp`, so only a lone file is certain to fail.
    let is_firm = Truth::PROBABLY | (key == "fileUris");
    out.when(is_sent & is_firm & (is_string && field.text().value().is_some()), || {
        Finding::at(field, format!("{field} is a string, but the extension needs {wanted}."))
            .help(format!("Write it as {wanted}."))
            .fix(value.map(|value| Fix::safe(format!("Make it {wanted}")).set_here(field, value)))
    });
}
