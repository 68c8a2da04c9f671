//! The ways in which people mark what they left out of a paste.

use super::text::rest_of_line;
use super::token::{Bracket, Kind, Token};

/// Whether a line stands for something left out: `...`, `[...]`, `<other settings>`.
pub(super) fn is_elision(text: &str, tokens: &[Token]) -> bool {
    let is_dots = |token: &Token| matches!(token.kind, Kind::Dots | Kind::Gap);
    match tokens {
        [first, ..] if is_dots(first) => true,
        [open, second, ..] if is_dots(second) => {
            matches!(open.kind, Kind::Open(Bracket::Square | Bracket::Round))
                || &text[open.range()] == "<"
        }
        [open, word, ..] if &text[open.range()] == "<" => {
            word.kind == Kind::Word && rest_of_line(text, open.start()).trim_end().ends_with('>')
        }
        // Dots also come one to a line.
        [only] => &text[only.range()] == ".",
        [dot, next, ..] => &text[dot.range()] == "." && next.kind == Kind::Newline,
        [] => false,
    }
}

/// The length of the dots that open a text: `...`, `..`, `. . .`, `…` or `⋮`.
pub(super) fn length(text: &str) -> Option<usize> {
    if text.starts_with(". . .") {
        return Some(5);
    }
    let length = text.len() - text.trim_start_matches(['.', '…', '⋮']).len();
    (length > 1).then_some(length)
}

/// Whether the text of a quoted string is shortened: `"ssh-rsa AAAA..."`. A script is not.
pub(super) fn shortens(text: &str) -> bool {
    (text.contains("...") || text.contains('…')) && !text.contains('\\')
}
