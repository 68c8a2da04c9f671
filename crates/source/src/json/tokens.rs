//! The tokens of `jsonc-parser`, carried on past whatever it cannot scan.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token as Scanned;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};

use super::Dialect;
use crate::{Data, Mode, is_placeholder};

const SMART_QUOTES: [char; 3] = ['“', '”', '„'];
const UNTERMINATED: &str = "This string has no closing quote.";
const NOT_JSON: &str = "This is not a JSON value. Text needs double quotes around it.";
pub(super) const UNFILLED: &str =
    "This placeholder is not valid JSON until another tool fills it in.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bracket {
    Object,
    List,
}

pub(super) enum Kind<'t> {
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    Text(Cow<'t, str>),
    Word(&'t str),
    Scalar(Data),
    Comment(&'t str),
    /// Dots or a placeholder in a paste, or a valid string that cannot be decoded.
    Elision,
    Bad(&'static str),
    /// The end of the text, or the prose or fence after pasted JSON.
    End,
}

pub(super) struct Token<'t> {
    pub(super) kind: Kind<'t>,
    pub(super) range: Range<usize>,
}

pub(super) struct Tokens<'t> {
    text: &'t str,
    dialect: Dialect,
    mode: Mode,
    scanner: Scanner<'t>,
    /// Where the scanner's own text starts.
    base: usize,
    end: usize,
    /// Smart quotes and unusual spaces outside strings, each with its plain form.
    pub(super) typography: Vec<(Range<usize>, &'static str)>,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str, dialect: Dialect, mode: Mode) -> Self {
        let scanner = scanner(text, dialect);
        Self { text, dialect, mode, scanner, base: 0, end: 0, typography: Vec::new() }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Token<'t> {
        let scanned = self.scanner.scan();
        let start = self.base + self.scanner.token_start();
        let end = self.base + self.scanner.token_end();
        self.note_unusual_spaces(start);
        let (kind, true_end) = match scanned {
            Ok(Some(token)) => self.classify(token, start..end),
            Ok(None) => (Kind::End, end),
            Err(error) => {
                let skipped = self.skip(&error, start);
                self.restart(skipped.1);
                return Token { kind: skipped.0, range: start..skipped.1 };
            }
        };
        if true_end != end {
            self.restart(true_end);
        }
        self.end = true_end;
        Token { kind, range: start..true_end }
    }

    /// A scanner counts lines from its start for each error, so a new one keeps errors cheap.
    fn restart(&mut self, at: usize) {
        self.scanner = scanner(&self.text[at..], self.dialect);
        (self.base, self.end) = (at, at);
    }

    fn note_unusual_spaces(&mut self, start: usize) {
        if start == self.end || self.text.as_bytes()[self.end..start].is_ascii() {
            return;
        }
        for (at, space) in self.text[self.end..start].match_indices(|c: char| !c.is_ascii()) {
            self.typography.push((self.end + at..self.end + at + space.len(), " "));
        }
    }

    fn classify(&self, token: Scanned<'t>, range: Range<usize>) -> (Kind<'t>, usize) {
        let kind = match token {
            Scanned::OpenBrace => Kind::Open(Bracket::Object),
            Scanned::CloseBrace => Kind::Close(Bracket::Object),
            Scanned::OpenBracket => Kind::Open(Bracket::List),
            Scanned::CloseBracket => Kind::Close(Bracket::List),
            Scanned::Comma => Kind::Comma,
            Scanned::Colon => Kind::Colon,
            Scanned::String(text) => return self.string(text, range),
            Scanned::Word(_) if self.is_prose(range.start) => Kind::End,
            Scanned::Word(word) => Kind::Word(word),
            Scanned::Boolean(flag) => Kind::Scalar(Data::Bool(flag)),
            Scanned::Null => Kind::Scalar(Data::Null),
            Scanned::Number(digits) => match digits.parse::<f64>() {
                Ok(number) if number.is_finite() => Kind::Scalar(Data::Number(number)),
                _ => Kind::Elision,
            },
            Scanned::CommentLine(text) | Scanned::CommentBlock(text) => match self.dialect {
                Dialect::Strict | Dialect::Repeating => Kind::Bad("JSON does not allow comments."),
                Dialect::Lenient => Kind::Comment(text),
            },
        };
        (kind, range.end)
    }

    fn string(&self, text: Cow<'t, str>, range: Range<usize>) -> (Kind<'t>, usize) {
        if self.mode == Mode::Paste && matches!(&*text, "..." | "…") {
            return (Kind::Elision, range.end);
        }
        let written = &self.text[range.clone()];
        if self.dialect != Dialect::Lenient && written.bytes().any(|byte| byte < b' ') {
            return (Kind::Bad("A string cannot contain a raw line break or tab."), range.end);
        }
        // A string may span lines, but one that runs into other text has lost its closing quote.
        if self.text.as_bytes().get(range.end) != Some(&b',')
            && !(text.starts_with('[') && text.ends_with(']'))
            && let Some(line_end) = written.bytes().position(|byte| byte == b'\n')
        {
            let after = self.text[range.end..].trim_start();
            if !after.is_empty() && !after.starts_with([',', '}', ']', '/']) {
                let end = range.start + written[..line_end].trim_end().len();
                return (Kind::Bad(UNTERMINATED), end);
            }
        }
        (Kind::Text(text), range.end)
    }

    fn is_prose(&self, start: usize) -> bool {
        self.mode == Mode::Paste
            && (self.text[..start].ends_with('\n') || self.text[start..].starts_with("```"))
    }

    /// What the text at `start` is taken for, and where it ends.
    fn skip(&mut self, error: &ParseError, start: usize) -> (Kind<'t>, usize) {
        let rest = &self.text[start..];
        if rest.starts_with(SMART_QUOTES) {
            return self.smart_string(start);
        }
        let (kind, length) = match error.kind() {
            ParseErrorKind::UnterminatedCommentBlock => {
                (Kind::Bad("This comment has no closing `*/`."), rest.len())
            }
            ParseErrorKind::String(cause) => (self.string_fault(cause), string_length(rest)),
            ParseErrorKind::SingleQuotedStringsNotAllowed => {
                (Kind::Bad("JSON strings need double quotes."), string_length(rest))
            }
            _ => {
                let junk = &rest[..junk_length(rest)];
                let stands_in = junk.starts_with("..") || junk.starts_with('…');
                let kind = match self.mode {
                    Mode::Paste if stands_in => Kind::Elision,
                    _ if self.is_prose(start) => Kind::End,
                    Mode::Paste if junk.contains("...") || is_placeholder(junk) => Kind::Elision,
                    _ if self.dialect == Dialect::Lenient && is_placeholder(junk) => {
                        Kind::Bad(UNFILLED)
                    }
                    _ => Kind::Bad(NOT_JSON),
                };
                (kind, junk.len())
            }
        };
        (kind, start + length)
    }

    fn string_fault(&self, cause: &ParseStringErrorKind) -> Kind<'t> {
        match cause {
            ParseStringErrorKind::UnterminatedStringLiteral => Kind::Bad(UNTERMINATED),
            ParseStringErrorKind::InvalidUnicodeEscapeSequence(_) => Kind::Elision,
            ParseStringErrorKind::InvalidEscapeInDoubleQuoteString
            | ParseStringErrorKind::InvalidEscapeInSingleQuoteString
                if self.dialect == Dialect::Lenient =>
            {
                Kind::Elision
            }
            _ => Kind::Bad("This string has an invalid escape. Write a backslash as `\\\\`."),
        }
    }

    fn smart_string(&mut self, start: usize) -> (Kind<'t>, usize) {
        let inside = start + SMART_QUOTES[0].len_utf8();
        let is_end = |c| c == '"' || c == '\n' || SMART_QUOTES.contains(&c);
        let found = self.text[inside..].match_indices(is_end).next();
        let Some((length, quote)) = found.filter(|(_, quote)| *quote != "\n") else {
            return (Kind::Bad(UNTERMINATED), found.map_or(self.text.len(), |(at, _)| inside + at));
        };
        let close = inside + length..inside + length + quote.len();
        self.typography.push((start..inside, "\""));
        if quote != "\"" {
            self.typography.push((close.clone(), "\""));
        }
        (Kind::Text(self.text[inside..close.start].into()), close.end)
    }
}

fn scanner(text: &str, dialect: Dialect) -> Scanner<'_> {
    let options = ScannerOptions {
        allow_single_quoted_strings: dialect == Dialect::Lenient,
        allow_hexadecimal_numbers: dialect == Dialect::Lenient,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: dialect == Dialect::Lenient,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    Scanner::new(text, &options)
}

/// The length of the string that opens `text`, or of its first line if it does not close there.
pub(super) fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut escaped = false;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        match byte {
            b'\r' | b'\n' => return at,
            _ if byte == bytes[0] && !escaped => return at + 1,
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    text.len()
}

/// The length of unquoted text, up to what ends a value. Brackets that it opens belong to it.
fn junk_length(text: &str) -> usize {
    let mut depth = 0;
    let end = text.char_indices().find(|&(at, c)| {
        match c {
            '{' | '[' => depth += 1,
            '}' | ']' if depth > 0 => depth -= 1,
            '}' | ']' | ',' | '"' if depth == 0 => return at > 0,
            _ => return c == '\n',
        }
        false
    });
    let first = text.chars().next().map_or(0, char::len_utf8);
    text[..end.map_or(text.len(), |(at, _)| at)].trim_end().len().max(first)
}
