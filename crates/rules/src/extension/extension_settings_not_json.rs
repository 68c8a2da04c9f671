use super::samples::{SCRIPT, script};
use crate::rule::prelude::*;
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Origin, Restatement};

pub(super) const RULE: Rule = Rule {
    name: "extension-settings-not-json",
    stage: Stage::Plan,
    summary: "An extension's settings are not valid JSON.",
    explanation: "Terraform takes `settings` and `protected_settings` as strings. Hand-written \
        JSON is easily broken by a missing brace, or by a backslash or quote in an interpolated \
        value. `jsonencode` escapes everything.",
    errors: &["contains an invalid JSON", "failed to parse JSON from `settings`"],
    sources: &[azurerm!(
        "blob/v5.2.0/internal/services/compute/virtual_machine_scale_set_extension_resource.go"
    )],
    examples: &[
        Example::fails(
            Base::Linux,
            script!("setup", r#"settings = "{\"commandToExecute\": \"true\"""#),
        ),
        Example::fails(
            Base::Linux,
            script!(
                "setup",
                "settings = <<-JSON\n    { \"commandToExecute\": \"${local.command}\" }\n  JSON"
            ),
        )
        .beside("locals {\n  command = \"echo \\\"ready\\\"\"\n}"),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let Some(owner) =
        extension.separate.or(set.map(|set| set.resource)).filter(|it| it.azurerm.is_some())
    else {
        return;
    };
    for key in ["settings", "protectedSettings"] {
        // Lowering has decoded what is JSON, so only what it left unknown needs another look.
        let unread = Some(extension.get(key)).filter(|it| it.needs().is_some());
        let Some(text) = unread.and_then(Field::written) else { continue };
        let Some(Err(error)) = text.value().map(owner.stack.context.decode) else {
            continue;
        };
        out.when(text.is_set(), || {
            let fix = text.origin().map(Origin::root).and_then(|source| {
                if owner.stack.is_literal(source) {
                    return rewriting(text);
                }
                let fix = Fix::safe("Escape the values with `jsonencode`");
                owner.stack.restating(fix, (text, source), Restatement::EscapedJson)
            });
            Finding::at(text, format!("{text} is not valid JSON. {}", error.message))
                .help("Build it with `jsonencode`, which always produces valid JSON.")
                .fix(fix)
        });
    }
}

/// Writes literal text as `jsonencode` of what it evidently means.
fn rewriting(text: Field<'_>) -> Option<Fix<'_>> {
    let literal =
        text.value()?.as_str().filter(|_| text.origin().is_some_and(|it| it.via.is_none()))?;
    let readings = [
        literal.to_owned(),
        format!("{literal}}}"),
        format!("{literal}}}}}"),
        literal.replace('\\', "\\\\"),
    ];
    let data = readings.iter().find_map(|reading| json::data(reading, Dialect::Lenient))?;
    let call = New::Call("jsonencode", vec![New::of(&data)?]);
    Some(
        Fix::review("Write it with `jsonencode`")
            .note("Check that the result is what you intended.")
            .set_here(text, call),
    )
}
