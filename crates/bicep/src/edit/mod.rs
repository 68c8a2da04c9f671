//! Turns the changes of a fix into edits of Bicep, in the file's own layout.

mod declare;
mod entries;
mod spelling;

use std::ops::Range;

use vmsslint_source::{Change, Edit, Mode, New, Origin, SourceFile, Sources, Span, by_file};

use self::declare::Added;
use self::entries::Container;
pub(crate) use self::spelling::{key, quoted, symbol_for};
use crate::syntax::{Declaration, File, Kind, Node, Role};

/// Turns changes into text edits that do not overlap. Gives `None` when one of them cannot be made
/// at its place.
pub fn edits(sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>> {
    let passed = declare::from_callers(sources, changes)?;
    by_file(changes.iter().chain(&passed), |id, changes| {
        let file = File::of(sources, id, Mode::Paste);
        let (containers, edits) = Default::default();
        let added = changes.iter().find_map(|it| {
            if let Change::AddResource { body, .. } = it { file.added(body) } else { None }
        });
        let mut editor =
            Editor { sources, source: sources.file(id), file: &file, added, containers, edits };
        changes.iter().try_for_each(|change| editor.take(change))?;
        for container in std::mem::take(&mut editor.containers) {
            editor.rewrite(&container)?;
        }
        Some(editor.edits)
    })
}

/// Whether the text at a place is plain data, with no expression in it.
pub(crate) fn is_literal(sources: &Sources, origin: &Origin) -> bool {
    let file = File::of(sources, origin.span.file, Mode::Paste);
    let mut is_literal = true;
    if let Some(node) = file.path_to(origin.span).last() {
        node.visit(&mut |it| {
            is_literal &=
                matches!(it.kind, Kind::Literal(_) | Kind::List | Kind::Object(_) | Kind::Member);
        });
    }
    is_literal
}

/// Whether a list or an object is at a place, with each of its entries written out.
pub(crate) fn is_written_out(sources: &Sources, origin: &Origin) -> bool {
    File::of(sources, origin.span.file, Mode::Paste).path_to(origin.span).last().is_some_and(|it| {
        it.is_container() && it.parts.iter().all(|it| !matches!(it.kind, Kind::Spread | Kind::Gap))
    })
}

/// A name like `wish` that no Bicep file declares. Parameters may not differ in letter case alone.
pub(crate) fn unused(sources: &Sources, wish: &str) -> String {
    let files: Vec<_> = sources.ids().filter_map(|id| File::parsed(sources, id)).collect();
    vmsslint_source::mentions::unused(wish, &|name| {
        let is_near = |it: &Declaration| it.name.eq_ignore_ascii_case(name);
        files
            .iter()
            .any(|file| file.find(name, None).is_some() || file.all(Role::Parameter).any(is_near))
    })
}

impl File {
    /// The innermost declaration that is written around a place.
    fn around(&self, place: Span) -> Option<&Declaration> {
        let before = self.declarations.partition_point(|it| it.span.start <= place.start);
        let outwards =
            std::iter::successors(before.checked_sub(1), |&at| self.declarations[at].owner);
        outwards.map(|at| &self.declarations[at]).find(|it| it.span.contains(place))
    }

    /// The nodes that are written around a place, outermost first.
    fn path_to(&self, place: Span) -> Vec<&Node> {
        let is_around = |it: &&Node| it.span.contains(place);
        let outermost = self.around(place).and_then(|it| {
            it.value.iter().chain(&it.kind).chain(&it.target).chain(&it.decorators).find(is_around)
        });
        let inwards = |it: &&'_ Node| it.span != place;
        std::iter::successors(outermost, |it| {
            Some(*it).filter(inwards)?.parts.iter().find(is_around)
        })
        .collect()
    }
}

struct Editor<'a> {
    sources: &'a Sources,
    source: &'a SourceFile,
    file: &'a File,
    added: Option<Added>,
    /// Commas depend on all changes of one object or list together.
    containers: Vec<Container<'a>>,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    fn take(&mut self, change: &'a Change) -> Option<()> {
        let at = Some(change.place()).filter(|at| at.syntax == crate::CODE)?;
        let (range, path) = (at.span.range(), self.file.path_to(at.span));
        let indent = self.source.indentation(range.start);
        // The type and the API version of a resource share one string.
        let is_in_type = path.last().is_some_and(|it| it.text().is_some() && it.span != at.span);
        match change {
            _ if self.only_waits_for_added(change, &path) => {}
            Change::Replace { with: New::String(text), .. } if is_in_type => {
                self.put(range, quoted(text).trim_matches('\'').to_owned());
            }
            _ if is_in_type => return None,
            Change::Replace { with, .. } => {
                let is_inline = path
                    .iter()
                    .rfind(|it| it.span != at.span && it.is_container())
                    .is_some_and(|it| self.is_inline(it));
                self.put(range, self.spelled(with, Some(indent).filter(|_| !is_inline))?);
            }
            Change::Wrap { function, .. } => {
                // What is wrapped may be a secret, so the edits do not repeat it.
                self.put(range.start..range.start, format!("{function}("));
                self.put(range.end..range.end, ")".into());
            }
            Change::Rename { to, .. } => self.put(at.key?.range(), key(to)),
            Change::Remove { .. } => self.remove(at, &path)?,
            Change::Insert { key, value, .. }
                if range.is_empty() && range.end == self.source.text.len() =>
            {
                let (end, value) = (self.source.line_end(), self.spelled(value, Some(""))?);
                let start = if self.source.text.ends_with('\n') { "" } else { end };
                self.put(range, format!("{start}param {key} = {value}{end}"));
            }
            Change::Append { item, .. }
                if matches!(path.last()?.kind, Kind::Union | Kind::Literal(_)) =>
            {
                self.put(range.end..range.end, format!(" | {}", self.spelled(item, None)?));
            }
            Change::Insert { key, value, .. } => {
                self.container(open(path.last()?, "union").filter(|it| it.is_object())?)
                    .added
                    .push((Some(key), value));
            }
            Change::Append { item, .. } => {
                let list =
                    open(path.last()?, "concat").filter(|it| matches!(it.kind, Kind::List))?;
                self.container(list).added.push((None, item));
            }
            Change::Declare { name, description, sensitive, .. } => {
                self.declare(name, description, *sensitive)?
            }
            Change::AddResource { body, .. } => self.add_resource(at.span, body)?,
        }
        Some(())
    }

    fn put(&mut self, range: Range<usize>, text: String) {
        self.edits.push(Edit { span: Span::new(self.file.id, range), text });
    }

    fn remove(&mut self, at: &Origin, path: &[&'a Node]) -> Option<()> {
        let declaration = self.file.around(at.span)?;
        let is_assignment =
            declaration.role == Role::Assignment && at.key == Some(declaration.name_span);
        if is_assignment || at.key == Some(declaration.header) {
            let mut lines = self.own_lines(declaration.span)?;
            // One of the two empty lines around it goes too.
            let before = &self.source.text[..lines.start];
            let end = self.source.line_end();
            if before.ends_with(&end.repeat(2))
                && self.source.text[lines.end..].lines().next().is_none_or(str::is_empty)
            {
                lines.start -= end.len();
            }
            self.put(lines, String::new());
            return Some(());
        }
        let (container, entry) = match path {
            [.., object, member @ Node { kind: Kind::Member, .. }, _] => (object, member),
            [.., list @ Node { kind: Kind::List, .. }, item] => (list, item),
            _ => return None,
        };
        self.container(container).removed.push(entry.span);
        Some(())
    }
}

/// The literal that takes new entries: the node itself, or the last argument of `joining`.
fn open<'n>(node: &'n Node, joining: &str) -> Option<&'n Node> {
    if node.calls(joining) { node.parts.last() } else { Some(node) }
}
