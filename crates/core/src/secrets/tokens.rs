//! Splits a text into tokens, as a format's notation says. It accepts any text, because a secret in
//! a broken paste has to be found as well.

use std::ops::Range;

use vmsslint_source::notation::{Kind, Lines, Notation, Quoting};

use super::{assignments, stray};

/// Templates nested deeper than this are taken as plain text.
const DEEPEST: usize = 12;

pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) range: Range<usize>,
    /// The text that was meant as a value from here on, where its quotes are wrong or missing.
    pub(super) spill: Option<Range<usize>>,
}

pub(super) fn tokens(text: &str, notation: &Notation) -> Vec<Token> {
    let (strings, tokens) = (notation.strings, Vec::new());
    let mut lexer = Lexer { text, at: 0, notation, strings, depth: 0, spilled_to: 0, tokens };
    lexer.code();
    lexer.tokens
}

struct Lexer<'a> {
    /// Cut short while the inside of a heredoc or an expression is read.
    text: &'a str,
    at: usize,
    notation: &'a Notation,
    /// The notation's, or those of the code in a string.
    strings: &'static [Quoting],
    /// How many interpolations are open.
    depth: usize,
    /// Where the last spill ends.
    spilled_to: usize,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    /// Reads to the end of the text, or past the brace that ends an interpolation.
    fn code(&mut self) {
        let mut braces = 0_usize;
        while let Some(c) = self.rest().chars().next() {
            if c == '}' && braces == 0 && self.depth > 0 {
                self.at += 1;
                return;
            }
            braces = (braces + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
            if c.is_whitespace() && c != '\n' {
                self.at += c.len_utf8();
            } else {
                self.token(c);
            }
        }
    }

    fn token(&mut self, c: char) {
        let (first, start) = (self.tokens.len(), self.at);
        let follows_name = matches!(self.last(), Some(Kind::Equals | Kind::Colon));
        let starts_value =
            follows_name || matches!(self.last(), Some(Kind::Open('(' | '[') | Kind::Comma));
        let is_spilled = start < self.spilled_to;
        self.read(c, follows_name);
        let Some(kind) = self.tokens.get(first).map(|token| token.kind) else { return };
        let is_name =
            || !follows_name && self.rest().trim_start_matches(' ').starts_with([':', '=']);
        let spill = match kind {
            _ if is_spilled => None,
            Kind::Text | Kind::Open('"') if !"<\\".contains(c) && !is_name() => {
                self.stray(c, start + c.len_utf8(), follows_name)
            }
            Kind::Word | Kind::Other | Kind::Decorator if starts_value => {
                assignments::unquoted(&self.text[start..], follows_name)
                    .map(|length| start..start + length)
            }
            _ => None,
        };
        self.spilled_to = spill.as_ref().map_or(self.spilled_to, |spill| spill.end);
        self.tokens[first].spill = spill;
    }

    /// The whole of the string that was just read from `start`, if it seems to go on.
    fn stray(&self, quote: char, start: usize, follows_name: bool) -> Option<Range<usize>> {
        let quotes: &[char] =
            if "'‘".contains(quote) { &['\'', '’'] } else { &['"', '”', '“'] };
        let (read, rest) = (&self.text[start..self.at], self.rest());
        let length = if read.ends_with(quotes) {
            let continues = !read.contains('\n')
                && (stray::continues(rest, quotes, self.depth > 0)
                    || (follows_name && stray::has_second_string(rest)));
            continues.then(|| stray::rest_of_line(rest))?
        } else {
            stray::next_line(rest)?
        };
        Some(start..self.at + length)
    }

    fn read(&mut self, c: char, follows_name: bool) {
        let rest = self.rest();
        let is_word = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        let opens = |it: &&Quoting| it.open.starts_with(c) && rest.starts_with(it.open);
        if let Some(quoting) = self.strings.iter().find(opens) {
            return self.string(quoting);
        }
        if let Some((kind, length)) = (self.notation.token)(&self.text[..self.at], rest) {
            return self.take(kind, length);
        }
        match c {
            '\\' if self.depth > 0 && rest.starts_with("\\\"") => self.escaped_string(),
            '“' | '”' | '„' => self.misquoted(c, &['“', '”', '"', '\n']),
            '\'' | '‘' if follows_name || self.strings.iter().any(|it| it.open == "'") => {
                self.misquoted(c, &['\'', '’', '\n'])
            }
            '#' => self.comment(1, "\n"),
            '/' if rest.starts_with("//") => self.comment(2, "\n"),
            '/' if rest.starts_with("/*") => self.comment(2, "*/"),
            '<' if rest.starts_with("<<") => self.heredoc(),
            '=' | '!' if rest[1..].starts_with('=') => self.take(Kind::Comparison, 2),
            '<' | '>' | '=' if rest[1..].starts_with(['=', '>']) => self.take(Kind::Other, 2),
            '{' | '[' | '(' => self.take(Kind::Open(c), 1),
            '}' | ']' | ')' => self.take(Kind::Close, 1),
            '=' => self.take(Kind::Equals, 1),
            ':' if rest.starts_with("::") => self.take(Kind::Other, 2),
            ':' => self.take(Kind::Colon, 1),
            ',' => self.take(Kind::Comma, 1),
            '?' => self.take(Kind::Question, 1),
            '\n' => self.take(Kind::Newline, 1),
            _ if is_word(c) => {
                self.take(Kind::Word, rest.find(|c| !is_word(c)).unwrap_or(rest.len()))
            }
            _ => self.take(Kind::Other, c.len_utf8()),
        }
    }

    fn comment(&mut self, marker: usize, end: &str) {
        self.at += marker;
        self.take(Kind::Comment, self.rest().find(end).unwrap_or(self.rest().len()));
        self.skip("*/");
    }

    /// Text between quotes from a word processor or another language.
    fn misquoted(&mut self, open: char, ends: &[char]) {
        self.at += open.len_utf8();
        let rest = self.rest();
        self.take(Kind::Text, rest.find(ends).unwrap_or(rest.len()));
        self.at += self.rest().chars().next().filter(|c| *c != '\n').map_or(0, char::len_utf8);
    }

    /// A string in a template that stands in JSON, where its quotes are escaped.
    fn escaped_string(&mut self) {
        self.at += 2;
        let rest = self.rest();
        let text = &rest[..rest.find(['"', '\n']).unwrap_or(rest.len())];
        self.take(Kind::Text, text.strip_suffix('\\').unwrap_or(text).len());
        self.skip("\\\"");
    }

    fn string(&mut self, quoting: &Quoting) {
        self.at += quoting.open.len();
        if matches!(quoting.lines, Lines::One | Lines::ManyInHoles) {
            let first = self.tokens.len();
            self.take(Kind::Open('"'), 0);
            self.template(quoting);
            if self.tokens.len() == first + 2 {
                self.tokens.remove(first);
            } else {
                self.take(Kind::Close, 0);
            }
        } else {
            let (content, own) = (content(self.rest(), quoting), self.strings);
            let end = self.at + content.len();
            if let Some(strings) = (quoting.code)(content) {
                self.strings = strings;
                self.within(end, Self::code);
                self.strings = own;
            } else if quoting.holes.is_empty() {
                self.take(Kind::Text, content.len());
            } else {
                self.within(end, |lexer| lexer.template(quoting));
            }
        }
        self.skip(quoting.close);
    }

    fn heredoc(&mut self) {
        let opening = self.rest()[2..].trim_start_matches('-');
        let length = opening.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
        let (marker, after) = opening.split_at(length.unwrap_or(opening.len()));
        let body = after.trim_start_matches([' ', '\r']).strip_prefix('\n');
        let Some(body) = body.filter(|_| !marker.is_empty() && self.depth < DEEPEST) else {
            return self.take(Kind::Other, 2);
        };
        self.at = self.text.len() - body.len();
        let lines = body.split_inclusive('\n').take_while(|line| line.trim() != marker);
        let content = body[..lines.map(str::len).sum()].trim_end();
        self.within(self.at + content.len(), |lexer| {
            lexer.depth += 1;
            // Embedded JSON has to stay JSON when its secrets are replaced.
            let inside = content.trim_start().strip_prefix('{').map(str::trim_start);
            if inside.is_some_and(|inside| inside.starts_with(['"', '}'])) {
                while !lexer.rest().is_empty() {
                    lexer.code();
                }
            } else if let Some(quoting) = lexer.strings.first() {
                lexer.template(&Quoting { lines: Lines::Many, ..*quoting });
            }
            lexer.depth -= 1;
        });
    }

    /// Reads literal pieces and holes up to the closing quote, or to the end of a long text.
    fn template(&mut self, quoting: &Quoting) {
        let (mut start, is_long) = (self.at, quoting.lines == Lines::Many);
        let is_hole = |rest| match quoting.lines {
            Lines::One if !stray::is_closed(rest) => false,
            _ => is_long || !stray::is_unclosed(rest),
        };
        while let Some(skipped) = self.rest().find(is_sign) {
            self.at += skipped;
            let rest = self.rest();
            if let Some(length) = opening(rest, quoting.escapes) {
                self.at += length;
            } else if !is_long && opening(rest, &[quoting.close, "\r", "\n"]).is_some() {
                return self.text_from(start);
            } else if let Some(length) = opening(rest, quoting.holes)
                && self.depth < DEEPEST
                && is_hole(rest)
            {
                self.text_from(start);
                self.at += length;
                self.depth += 1;
                self.code();
                self.depth -= 1;
                start = self.at;
            } else {
                self.at += 1;
            }
        }
        self.at = self.text.len();
        self.text_from(start);
    }

    fn text_from(&mut self, start: usize) {
        self.tokens.push(Token { kind: Kind::Text, range: start..self.at, spill: None });
    }

    /// Reads the text up to `end` as one group, whatever brackets it leaves open.
    fn within(&mut self, end: usize, read: impl FnOnce(&mut Self)) {
        let whole = self.text;
        self.take(Kind::Open('"'), 0);
        self.text = &whole[..end];
        read(self);
        (self.text, self.at) = (whole, end);
        self.take(Kind::Close, 0);
    }

    fn take(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token { kind, range: self.at..self.at + length, spill: None });
        self.at += length;
    }

    fn skip(&mut self, expected: &str) {
        self.at += if self.rest().starts_with(expected) { expected.len() } else { 0 };
    }

    fn last(&self) -> Option<Kind> {
        self.tokens.last().map(|token| token.kind)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }
}

/// The inside of a string that may have several lines.
fn content<'a>(rest: &'a str, quoting: &Quoting) -> &'a str {
    let mut from = 0;
    let length = loop {
        let Some(at) = rest[from..].find(is_sign).map(|it| from + it) else { break rest.len() };
        match opening(&rest[at..], quoting.escapes) {
            None if opening(&rest[at..], &[quoting.close]).is_some() => break at,
            escape => from = at + escape.unwrap_or(1),
        }
    };
    let after = rest[length..].strip_prefix(quoting.close).unwrap_or_default();
    if quoting.lines == Lines::Many || after.trim_start().starts_with([',', '}', ']']) {
        return &rest[..length];
    }
    &rest[..rest[..length].find(['\r', '\n']).unwrap_or(length)]
}

/// Whether a character may start a quote, an escape or a hole, or end a line.
fn is_sign(c: char) -> bool {
    c.is_ascii_punctuation() || c.is_ascii_control()
}

/// The length of the first of some marks that a text starts with.
fn opening(text: &str, marks: &[&str]) -> Option<usize> {
    let starts = |mark: &&&str| mark.bytes().eq(text.bytes().take(mark.len()));
    marks.iter().find(starts).map(|mark| mark.len())
}
