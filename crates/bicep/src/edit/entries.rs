//! Adds and removes the entries of one object or list.

use std::ops::Range;

use vmsslint_source::{Extent, Span};

use super::Editor;
use super::spelling::Entry;
use crate::syntax::{Kind, Node};

pub(super) struct Container<'a> {
    node: &'a Node,
    pub(super) removed: Vec<Span>,
    pub(super) added: Vec<Entry<'a>>,
}

impl Node {
    pub(super) fn is_container(&self) -> bool {
        matches!(self.kind, Kind::Object(_) | Kind::List)
    }
}

impl<'a> Editor<'a> {
    pub(super) fn container(&mut self, node: &'a Node) -> &mut Container<'a> {
        let at =
            self.containers.iter().position(|it| it.node.span == node.span).unwrap_or_else(|| {
                self.containers.push(Container { node, removed: Vec::new(), added: Vec::new() });
                self.containers.len() - 1
            });
        &mut self.containers[at]
    }

    /// Whether the closing bracket shares its line with an entry.
    pub(super) fn is_inline(&self, container: &Node) -> bool {
        let closer = container.span.end as usize - 1;
        !container.parts.is_empty() && !self.starts_line(closer)
    }

    fn starts_line(&self, at: usize) -> bool {
        self.source.line_start(at) + self.source.indentation(at).len() == at
    }

    /// The lines of something that starts one. A comment after it stays.
    pub(super) fn own_lines(&self, span: Span) -> Option<Range<usize>> {
        let (Range { start, end }, text) = (span.range(), &self.source.text);
        let rest = text[end..].trim_start_matches([' ', '\t', ',']);
        let line_end =
            ["\r\n", "\n"].into_iter().find(|it| rest.starts_with(it)).map_or(0, str::len);
        let end = text.len() - rest.len() + line_end;
        match line_end {
            _ if !self.starts_line(start) => None,
            0 if rest.starts_with("//") => Some(start..end),
            0 if !rest.is_empty() => None,
            _ => Some(self.source.line_start(start)..end),
        }
    }

    pub(super) fn rewrite(
        &mut self,
        Container { node, removed, added }: &Container<'a>,
    ) -> Option<()> {
        let is_kept = |it: &Node| !removed.contains(&it.span);
        let last_kept = node.parts.iter().rposition(is_kept);
        let written = self.sources.text(node.span);
        if last_kept.is_none() && added.is_empty() && !written.contains(['\n', '*']) {
            self.put(node.span.range(), if node.is_object() { "{}" } else { "[]" }.into());
            return Some(());
        }
        for (at, entry) in node.parts.iter().enumerate().filter(|(_, it)| !is_kept(it)) {
            let Range { start, end } = entry.span.range();
            let range = self.own_lines(entry.span).unwrap_or_else(|| {
                let next = node.parts.get(at + 1).map(|it| it.span.start as usize);
                let is_beside = |it: &usize| self.source.line_start(*it) <= end;
                let before = self.source.text[..start].trim_end_matches([' ', '\t']);
                match next.filter(|it| last_kept > Some(at) && is_beside(it)) {
                    Some(next) => start..next,
                    None => before.strip_suffix(',').map_or(start, str::len)..end,
                }
            });
            self.put(range, String::new());
        }
        if added.is_empty() {
            return Some(());
        }
        let Range { start, end } = node.span.range();
        let closer = if node.is_object() { '}' } else { ']' };
        let is_closed = !matches!(node.kind, Kind::Object(Extent::Unclosed));
        if !is_closed
            || !self.source.text[start..end].starts_with(['{', '['])
            || !self.source.text[..end].ends_with(closer)
        {
            return None;
        }
        let outer = self.source.indentation(start);
        if self.source.text[start + 1..end - 1].trim().is_empty() {
            let text = self.bracketed(added, node.is_object(), Some(outer))?;
            self.put(start..end, text);
        } else if self.starts_line(end - 1) {
            let first = node
                .parts
                .first()
                .map(|it| it.span.start as usize)
                .filter(|&it| self.starts_line(it));
            let deeper = self.deeper(self.source.indentation(end - 1));
            let text =
                self.lines(added, first.map_or(&deeper, |it| self.source.indentation(it)))?;
            let at = self.source.line_start(end - 1);
            self.put(at..at, text);
        } else {
            let at = node.parts.last()?.span.end as usize;
            let text = self.in_line(added)?;
            self.put(at..at, if last_kept.is_some() { format!(", {text}") } else { text });
        }
        Some(())
    }
}
