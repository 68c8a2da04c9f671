//! What stands between two brackets, and how reading carries on after a fault there.

use vmsslint_source::{Extent, Mode};

use super::cursor::{Parser, Place, starts_statement};
use super::{Kind, Node};

/// Parses one entry into a list of them. A nested resource adds none.
pub(super) type Entry<'e, 't> = &'e dyn Fn(&mut Parser<'t>, &mut Vec<Node>) -> Option<()>;

impl<'t> Parser<'t> {
    /// The entries from an opening bracket to its closing one, and how much of them could be read.
    pub(super) fn entries(&mut self, closer: u8, entry: Entry<'_, 't>) -> (Vec<Node>, Extent) {
        let (open, lost) = (self.place, self.lost);
        let (mut entries, mut extent) = (Vec::new(), Extent::Closed);
        self.has_omission = false;
        self.bump(1);
        loop {
            if std::mem::take(&mut self.has_omission) || self.lost > lost {
                extent = Extent::Partial;
            }
            if self.has_left(open, closer) {
                return (entries, extent.max(self.unclosed(open)));
            }
            let start = self.place;
            let slack = if open.is_branch { 2 } else { 0 };
            let is_stray = self.follows_layout(closer) && start.indent > open.indent + slack;
            if self.peek() == closer && !is_stray {
                self.bump(1);
                return (entries, extent);
            }
            let count = entries.len();
            if matches!(self.peek(), b'}' | b']' | b')') {
                self.fault(start.at..start.at + 1, "This bracket closes nothing.");
                self.bump(1);
            } else if self.elision(true) {
                self.eat(",");
            } else if entry(self, &mut entries).and_then(|()| self.separator(closer)).is_some() {
                continue;
            } else {
                entries.truncate(count);
                self.skip_entry(start, Some((open, closer)));
            }
            extent = Extent::Partial;
        }
    }

    /// The same for a list or for arguments, where a gap stands for what is not read.
    pub(super) fn items(&mut self, closer: u8, item: fn(&mut Self) -> Option<Node>) -> Vec<Node> {
        let (mut items, extent) = self.entries(closer, &|it, all| item(it).map(|it| all.push(it)));
        if extent != Extent::Closed {
            items.extend(self.node(Kind::Gap, self.place.end, Vec::new()));
        }
        items
    }

    fn separator(&mut self, closer: u8) -> Option<()> {
        let is_apart = self.place.starts_line || self.is_done() || self.peek() == closer;
        if self.eat(",") || is_apart { Some(()) } else { self.expected("a comma or a new line") }
    }

    /// Parentheses are laid out too freely to go by.
    fn follows_layout(&self, closer: u8) -> bool {
        self.by_indentation && self.place.starts_line && closer != b')'
    }

    /// Whether what comes next cannot be inside a bracket any more.
    fn has_left(&self, open: Place, closer: u8) -> bool {
        let Place { starts_line, indent, .. } = self.place;
        let is_top = starts_line && indent == 0 && starts_statement(self.rest());
        let is_further_out =
            indent < open.indent || (indent == open.indent && self.peek() != closer);
        self.is_done()
            || (is_top && (self.word() != "resource" || closer != b'}'))
            || (self.follows_layout(closer) && is_further_out)
    }

    fn unclosed(&mut self, open: Place) -> Extent {
        let is_code = starts_statement(self.rest()) || matches!(self.peek(), b'}' | b']' | b'@');
        let is_cut_off = self.is_done() || (self.place.indent == 0 && !is_code);
        if is_cut_off && self.mode == Mode::Paste {
            self.damage += 1;
        } else if !is_cut_off || self.lost == 0 {
            self.fault(open.at..open.at + 1, "This bracket is not closed.");
        }
        if self.depth > 1 && (is_cut_off || !self.by_indentation) {
            self.lost += 1;
            return Extent::Partial;
        }
        Extent::Unclosed
    }

    /// Steps over the dots or `<words>` that stand for text that a paste leaves out.
    pub(super) fn elision(&mut self, is_entry: bool) -> bool {
        if self.mode != Mode::Paste || !matches!(self.peek(), b'.' | b'<' | 0xE2) {
            return false;
        }
        let rest = self.rest();
        let after = rest.trim_start_matches(['.', '…']);
        let is_spread = rest.len() - after.len() == 3
            && rest.starts_with('.')
            && after.starts_with(|c: char| c.is_ascii_alphabetic() || "_({[".contains(c));
        let length = match rest.len() - after.len() {
            0 if rest.starts_with('<') => self.line().find('>').map_or(0, |end| end + 1),
            0 => 0,
            _ if is_spread => 0,
            _ if is_entry && self.place.starts_line && !self.line().contains(['}', ']', '(']) => {
                self.line().len()
            }
            dots => dots,
        };
        if length > 0 {
            self.bump(length);
        }
        length > 0
    }

    /// Skips what is left of a broken entry or statement, with the lines that are indented under it.
    pub(super) fn skip_entry(&mut self, start: Place, inside: Option<(Place, u8)>) {
        let mut depth = 0usize;
        while !self.is_done() {
            let (Place { at, starts_line, indent, .. }, next) = (self.place, self.peek());
            let closes = matches!(next, b'}' | b']' | b')');
            let is_own = |(open, closer): (Place, u8)| {
                next == closer && !(starts_line && indent > open.indent)
            };
            let is_next =
                starts_line && (indent < start.indent || (indent == start.indent && !closes));
            if at > start.at && (is_next || (depth == 0 && inside.is_some_and(is_own))) {
                break;
            }
            if next == b',' && depth == 0 && inside.is_some() {
                return self.bump(1);
            }
            depth += usize::from(matches!(next, b'{' | b'[' | b'('));
            depth = depth.saturating_sub(usize::from(closes));
            self.bump(self.token_length());
        }
        self.lost += usize::from(depth > 0);
    }

    /// Roughly: it is only for text that is skipped.
    fn token_length(&self) -> usize {
        let rest = self.rest();
        match rest.as_bytes() {
            [b'\'', b'\'', b'\'', ..] => rest[3..].find("'''").map_or(3, |end| end + 6),
            [b'\'', ..] => match rest[1..].find(['\'', '\n']) {
                Some(end) => end + 1 + usize::from(rest[end + 1..].starts_with('\'')),
                None => rest.len(),
            },
            _ => rest.ceil_char_boundary(self.word().len().max(1)),
        }
    }
}
