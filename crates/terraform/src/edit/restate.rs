//! Tells the form of HCL, and writes it in another.

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Edit, Form, New, Origin, Restated, Restatement, Sources, Span};

use crate::kinds;
use crate::syntax::text::is_identifier;

pub(crate) fn form<'s>(sources: &'s Sources, origin: &Origin) -> Form<'s> {
    let text = sources.text(origin.span);
    if origin.syntax == kinds::BLOCK {
        let is_plain = origin.key.is_some_and(|header| is_identifier(sources.text(header)));
        return if is_plain { Form::Block } else { Form::Other };
    }
    if let Some(inside) = text.strip_prefix(['[', '{']) {
        let is_loop = inside.split_whitespace().next() == Some("for");
        return if is_loop || origin.via.is_some() { Form::Other } else { Form::WrittenOut };
    }
    let kind = text.trim_start_matches("data.").split('.').next().unwrap_or_default();
    match text.rsplit_once('.') {
        Some((_, name)) if is_identifier(kind) && is_identifier(name) => {
            Form::Attribute { kind, name }
        }
        _ => Form::Other,
    }
}

pub(crate) fn restate(sources: &Sources, at: &Origin, how: Restatement<'_>) -> Option<Restated> {
    matches!(at.syntax, kinds::EXPRESSION | kinds::BLOCK).then_some(())?;
    let text = sources.text(at.span);
    let expression = |text| Some(Restated::Value(New::Expression(text)));
    let is_simple = text.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    let operand = if is_simple { text.to_owned() } else { format!("({text})") };
    Some(Restated::Edits(match how {
        Restatement::Attribute { from, to } => {
            return expression([text.strip_suffix(from)?, to].concat());
        }
        Restatement::After(start) => {
            let arguments = vec![(start.replace('%', "%%") + "%s").into(), New::Copy(at.clone())];
            return Some(Restated::Value(New::Call("format", arguments)));
        }
        Restatement::Negation => return expression(format!("!{operand}")),
        Restatement::Choice(yes, no) => {
            return expression(format!("{operand} ? \"{yes}\" : \"{no}\""));
        }
        Restatement::Argument { is_json } => as_argument(at, text, is_json)?,
        Restatement::Blocks { block, argument } => vec![as_blocks(sources, at, block, argument)],
        Restatement::EscapedJson => escaping(at.span, text)?,
        Restatement::Type { from, to } => {
            let start = at.span.range().start + text.find(from)?;
            vec![Edit { span: Span::new(at.span.file, start..start + from.len()), text: to.into() }]
        }
    }))
}

fn as_argument(block: &Origin, text: &str, is_json: bool) -> Option<Vec<Edit>> {
    let after =
        |span: Span, text: &str| Edit { span: Span { start: span.end, ..span }, text: text.into() };
    let header = block.key?;
    if !is_json {
        return Some(vec![after(header, " =")]);
    }
    let gap = Span { start: header.end, end: block.span.start + text.find('{')? as u32, ..header };
    Some(vec![Edit { span: gap, text: " = jsonencode(".into() }, after(block.span, ")")])
}

fn as_blocks(sources: &Sources, list: &Origin, block: &str, argument: &str) -> Edit {
    let (span, file) = (list.whole(), sources.file(list.span.file));
    let lines = [
        format!("dynamic \"{block}\" {{"),
        format!("  for_each = {}", sources.text(list.span)),
        "  content {".into(),
        format!("    {argument} = {block}.value"),
        "  }".into(),
        "}".into(),
    ];
    Edit {
        span,
        text: lines.join(&[file.line_end(), file.indentation(span.range().start)].concat()),
    }
}

/// In a heredoc, turns each `"${value}"` into `${jsonencode(value)}`, if that is all it takes.
fn escaping(span: Span, source: &str) -> Option<Vec<Edit>> {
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
    let is_valid = !skeleton.contains("${") && json::data(&skeleton, Dialect::Strict).is_some();
    is_valid.then_some(edits)
}
