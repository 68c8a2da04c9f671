//! Turns the changes of a fix into edits of JSON, or of the expressions inside its strings.

mod declare;
mod expression;
mod spelling;

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Change, Edit, FileId, Mode, New, Origin, Sources, by_file};

use self::declare::Declarations;
use self::spelling::{Spelling, resolved};
use crate::document::Document;
use crate::kinds;
use crate::values::field;

/// Turns changes into text edits that do not overlap, in the file's own layout. Gives `None` when
/// one of them cannot be made at its place.
pub fn edits(sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>> {
    by_file(changes, |file, changes| edits_of_file(sources, file, changes))
}

/// The templates and loose resources of a file, with nothing evaluated.
pub fn written(sources: &Sources, file: FileId) -> impl Iterator<Item = &vmsslint_source::Value> {
    let document = sources.file(file).reading(|| Document::read(sources, file, Mode::Paste));
    document.into_iter().flat_map(|it| it.templates.iter().chain(&it.loose))
}

fn edits_of_file(sources: &Sources, file: FileId, changes: &[&Change]) -> Option<Vec<Edit>> {
    // Few changes need to know more of the file than their own place.
    let document = || sources.file(file).reading(|| Document::read(sources, file, Mode::Paste));
    let mut declarations = Declarations::default();
    let (mut in_json, mut edits) = (Vec::new(), Vec::new());
    for &change in changes {
        match change {
            Change::Declare { near, name, description, sensitive } => {
                declarations.add(document()?, near.span, name, description, *sensitive)?;
            }
            _ if expression::holds(sources, change) => {
                edits.push(expression::edit(sources, change)?)
            }
            _ => in_json.push(for_json(sources, change)?),
        }
    }
    in_json.extend(declarations.into_changes());
    let is_parameter_file =
        || document().is_some_and(|it| it.templates.is_empty() && !it.parameter_files.is_empty());
    let spelling = Spelling { sources, is_literal: &is_parameter_file };

    edits.extend(json::edits(sources, &in_json, &spelling)?);
    Some(edits)
}

/// A change as plain JSON editing makes it.
fn for_json(sources: &Sources, change: &Change) -> Option<Change> {
    let at = Some(change.place().clone()).filter(|at| at.syntax == kinds::JSON)?;
    let key = at.key.map(|key| sources.text(key));
    let new = |new| resolved(sources, new);
    Some(match change {
        // A loop's list is written as the loop, and its items as the loop's `input`.
        Change::Replace { .. } | Change::Wrap { .. } if is_loop(sources, &at) => return None,
        Change::Remove { .. } | Change::Rename { .. } if key == Some("\"input\"") => return None,
        Change::Replace { with, .. } => Change::Replace { at, with: new(with)? },
        Change::Wrap { function, .. } => {
            Change::Replace { with: New::Call(function, vec![New::Copy(at.clone())]), at }
        }
        Change::Insert { key, value, .. } => {
            Change::Insert { into: at, key: key.clone(), value: new(value)? }
        }
        Change::Append { item, .. } => Change::Append { to: at, item: new(item)? },
        Change::AddResource { body, .. } => {
            let text = &sources.file(at.span.file).text;
            // A resource that stands alone has no list to add another to.
            text[..at.span.start as usize].find(['[', '{'])?;
            Change::AddResource { header: symbolic_name(text, body), body: new(body)?, before: at }
        }
        Change::Remove { .. } | Change::Rename { .. } | Change::Declare { .. } => change.clone(),
    })
}

fn is_loop(sources: &Sources, at: &Origin) -> bool {
    let text = sources.text(at.span);
    at.key.is_none()
        && text.starts_with('{')
        && json::data(text, Dialect::Lenient)
            .is_some_and(|it| field(&it, "count").and(field(&it, "input")).is_some())
}

/// A name for a new resource in language version 2.0, from its type, that the text does not use.
fn symbolic_name(text: &str, body: &New) -> String {
    let members =
        if let New::Object(members) | New::Block(members) = body { &members[..] } else { &[] };
    let kind = members.iter().find_map(|(key, value)| match value {
        New::String(kind) if key == "type" => kind.rsplit('/').next(),
        _ => None,
    });
    let mut name =
        kind.map_or("resource", |kind| kind.strip_suffix('s').unwrap_or(kind)).to_owned();
    while text.contains(&format!("\"{name}\"")) {
        name.push('2');
    }
    name
}

/// Whether the text at a place is plain data, with no expression in it.
pub fn is_literal(sources: &Sources, origin: &vmsslint_source::Origin) -> bool {
    let text = sources.text(origin.span);
    match origin.syntax {
        kinds::EXPRESSION => {
            text.starts_with('\'') || !text.contains('(') || ["true()", "false()"].contains(&text)
        }
        _ => !text.split("\"[").skip(1).any(|rest| !rest.starts_with('[')),
    }
}
