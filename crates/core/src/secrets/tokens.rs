//! Splits HCL, Bicep, JSON and ARM expressions into tokens. It accepts any text, because a secret in
//! a broken paste has to be found as well.

use std::ops::Range;

use super::{assignments, stray};

/// Templates nested deeper than this are taken as plain text.
const DEEPEST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a dotted reference or a number.
    Word,
    /// Literal text without its quotes: a whole string, or one piece of a template.
    Text,
    /// A comment without its markers.
    Comment,
    /// A bracket, or `"` around the pieces of a template or an ARM expression.
    Open(char),
    Close,
    Equals,
    Colon,
    Comma,
    Question,
    /// `==` or `!=`.
    Comparison,
    Newline,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) range: Range<usize>,
    /// The text that was meant as a value from here on, where its quotes are wrong or missing.
    pub(super) spill: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Strings hold `${…}`.
    Hcl,
    /// Strings in brackets are expressions, and may run over several lines.
    Json,
    /// The inside of such a string, where text stands between single quotes.
    ArmExpression,
    /// Strings stand between single quotes, and hold `${…}`.
    Bicep,
}

pub(super) fn tokens(text: &str, dialect: Dialect) -> Vec<Token> {
    let mut lexer = Lexer { text, at: 0, dialect, depth: 0, spilled_to: 0, tokens: Vec::new() };
    lexer.code();
    lexer.tokens
}

struct Lexer<'a> {
    /// Cut short while the inside of a heredoc or an expression is read.
    text: &'a str,
    at: usize,
    dialect: Dialect,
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
            self.token(c);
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
            Kind::Word | Kind::Other if starts_value => {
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
        if self.dialect == Dialect::Bicep && self.read_bicep(c) {
            return;
        }
        match c {
            '\\' if self.depth > 0 && rest.starts_with("\\\"") => self.escaped_string(),
            '"' if self.dialect == Dialect::Hcl => self.template_in_quotes("\""),
            '"' if self.dialect == Dialect::Json => self.json_string(),
            '\'' if self.dialect == Dialect::ArmExpression => self.arm_string(),
            '“' | '”' | '„' => self.misquoted(c, &['“', '”', '"', '\n']),
            '\'' | '‘' if follows_name => self.misquoted(c, &['\'', '’', '\n']),
            '#' => self.comment(1, "\n"),
            '/' if rest.starts_with("//") => self.comment(2, "\n"),
            '/' if rest.starts_with("/*") => self.comment(2, "*/"),
            '<' if rest.starts_with("<<") => self.heredoc(),
            '=' | '!' if rest[1..].starts_with('=') => self.take(Kind::Comparison, 2),
            '<' | '>' | '=' if rest[1..].starts_with(['=', '>']) => self.take(Kind::Other, 2),
            '{' | '[' | '(' => self.take(Kind::Open(c), 1),
            '}' | ']' | ')' => self.take(Kind::Close, 1),
            '=' => self.take(Kind::Equals, 1),
            ':' => self.take(Kind::Colon, 1),
            ',' => self.take(Kind::Comma, 1),
            '?' => self.take(Kind::Question, 1),
            '\n' => self.take(Kind::Newline, 1),
            _ if c.is_whitespace() => self.at += c.len_utf8(),
            _ if is_word(c) => {
                self.take(Kind::Word, rest.find(|c| !is_word(c)).unwrap_or(rest.len()))
            }
            _ => self.take(Kind::Other, c.len_utf8()),
        }
    }

    /// Reads a token that only Bicep has, if one comes next.
    fn read_bicep(&mut self, c: char) -> bool {
        let rest = self.rest();
        let is_attached = self.tokens.last().is_some_and(|it| it.range.end == self.at);
        match rest.as_bytes() {
            [b'\'', b'\'', b'\'', ..] => {
                let is_template = self.text[..self.at].ends_with('$') && self.depth < DEEPEST;
                self.at += 3;
                let inside = self.rest().find("'''").map_or(self.rest(), |end| &self.rest()[..end]);
                match is_template {
                    true => self.within(self.at + inside.len(), |lexer| lexer.template(b"")),
                    false => self.take(Kind::Text, inside.len()),
                }
                self.skip("'''");
            }
            [b'\'', ..] => self.template_in_quotes("'"),
            [b'"', ..] => self.misquoted(c, &['"', '\n']),
            [0xE2, ..] if c == '‘' => self.misquoted(c, &['\'', '’', '\n']),
            [b'=' | b'!', b'~', ..] => self.take(Kind::Comparison, 2),
            [b'?', b'?', ..] | [b':', b':', ..] => self.take(Kind::Other, 2),
            [b'.', b'.', b'.', ..] => self.take(Kind::Other, 3),
            // A type that may be null, or a safe index.
            [b'?', after @ ..]
                if is_attached
                    && (self.last() == Some(Kind::Open('['))
                        || matches!(after, [] | [b'\r' | b'\n', ..] | [b' ', b'=', ..])) =>
            {
                self.take(Kind::Other, 1);
            }
            [first, ..] if first.is_ascii_alphabetic() || matches!(first, b'_' | b'.') => {
                let (bytes, mut length) = (rest.as_bytes(), 0);
                while let Some(step) = match &bytes[length..] {
                    [b'.', b'?', ..] => Some(2),
                    [b'!', b'.', ..] | [b'_' | b'.', ..] => Some(1),
                    [next, ..] => next.is_ascii_alphanumeric().then_some(1),
                    [] => None,
                } {
                    length += step;
                }
                self.take(Kind::Word, length);
            }
            _ => return false,
        }
        true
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

    /// A string in an interpolation of Terraform's JSON, where its quotes are escaped.
    fn escaped_string(&mut self) {
        self.at += 2;
        let rest = self.rest();
        let text = &rest[..rest.find(['"', '\n']).unwrap_or(rest.len())];
        self.take(Kind::Text, text.strip_suffix('\\').unwrap_or(text).len());
        self.skip("\\\"");
    }

    fn arm_string(&mut self) {
        self.at += 1;
        let rest = self.rest();
        let mut length = 0;
        while let Some(quote) = rest[length..].find('\'').map(|found| length + found) {
            if !rest[quote..].starts_with("''") {
                self.take(Kind::Text, quote);
                return self.skip("'");
            }
            length = quote + 2;
        }
        self.take(Kind::Text, rest.len());
    }

    fn json_string(&mut self) {
        self.at += 1;
        let rest = self.rest();
        let content = &rest[..json_string_length(rest)];
        if content.starts_with('[') && !content.starts_with("[[") && is_call(&content[1..]) {
            self.within(self.at + content.len(), |lexer| {
                lexer.dialect = Dialect::ArmExpression;
                lexer.code();
                lexer.dialect = Dialect::Json;
            });
        } else {
            self.take(Kind::Text, content.len());
        }
        self.skip("\"");
    }

    fn template_in_quotes(&mut self, quote: &str) {
        self.at += 1;
        let first = self.tokens.len();
        self.take(Kind::Open('"'), 0);
        self.template(&[quote.as_bytes()[0], b'\r', b'\n']);
        if self.tokens.len() == first + 2 {
            self.tokens.remove(first);
        } else {
            self.take(Kind::Close, 0);
        }
        self.skip(quote);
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
            } else {
                lexer.template(b"");
            }
            lexer.depth -= 1;
        });
    }

    /// Reads literal pieces and interpolations up to one of the `ends`.
    fn template(&mut self, ends: &[u8]) {
        let (bytes, is_bicep) = (self.text.as_bytes(), self.dialect == Dialect::Bicep);
        let mut start = self.at;
        while self.at < bytes.len() && !ends.contains(&bytes[self.at]) {
            match &bytes[self.at..] {
                [b'\\', b'"' | b'\\', ..] => self.at += 2,
                [b'\\', b'\'' | b'$', ..] if is_bicep && !ends.is_empty() => self.at += 2,
                [b'%', ..] | [b'$', b'$', ..] if is_bicep => self.at += 1,
                [b'$', b'{', ..]
                    if is_bicep && !ends.is_empty() && !stray::is_closed(self.rest()) =>
                {
                    self.at += 2
                }
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => self.at += 3,
                [b'$' | b'%', b'{', ..] if !ends.is_empty() && stray::is_unclosed(self.rest()) => {
                    self.at += 2;
                }
                [b'$' | b'%', b'{', ..] if self.depth < DEEPEST => {
                    self.tokens.push(Token {
                        kind: Kind::Text,
                        range: start..self.at,
                        spill: None,
                    });
                    self.at += 2;
                    self.depth += 1;
                    self.code();
                    self.depth -= 1;
                    start = self.at;
                }
                _ => self.at += 1,
            }
        }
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

/// A string may run over several lines, unless its closing quote looks like an opening one.
fn json_string_length(rest: &str) -> usize {
    let mut is_escaped = false;
    let closing = rest.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    let (content, after) = rest.split_at(closing.unwrap_or(rest.len()));
    let is_closed =
        after.get(1..).is_some_and(|after| after.trim_start().starts_with([',', '}', ']']));
    content.find(['\r', '\n']).filter(|_| !is_closed).unwrap_or(content.len())
}

fn is_call(text: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || "._".contains(c) || c.is_whitespace();
    text.trim_start_matches(is_name).starts_with('(')
}
