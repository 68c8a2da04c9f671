use super::samples::{SCRIPT, script};
use crate::rule::prelude::*;
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Edit, Span};

pub(super) const RULE: Rule = Rule {
    name: "extension-settings-not-json",
    severity: Severity::Error,
    stage: Stage::Plan,
    summary: "An extension's settings are not valid JSON.",
    explanation: "Terraform takes `settings` and `protected_settings` as strings. Hand-written \
        JSON is easily broken by a missing brace, or by a backslash or quote in an interpolated \
        value. `jsonencode` escapes everything.",
    errors: &["contains an invalid JSON", "failed to parse JSON from `settings`"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set_extension_resource.go",
    ],
    check: Check::Extension(check),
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
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let Some(owner) =
        extension.separate.or(set.map(|set| set.resource)).filter(|it| it.azurerm.is_some())
    else {
        return;
    };
    let sources = owner.stack.context.sources;
    for key in ["settings", "protectedSettings"] {
        // Lowering has decoded what is JSON, so only what it left unknown needs another look.
        let unread = Some(extension.get(key)).filter(|it| it.needs().is_some());
        let Some(text) = unread.and_then(Field::written) else { continue };
        let Some(Err(error)) = text.value().map(owner.stack.context.decode) else {
            continue;
        };
        out.when(text.is_set(), || {
            let source = text
                .origin()
                .map(|origin| origin.root().span)
                .map(|span| (span, sources.text(span)));
            let fix = source.and_then(|(span, source)| {
                if source.contains("${") { escaping(span, source) } else { rewriting(text) }
            });
            Finding::at(text, format!("{text} is not valid JSON. {}", error.message))
                .help("Build it with `jsonencode`, which always produces valid JSON.")
                .fix(fix)
        });
    }
}

/// In a heredoc, turns each `"${value}"` into `${jsonencode(value)}`, if that is all it takes.
fn escaping<'a>(span: Span, source: &str) -> Option<Fix<'a>> {
    let body = source.strip_prefix("<<")?.split_once('\n')?.1.rsplit_once('\n')?.0;
    let (mut edits, mut skeleton) = (Vec::new(), body.to_owned());
    for (at, opening) in source.match_indices("\"${") {
        let (value, rest) = source[at + opening.len()..].split_once('}')?;
        if rest.starts_with('"') && !value.contains('{') {
            let (start, whole) = (span.start as usize + at, format!("\"${{{value}}}\""));
            edits.push(Edit {
                span: Span::new(span.file, start..start + whole.len()),
                text: format!("${{jsonencode({value})}}"),
            });
            skeleton = skeleton.replacen(&whole, "null", 1);
        }
    }
    let is_cured = !skeleton.contains("${") && json::data(&skeleton, Dialect::Strict).is_some();
    is_cured.then(|| Fix::safe("Escape the values with `jsonencode`").edits(edits))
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
