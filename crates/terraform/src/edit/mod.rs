//! Turns the changes that a fix asks for into text edits.
//!
//! Each change looks only at the text around it, so that a file with many findings stays cheap.

pub(crate) mod align;
mod body;
mod draft;
mod insert;
mod json;
mod lines;
#[cfg(test)]
mod properties;
mod remove;
mod render;
pub(crate) mod restate;
#[cfg(test)]
mod tests;
pub(crate) mod top_level;
mod value;

use std::ops::Range;

use vmsslint_source::{Change, Edit, FileId, Origin, SourceFile, Sources, Syntax, by_file};

use self::insert::Addition;
use crate::kinds;
use crate::tree::{Item, Lowering};

/// Turns changes into text edits that do not overlap, in the file's own layout. Gives `None` when
/// one of them cannot be made at its place.
pub fn edits(sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>> {
    if !changes.iter().all(|change| is_editable(sources, change.place())) || clash(changes) {
        return None;
    }
    by_file(changes, |id, changes| {
        let mut edits = Vec::new();
        for &syntax in kinds::ALL {
            let own = Vec::from_iter(changes.iter().copied().filter(|it| language(it) == syntax));
            edits.extend(match syntax {
                _ if own.is_empty() => continue,
                kinds::EXPRESSION => Editor::new(sources, id).edit(&own)?,
                Syntax::YAML => vmsslint_source::yaml::edits(sources, &own)?,
                _ => json::edits(sources, id, syntax, &own)?,
            });
        }
        Some(edits)
    })
}

/// Whether the text at a place is plain data, with no expression in it.
pub fn is_literal(sources: &Sources, origin: &Origin) -> bool {
    let text = sources.text(origin.span);
    match origin.syntax {
        kinds::EXPRESSION => crate::syntax::parse_expression(text).is_some_and(|parsed| {
            Lowering::within(origin.span, text).expression(&parsed).is_literal()
        }),
        kinds::BLOCK => hcl::edit::parser::parse_body(text).is_ok_and(|parsed| {
            Lowering::within(origin.span, text).body("", &parsed).iter().all(Item::is_literal)
        }),
        Syntax::YAML => !text.starts_with('*'),
        _ => !text.contains("${") && !text.contains("%{"),
    }
}

/// The syntax of the text that a change writes, with blocks counted as [`kinds::EXPRESSION`].
fn language(change: &Change) -> Syntax {
    let is_top_level = matches!(change, Change::Declare { .. } | Change::AddResource { .. });
    match change.place().syntax {
        kinds::JSON_IN_HEREDOC | kinds::JSON_IN_STRING if is_top_level => kinds::EXPRESSION,
        kinds::BLOCK => kinds::EXPRESSION,
        other => other,
    }
}

fn is_editable(sources: &Sources, origin: &Origin) -> bool {
    kinds::ALL.contains(&origin.syntax)
        && !sources.text(origin.span).is_empty()
        && !sources.text(origin.whole()).is_empty()
}

/// Whether one change works on text that another takes away.
fn clash(changes: &[Change]) -> bool {
    changes.iter().enumerate().any(|(index, first)| {
        let (Change::Replace { at, .. } | Change::Remove { at }) = first else { return false };
        let mut others = changes.iter().enumerate().filter(|(other, _)| *other != index);
        others.any(|(_, second)| match (first, second) {
            (_, Change::Declare { .. } | Change::AddResource { .. })
            | (Change::Remove { .. }, Change::Remove { .. }) => false,
            (Change::Replace { .. }, Change::Rename { at: renamed, .. }) => {
                at.span != renamed.span && at.span.contains(renamed.span)
            }
            _ => at.span.contains(second.place().span),
        })
    })
}

/// Collects the HCL edits of one file.
struct Editor<'a> {
    sources: &'a Sources,
    id: FileId,
    file: &'a SourceFile,
    text: &'a str,
    /// What goes, with its name. What is added is placed by what stays.
    removed: Vec<Range<usize>>,
    /// What to add to each body, object and tuple.
    additions: Vec<Addition<'a>>,
    splices: Vec<Splice>,
}

/// An edit before the layout around it is mended. Its lines end in `\n`, and deletions may overlap.
struct Splice {
    range: Range<usize>,
    text: String,
}

impl<'a> Editor<'a> {
    fn new(sources: &'a Sources, id: FileId) -> Self {
        let file = sources.file(id);
        let (removed, additions, splices) = Default::default();
        Self { sources, id, file, text: &file.text, removed, additions, splices }
    }

    fn edit(mut self, changes: &[&'a Change]) -> Option<Vec<Edit>> {
        for change in changes {
            match change {
                Change::Replace { at, with } => self.replace(at, with)?,
                Change::Remove { at } => self.removed.push(at.whole().range()),
                Change::Rename { at, to } => self.rename(at, to)?,
                Change::Insert { into, key, value } => self.add(into, Some(key), value),
                Change::Append { to, item } => self.add(to, None, item),
                Change::Wrap { at, function } => self.wrap(at, function)?,
                Change::Declare { near, name, description, sensitive } => {
                    self.declare(near, name, description, *sensitive)?;
                }
                Change::AddResource { before, header, body } => {
                    self.add_top_level(before, header, body)?;
                }
            }
        }
        for addition in std::mem::take(&mut self.additions) {
            self.insert(&addition)?;
        }
        self.remove();
        Some(draft::finish(self.file, self.id, self.splices))
    }

    fn splice(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.splices.push(Splice { range, text: text.into() });
    }

    /// What opens the line that holds `offset`.
    fn margin(&self, offset: usize) -> &'a str {
        lines::margin_at(self.file, offset)
    }
}
