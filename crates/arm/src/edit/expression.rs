//! Edits inside an expression, where compiled Bicep keeps whole objects.

use std::ops::Range;

use vmsslint_source::{Change, Edit, New, Origin, Sources, Span, json};

use super::spelling::{literal, spelled};
use crate::expression::{Kind, parse};
use crate::kinds;

/// Whether a change has to be made in the expression language.
pub(super) fn holds(sources: &Sources, change: &Change) -> bool {
    let at = change.place();
    let adds = matches!(change, Change::Insert { .. } | Change::Append { .. });
    let is_bracketed =
        || sources.text(at.span).starts_with("\"[") && sources.text(at.span).ends_with("]\"");
    at.syntax == kinds::EXPRESSION || (adds && at.syntax == kinds::JSON && is_bracketed())
}

pub(super) fn edit(sources: &Sources, change: &Change) -> Option<Edit> {
    let spell = |new: &New| spelled(sources, new);
    let (span, text) = match change {
        Change::Replace { at, with } => (at.span, spell(with)?),
        Change::Wrap { at, function } => {
            (at.span, spell(&New::Call(function, vec![New::Copy(at.clone())]))?)
        }
        Change::Rename { at, to } => (at.key?, literal(to)),
        Change::Remove { at } => (with_comma(sources, at.key?.to(at.span)), String::new()),
        Change::Insert { into, key, value } => add_arguments(
            sources,
            into,
            "createObject",
            format!("{}, {}", literal(key), spell(value)?),
        )?,
        Change::Append { to, item } => add_arguments(sources, to, "createArray", spell(item)?)?,
        Change::Declare { .. } | Change::AddResource { .. } => return None,
    };
    let quoted = json::quoted(&text);
    Some(Edit { span, text: quoted[1..quoted.len() - 1].to_owned() })
}

/// Arguments with the comma before them, or after them if they come first.
fn with_comma(sources: &Sources, arguments: Span) -> Span {
    let text = &sources.file(arguments.file).text;
    let Range { start, end } = arguments.range();
    let before = text[..start].trim_end().strip_suffix(',');
    let after = text[end..].trim_start().strip_prefix(',').map(str::trim_start);
    let range = match (before, after) {
        (Some(before), _) => before.len()..end,
        (None, Some(after)) => start..text.len() - after.len(),
        (None, None) => start..end,
    };
    Span::new(arguments.file, range)
}

/// Adds arguments at the end of a call, if the place is a call of that function.
fn add_arguments(
    sources: &Sources,
    call: &Origin,
    function: &str,
    new: String,
) -> Option<(Span, String)> {
    let expression = format!("[{}]", spelled(sources, &New::Copy(call.clone()))?);
    let Kind::Call(name, arguments) = parse(&expression).ok()?.kind else { return None };
    let at = call.span.start as usize + sources.text(call.span).rfind(')')?;
    let text = if arguments.is_empty() { new } else { format!(", {new}") };
    name.eq_ignore_ascii_case(function).then(|| (Span::new(call.span.file, at..at), text))
}
