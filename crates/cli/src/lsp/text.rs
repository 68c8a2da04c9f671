//! Converts between the engine's positions and the protocol's.
//!
//! The engine counts Unicode scalar values from 1, without a byte order mark, and ends a line only
//! at `\n`. The protocol counts UTF-16 units from 0, and ends a line at a lone `\r` too.

use std::cell::OnceCell;

use gen_lsp_types as lsp;
use ropey::Rope;
use vmsslint_core::{Position, Range};

#[derive(Clone, Default)]
pub(super) struct Text {
    rope: Rope,
    /// The index of the first character of each of the engine's lines.
    starts: OnceCell<Vec<usize>>,
}

impl Text {
    pub(super) fn new(text: &str) -> Self {
        Self { rope: Rope::from_str(text), starts: OnceCell::new() }
    }

    pub(super) fn replace(&mut self, range: lsp::Range, text: &str) {
        let (start, end) = (self.index(range.start), self.index(range.end));
        self.rope.remove(start..end.max(start));
        self.rope.insert(start, text);
        self.starts.take();
    }

    pub(super) fn content(&self) -> String {
        self.rope.to_string()
    }

    pub(super) fn range(&self, range: Range) -> lsp::Range {
        let index = |at: Position| {
            let start = self.starts().get((at.line as usize).saturating_sub(1));
            start.map_or(usize::MAX, |start| start + (at.column as usize).saturating_sub(1))
        };
        lsp::Range::new(self.at(index(range.start)), self.at(index(range.end)))
    }

    pub(super) fn position(&self, position: lsp::Position) -> Position {
        let (index, starts) = (self.index(position), self.starts());
        let line = starts.partition_point(|&start| start <= index).max(1);
        Position::new(line as u32, index.saturating_sub(starts[line - 1]) as u32 + 1)
    }

    /// The edits, of whole lines, that make this text into one from the engine.
    pub(super) fn edits_to(&self, new: &str) -> Vec<lsp::TextEdit> {
        let first = self.starts()[0];
        let old = self.rope.slice(first..).to_string();
        let diff = similar::TextDiff::from_lines(&*old, new);
        let start = |line| self.at(self.rope.line_to_char(line).max(first));
        let changes = diff.ops().iter().filter(|it| it.tag() != similar::DiffTag::Equal);
        let edit = |change: &similar::DiffOp| lsp::TextEdit {
            range: lsp::Range::new(start(change.old_range().start), start(change.old_range().end)),
            new_text: change.new_range().filter_map(|line| diff.new_slice(line)).collect(),
        };
        changes.map(edit).collect()
    }

    fn starts(&self) -> &[usize] {
        self.starts.get_or_init(|| {
            let first = usize::from(self.rope.get_char(0) == Some('\u{feff}'));
            let ends = self.rope.chars().enumerate().filter(|(_, c)| *c == '\n');
            [first].into_iter().chain(ends.map(|(index, _)| index + 1)).collect()
        })
    }

    fn at(&self, index: usize) -> lsp::Position {
        let index = index.min(self.rope.len_chars());
        let line = self.rope.char_to_line(index);
        let start = self.rope.char_to_utf16_cu(self.rope.line_to_char(line));
        lsp::Position::new(line as u32, (self.rope.char_to_utf16_cu(index) - start) as u32)
    }

    /// A position past the end of a line, or of the text, stands for that end.
    fn index(&self, position: lsp::Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let ending = backwards.take_while(|c| matches!(c, '\r' | '\n')).count();
        let units = (position.character as usize).min(line.len_utf16_cu() - ending);
        self.rope.line_to_char(position.line as usize) + line.utf16_cu_to_char(units)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_convert_both_ways() {
        let text = Text::new("\u{feff}a😀b\r\nc\rd\u{2028}e\n");
        for ((line, column), (row, unit)) in [
            ((1, 1), (0, 1)),
            ((1, 3), (0, 4)),
            ((2, 1), (1, 0)),
            ((2, 3), (2, 0)),
            ((2, 5), (2, 2)),
            ((3, 1), (3, 0)),
        ] {
            let (ours, theirs) = (Position::new(line, column), lsp::Position::new(row, unit));
            assert_eq!(text.range(Range::new(ours, ours)).start, theirs);
            assert_eq!(text.position(theirs), ours);
        }
        assert_eq!(text.position(lsp::Position::new(0, 99)), Position::new(1, 4));
        assert_eq!(text.position(lsp::Position::new(99, 0)), Position::new(3, 1));
    }

    #[test]
    fn edits_lead_to_the_new_text_and_keep_the_byte_order_mark() {
        let texts = ["", "a", "a\n", "😀\r\nb\r\nc", "x\rb\r\n\r\nc\n", "b\r\nc😀"];
        for (old, new) in texts.iter().flat_map(|old| texts.map(|new| (old, new))) {
            let mut text = Text::new(&format!("\u{feff}{old}"));
            for edit in text.edits_to(new).into_iter().rev() {
                text.replace(edit.range, &edit.new_text);
            }
            assert_eq!(text.content(), format!("\u{feff}{new}"), "{old:?}");
        }
    }
}
