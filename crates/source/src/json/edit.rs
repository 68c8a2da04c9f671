use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::gaps::{is_blank, next_token, previous_token_end, starts_line};
use super::render::Renderer;
use super::tokens::{Kind, Tokens};
use super::{Dialect, Spelling};
use crate::{Change, Edit, FileId, Mode, New, Origin, SourceFile, Sources, Span, by_file};

/// Turns changes into text edits that do not overlap, in each file's own layout.
///
/// It makes `Replace`, `Remove`, `Rename`, `Insert`, `Append` and `AddResource`, which adds an
/// entry before another, under `header` if that one has a key. It gives `None` for other changes,
/// for changes that clash, and when the text at a place is not what a change needs.
pub fn edits(sources: &Sources, changes: &[Change], spelling: &dyn Spelling) -> Option<Vec<Edit>> {
    by_file(changes, |id, changes| {
        let mut editor = Editor::new(sources, id, spelling);
        changes.iter().try_for_each(|change| editor.take(change, spelling))?;
        editor.finish()
    })
}

type Entries<'a> = Vec<(Option<&'a str>, &'a New)>;

/// Gathers the changes of one file, because commas depend on all of them together.
struct Editor<'a> {
    id: FileId,
    file: &'a SourceFile,
    text: &'a str,
    renderer: Renderer<'a>,
    /// The start of each entry to remove, by its end.
    removed: FxHashMap<usize, usize>,
    added: Vec<(&'a Origin, Entries<'a>)>,
    edits: Vec<(Range<usize>, String)>,
}

/// What stays at the end of an object or list once entries are removed.
struct Tail {
    /// The end of the last entry that stays, or of the opening bracket.
    end: usize,
    is_empty: bool,
    /// The comma after that entry.
    comma: Option<usize>,
    /// Whether a comment stands after it.
    has_comment: bool,
}

impl<'a> Editor<'a> {
    fn new(sources: &'a Sources, id: FileId, spelling: &'a dyn Spelling) -> Self {
        let file = sources.file(id);
        let renderer = Renderer::new(sources, file, spelling);
        let (removed, added, edits) = Default::default();
        Self { id, file, text: &file.text, renderer, removed, added, edits }
    }

    fn take(&mut self, change: &'a Change, spelling: &dyn Spelling) -> Option<()> {
        self.text.get(change.place().whole().range()).filter(|text| !text.is_empty())?;
        match change {
            Change::Replace { at, with } => {
                let text = self.renderer.entry(None, with, self.own_line(at))?;
                self.edits.push((at.span.range(), text));
            }
            Change::Remove { at } => {
                self.removed.insert(at.span.end as usize, at.whole().start as usize);
            }
            Change::Rename { at, to } => self.edits.push((at.key?.range(), spelling.string(to))),
            Change::Insert { into, key, value } => self.add(into, Some(key), value),
            Change::Append { to, item } => self.add(to, None, item),
            Change::AddResource { before, header, body } => {
                let (start, indent) = (before.whole().start as usize, self.own_line(before));
                let entry = self.renderer.entry(before.key.map(|_| &**header), body, indent)?;
                self.edits.push((start..start, format!("{entry},{}", self.renderer.space(indent))));
            }
            Change::Wrap { .. } | Change::Declare { .. } => return None,
        }
        Some(())
    }

    fn add(&mut self, to: &'a Origin, key: Option<&'a str>, new: &'a New) {
        match self.added.iter_mut().find(|(origin, _)| origin.span == to.span) {
            Some((_, entries)) => entries.push((key, new)),
            None => self.added.push((to, vec![(key, new)])),
        }
    }

    /// The indentation of an entry that starts its line.
    fn own_line(&self, origin: &Origin) -> Option<&'a str> {
        let start = origin.whole().start as usize;
        let opens_file = start == 0 && self.text.contains('\n');
        (opens_file || starts_line(self.text, start)).then(|| self.file.indentation(start))
    }

    fn finish(mut self) -> Option<Vec<Edit>> {
        let mut extended = FxHashSet::default();
        for (origin, entries) in std::mem::take(&mut self.added) {
            extended.insert(self.extend(origin, &entries)?);
        }
        for (end, start) in self.removed.clone() {
            self.remove(start..end, &extended);
        }
        let edit = |(range, text)| Edit { span: Span::new(self.id, range), text };
        Some(merged(self.edits)?.into_iter().map(edit).collect())
    }

    /// Adds entries at the end of an object or list, and gives the end of its tail.
    fn extend(&mut self, origin: &Origin, entries: &Entries<'_>) -> Option<usize> {
        let inside = self.inside(origin, entries[0].0.is_some())?;
        let tail = self.tail(inside.end);
        if self.text[inside.clone()].trim().is_empty() {
            let start = origin.span.start as usize;
            let spans_lines = self.text[inside.clone()].contains('\n');
            let indent =
                self.own_line(origin).or(spans_lines.then(|| self.file.indentation(start)));
            let padding = if entries[0].0.is_some() { " " } else { "" };
            self.edits.push((inside, self.renderer.entries(entries, indent, padding)?));
            return Some(tail.end);
        }
        let indent = self.entry_indent(origin, &inside);
        let is_first = tail.is_empty || tail.end <= inside.start;
        if !is_first && tail.comma.is_none() {
            self.edits.push((tail.end..tail.end, ",".to_owned()));
        }
        let at = self.text[..inside.end].trim_end().len();
        let space = self.renderer.space(indent.as_deref());
        let run = self.renderer.run(entries, indent.as_deref())?;
        self.edits.push((at..at, format!("{space}{run}")));
        Some(tail.end)
    }

    /// The text between the brackets of an object or list, which a paste may lack.
    fn inside(&self, origin: &Origin, is_object: bool) -> Option<Range<usize>> {
        let range = origin.span.range();
        let written = &self.text[range.clone()];
        if written.starts_with(if is_object { '{' } else { '[' }) {
            let is_closed = !self.renderer.spelling.may_be_unclosed() || is_balanced(written);
            return Some(range.start + 1..range.end - usize::from(is_closed && written.len() > 1));
        }
        let mut tokens = Tokens::new(written, Dialect::Lenient, Mode::Paste);
        let start = (tokens.next().kind, tokens.next().kind);
        (is_object && matches!(start, (Kind::Text(_), Kind::Colon))).then_some(range)
    }

    /// The indentation for a new entry, or `None` where entries share a line.
    fn entry_indent(&self, origin: &Origin, inside: &Range<usize>) -> Option<String> {
        let start = origin.span.start as usize;
        let first = next_token(self.text, inside.start);
        if inside.start == start || (first < inside.end && starts_line(self.text, first)) {
            return Some(self.file.indentation(first).to_owned());
        }
        let content_end = self.text[..inside.end].trim_end().len();
        let ends_in_comment = previous_token_end(self.text, inside.end) < content_end;
        (ends_in_comment && starts_line(self.text, inside.end))
            .then(|| format!("{}{}", self.file.indentation(start), self.renderer.step))
    }

    fn tail(&self, mut before: usize) -> Tail {
        let mut has_comment = false;
        let mut step_back = |from: usize| {
            let end = previous_token_end(self.text, from);
            has_comment |= !self.text[end..from].trim().is_empty();
            end
        };
        loop {
            let mut end = step_back(before);
            let comma = self.text[..end].ends_with(',').then(|| end - 1);
            end = comma.map_or(end, &mut step_back);
            let Some(&start) = self.removed.get(&end) else {
                let is_empty = end == 0 || self.text[..end].ends_with(['{', '[']);
                return Tail { end, is_empty, comma, has_comment };
            };
            before = start;
        }
    }

    fn remove(&mut self, entry: Range<usize>, extended: &FxHashSet<usize>) {
        let next = next_token(self.text, entry.end);
        let has_comma = self.text[next..].starts_with(',');
        let takes_comma = has_comma && self.text[entry.end..next].chars().all(is_blank);
        let end = if takes_comma { next + 1 } else { entry.end };
        self.delete(self.with_space(entry.start..end, has_comma));
        if has_comma {
            return self.delete(next..next + 1);
        }
        let tail = self.tail(next);
        match tail.comma {
            _ if extended.contains(&tail.end) => {}
            Some(comma) => self.delete(comma..comma + 1),
            None if tail.is_empty && !tail.has_comment => self.delete(tail.end..next),
            None => {}
        }
    }

    /// An entry with the white space that goes when it does. A comment beside it stays.
    fn with_space(&self, entry: Range<usize>, has_comma: bool) -> Range<usize> {
        let after = self.text[entry.end..].trim_start_matches(is_blank);
        let before = self.text[..entry.start].trim_end_matches(is_blank);
        if after.is_empty() || after.starts_with(['\r', '\n']) {
            let line =
                before.strip_suffix('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
            return line.unwrap_or(before).len()..entry.end;
        }
        if has_comma || before.ends_with('\n') {
            return entry.start..self.text.len() - after.len();
        }
        before.len()..entry.end
    }

    fn delete(&mut self, range: Range<usize>) {
        self.edits.push((range, String::new()));
    }
}

fn is_balanced(text: &str) -> bool {
    let mut tokens = Tokens::new(text, Dialect::Lenient, Mode::Project);
    let mut depth = 0;
    loop {
        match tokens.next().kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth -= 1,
            Kind::End => return depth == 0,
            _ => {}
        }
    }
}

/// Joins edits that touch. Only deletions may overlap.
fn merged(mut edits: Vec<(Range<usize>, String)>) -> Option<Vec<(Range<usize>, String)>> {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup_by(|next, last| !next.0.is_empty() && next == last);
    let mut result: Vec<(Range<usize>, String)> = Vec::new();
    let mut written_to = 0;
    for (range, text) in edits {
        let is_deletion = text.is_empty();
        let end = range.end;
        match result.last_mut() {
            Some((last, _)) if range.start < if is_deletion { written_to } else { last.end } => {
                return None;
            }
            Some((last, joined)) if range.start <= last.end => {
                last.end = last.end.max(range.end);
                joined.push_str(&text);
            }
            _ => result.push((range, text)),
        }
        if !is_deletion {
            written_to = end;
        }
    }
    Some(result)
}

#[cfg(test)]
mod tests;
