//! Questions about the lines around a place.

use std::ops::Range;

use vmsslint_source::{Origin, SourceFile};

use crate::kinds;
use crate::syntax::lexer::{Lexed, lex_from};
use crate::syntax::text::margin;

pub(super) fn margin_at(file: &SourceFile, offset: usize) -> &str {
    margin(&file.text[file.line_start(offset)..])
}

/// The offset just past the line that holds `offset`.
pub(super) fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |end| offset + end + 1)
}

/// A line without its margin and its end.
pub(super) fn content(line: &str) -> &str {
    line[margin(line).len()..].trim_end()
}

/// The lines above the one that starts at `start`, nearest first, each with its offset.
pub(super) fn above(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    text[..start].split_inclusive('\n').rev().scan(start, |at, line| {
        *at -= line.len();
        Some((*at, line))
    })
}

pub(super) fn is_line_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// The tokens of a part of a file, without the quote marks that Markdown puts before its lines.
pub(super) fn tokens_of(text: &str, range: Range<usize>) -> Lexed {
    let mut lexed = lex_from(&text[..range.end], range.start);
    lexed.tokens.retain(|token| {
        &text[token.range()] != ">"
            || !text[..token.start()].trim_end_matches([' ', '>']).ends_with('\n')
    });
    lexed
}

/// Whether an origin is a pasted body that has no header and no braces of its own.
pub(super) fn is_headless(origin: &Origin) -> bool {
    origin.syntax == kinds::BLOCK && origin.key.is_none_or(|key| key.start == key.end)
}

/// One level of indentation, judged by the nearest line that opens a block, and the line after it.
pub(super) fn indent_unit(file: &SourceFile, offset: usize) -> &str {
    const LINES_TO_TRY: usize = 200;
    let (text, own) = (&file.text, margin_at(file, offset));
    let lines = above(text, next_line(text, offset)).take(LINES_TO_TRY);
    // JSON and scripts in heredocs have an indentation of their own.
    let is_opener = |line: &str| {
        let code = content(line);
        code.ends_with('{')
            && code.starts_with(char::is_alphabetic)
            && own.starts_with(margin(line))
    };
    (lines.filter(|(_, line)| is_opener(line)))
        .filter_map(|(at, line)| margin(&text[at + line.len()..]).strip_prefix(margin(line)))
        .find(|step| !step.is_empty())
        .unwrap_or("  ")
}
