//! Puts plain data in the place of a value that stands on one line. Layout means too much in YAML
//! for any other change.

use super::parse::parse;
use super::scalar::{Dialect, plain};
use crate::json::quoted;
use crate::{Change, Edit, New, Sources};

/// Gives `None` unless every change is such a replacement.
pub fn edits(sources: &Sources, changes: &[&Change]) -> Option<Vec<Edit>> {
    let edit = |change: &&Change| {
        let Change::Replace { at, with } = change else { return None };
        let (file, old) = (sources.file(at.span.file), sources.text(at.span));
        let line = &file.text[file.line_start(at.span.range().start)..at.span.range().start];
        // The text of a block scalar, and the only entry of a block, may be one line too.
        let is_flow = old.starts_with(['[', '{']);
        let is_scalar = parse(old, Dialect::Core, None).is_ok_and(|it| it.depth() == 0);
        let is_block_text = line.trim().is_empty() || old.starts_with(['|', '>']);
        let has_tag = line.contains('!') || old.starts_with('!');
        if old.is_empty() || old.contains(['\n', '&']) || is_block_text || has_tag {
            return None;
        }
        Some(Edit { span: at.span, text: spelled(with, old)? }).filter(|_| is_flow || is_scalar)
    };
    changes.iter().map(edit).collect()
}

/// A string keeps the quotes that the old value has, if it can.
fn spelled(new: &New, old: &str) -> Option<String> {
    Some(match new {
        New::Null => "null".into(),
        New::Bool(flag) => flag.to_string(),
        New::Number(number) => number.to_string(),
        New::String(text) if !is_word(text) || old.contains('"') => quoted(text),
        New::String(text) if old.contains('\'') => format!("'{text}'"),
        New::String(text) => text.clone(),
        New::List(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| spelled(item, old)).collect();
            format!("[{}]", items?.join(", "))
        }
        _ => return None,
    })
}

/// Whether every reader takes a text without quotes for that text.
fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte))
        && plain(text, Dialect::Cty).as_str().is_some()
}
