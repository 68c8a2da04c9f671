//! Splits HCL into tokens. It accepts any text, and a fault in a string stays on its line.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::text::{is_odd_space, is_smart_quote, is_word};
use super::token::{Bracket, Fault, Kind, Token};
use super::{DEEPEST, dots};

/// How many times over a text may be read in vain. After that, a fault takes all the rest.
const PATIENCE: usize = 16;

/// The tokens of a text, and what lies between them. The literal text of a string is in neither.
#[derive(Debug, Default)]
pub(crate) struct Lexed {
    pub(crate) tokens: Vec<Token>,
    pub(crate) comments: Vec<Range<usize>>,
    /// White space that HCL does not know, such as no-break spaces.
    pub(crate) odd_spaces: Vec<Range<usize>>,
}

pub(crate) fn lex(text: &str) -> Lexed {
    lex_from(text, 0)
}

/// Lexes the text from an offset to its end.
pub(crate) fn lex_from(text: &str, at: usize) -> Lexed {
    let mut lexer = Lexer {
        text,
        start: at,
        at,
        lexed: Lexed::default(),
        depth: 0,
        any_quote_closes: false,
        patience: PATIENCE * (text.len() - at),
        last_comment_end: OnceCell::new(),
        last_markers: OnceCell::new(),
    };
    while lexer.at < text.len() {
        lexer.token_or_fault();
    }
    lexer.lexed
}

/// Whether an expression ends in a heredoc's marker, behind which nothing may stand.
pub(crate) fn ends_in_heredoc(expression: &str) -> bool {
    expression.contains("<<")
        && lex(expression).tokens.last().is_some_and(|it| it.kind == Kind::Close(Bracket::Heredoc))
}

struct Lexer<'a> {
    text: &'a str,
    start: usize,
    at: usize,
    lexed: Lexed,
    /// How many interpolations are open.
    depth: usize,
    /// Set for a second try at a string that opens with a straight quote and has no end.
    any_quote_closes: bool,
    /// How many more bytes may be read in vain, in strings that turn out to have no end.
    patience: usize,
    // These two spare a search to the end of the text for each opener that is never closed.
    last_comment_end: OnceCell<Option<usize>>,
    last_markers: OnceCell<FxHashMap<&'a str, usize>>,
}

impl<'a> Lexer<'a> {
    /// Reads one token, or one whole string. What fails becomes a fault up to the line's end.
    fn token_or_fault(&mut self) {
        let Lexed { tokens, comments, odd_spaces } = &self.lexed;
        let (start, counts) = (self.at, (tokens.len(), comments.len(), odd_spaces.len()));
        let mut fault = Fault::String;
        for any_quote_closes in [false, true] {
            self.any_quote_closes = any_quote_closes;
            let Err(found) = self.token() else { return };
            self.lexed.tokens.truncate(counts.0);
            self.lexed.comments.truncate(counts.1);
            self.lexed.odd_spaces.truncate(counts.2);
            self.patience = self.patience.saturating_sub(self.at - start);
            (self.at, self.depth, fault) = (start, 0, found);
        }
        let length = match self.heredoc_marker() {
            _ if self.patience == 0 => Some(self.rest().len()),
            Some((marker, opener)) => self.heredoc_length(marker, opener),
            None => None,
        };
        self.push(Kind::Broken(fault), length.unwrap_or_else(|| self.line().len()));
    }

    fn token(&mut self) -> Result<(), Fault> {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Err(Fault::Interpolation) };
        let (kind, length) = match first {
            '\n' => (Kind::Newline, 1),
            '\r' if rest.starts_with("\r\n") => (Kind::Newline, 2),
            'a'..='z' | 'A'..='Z' => (Kind::Word, self.word()),
            ' ' | '\t' => {
                self.at += self.ascii_run(|byte| matches!(byte, b' ' | b'\t'));
                return Ok(());
            }
            '#' | '/' if first == '#' || rest.starts_with("//") => {
                self.comment(self.line().len());
                return Ok(());
            }
            '/' if rest.starts_with("/*") => return self.block_comment(),
            '"' => return self.string(first),
            '<' if let Some((marker, opener)) = self.heredoc_marker() => {
                return self.heredoc(marker, opener);
            }
            '{' => (Kind::Open(Bracket::Brace), 1),
            '[' => (Kind::Open(Bracket::Square), 1),
            '(' => (Kind::Open(Bracket::Round), 1),
            '}' => (Kind::Close(Bracket::Brace), 1),
            ']' => (Kind::Close(Bracket::Square), 1),
            ')' => (Kind::Close(Bracket::Round), 1),
            '=' | '!' | '<' | '>' if rest[1..].starts_with('=') => (Kind::Other, 2),
            '=' if rest.starts_with("=>") => (Kind::Other, 2),
            '=' => (Kind::Equals, 1),
            ':' if rest.starts_with("::") => (Kind::Other, 2),
            ':' => (Kind::Colon, 1),
            ',' => (Kind::Comma, 1),
            '0'..='9' => (Kind::Number, self.number()),
            _ if let Some(length) = dots::length(rest) => (Kind::Dots, length),
            _ if is_smart_quote(first) => return self.string(first),
            _ if is_odd_space(first) => {
                let end = self.text.len() - rest.trim_start_matches(is_odd_space).len();
                self.lexed.odd_spaces.push(self.at..end);
                self.at = end;
                return Ok(());
            }
            _ if first != '-' && is_word(first) => (Kind::Word, self.word()),
            _ => (Kind::Other, first.len_utf8()),
        };
        self.push(kind, length);
        Ok(())
    }

    fn block_comment(&mut self) -> Result<(), Fault> {
        let last = *self.last_comment_end.get_or_init(|| self.text[self.start..].rfind("*/"));
        if last.is_none_or(|last| self.start + last < self.at + 2) {
            return Err(Fault::Comment);
        }
        self.comment(self.rest()[2..].find("*/").ok_or(Fault::Comment)? + 4);
        Ok(())
    }

    fn comment(&mut self, length: usize) {
        let range = self.at..self.at + length;
        let before = self.text[self.start..self.at]
            .trim_end_matches(|c| c == ' ' || c == '\t' || is_odd_space(c));
        if before.ends_with(['\n', '{', '['])
            && vmsslint_source::looks::is_omission(&self.text[range.clone()])
        {
            self.lexed.tokens.push(Token::new(Kind::Gap, range.clone()));
        }
        self.at = range.end;
        self.lexed.comments.push(range);
    }

    fn string(&mut self, opener: char) -> Result<(), Fault> {
        let any_quote_closes = self.any_quote_closes || opener != '"';
        self.push(Kind::Open(Bracket::Quote), opener.len_utf8());
        loop {
            self.pass_plain_text();
            let next = self.rest().chars().next().filter(|&c| c != '\n').ok_or(Fault::String)?;
            let closes = match opener {
                '‘' => next == '’',
                _ => next == '"' || any_quote_closes && next != '‘' && is_smart_quote(next),
            };
            if closes {
                self.push(Kind::Close(Bracket::Quote), next.len_utf8());
                return Ok(());
            }
            if next == '\\' && self.rest()[1..].starts_with(['"', '\\']) {
                self.at += 2;
            } else {
                self.template_character(next)?;
            }
        }
    }

    /// The marker of the heredoc that opens here, and the length of its opening with the line end.
    fn heredoc_marker(&self) -> Option<(&'a str, usize)> {
        let rest = self.rest().strip_prefix("<<")?;
        let rest = rest.strip_prefix('-').unwrap_or(rest);
        let after = rest.trim_start_matches(is_word);
        let body = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n"))?;
        let marker = &rest[..rest.len() - after.len()];
        (!marker.is_empty()).then_some((marker, self.rest().len() - body.len()))
    }

    /// The length of the heredoc that opens here, by its lines alone.
    fn heredoc_length(&self, marker: &str, opener: usize) -> Option<usize> {
        let mut length = opener;
        self.is_closed_later(marker).then_some(())?;
        for line in self.rest()[opener..].split_inclusive('\n') {
            if line.trim() == marker {
                return Some(length + line.trim_end().len());
            }
            length += line.len();
        }
        None
    }

    fn is_closed_later(&self, marker: &str) -> bool {
        let last = self.last_markers.get_or_init(|| {
            let mut at = self.start;
            let lines = self.text[at..].split_inclusive('\n').map(|line| {
                at += line.len();
                (line.trim(), at)
            });
            lines.filter(|(line, _)| line.chars().all(is_word)).collect()
        });
        last.get(marker).is_some_and(|&end| end > self.at)
    }

    fn heredoc(&mut self, marker: &str, opener: usize) -> Result<(), Fault> {
        if !self.is_closed_later(marker) {
            return Err(Fault::Heredoc);
        }
        self.push(Kind::Open(Bracket::Heredoc), opener);
        loop {
            if self.text[..self.at].ends_with('\n') && self.line().trim() == marker {
                self.push(Kind::Close(Bracket::Heredoc), self.line().trim_end().len());
                return Ok(());
            }
            let next = self.rest().chars().next().ok_or(Fault::Interpolation)?;
            self.template_character(next).map_err(|fault| match fault {
                Fault::TooDeep => fault,
                _ => Fault::Interpolation,
            })?;
            if next != '\n' {
                self.pass_plain_text();
            }
        }
    }

    /// Passes the text of a string that can neither end it, escape anything nor open anything.
    fn pass_plain_text(&mut self) {
        let is_special = |byte| matches!(byte, b'"' | b'\\' | b'\n' | b'$' | b'%' | 0x80..);
        self.at += self.ascii_run(|byte| !is_special(byte));
    }

    /// Passes one character of a string's text, or the interpolation that it opens.
    fn template_character(&mut self, next: char) -> Result<(), Fault> {
        match self.rest().as_bytes() {
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => self.at += 3,
            [b'$' | b'%', b'{', ..] => self.interpolation()?,
            _ => self.at += next.len_utf8(),
        }
        Ok(())
    }

    fn interpolation(&mut self) -> Result<(), Fault> {
        if self.depth > DEEPEST {
            return Err(Fault::TooDeep);
        }
        self.depth += 1;
        self.push(Kind::Open(Bracket::Interpolation), 2);
        let mut braces = 0;
        loop {
            match self.rest().as_bytes().first() {
                Some(b'}') if braces == 0 => break,
                Some(b'}') => braces -= 1,
                Some(b'{') => braces += 1,
                _ => {}
            }
            self.token()?;
        }
        self.push(Kind::Close(Bracket::Interpolation), 1);
        self.depth -= 1;
        Ok(())
    }

    fn push(&mut self, kind: Kind, length: usize) {
        self.lexed.tokens.push(Token::new(kind, self.at..self.at + length));
        self.at += length;
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The rest of the line, without its end.
    fn line(&self) -> &'a str {
        self.rest().lines().next().unwrap_or_default()
    }

    /// The length of the word that starts here.
    fn word(&self) -> usize {
        let plain = self.ascii_run(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.rest().len() - self.rest()[plain..].trim_start_matches(is_word).len()
    }

    /// The length of the number that starts here, with any letters that cling to it.
    fn number(&self) -> usize {
        let rest = self.rest().as_bytes();
        let belongs = |at: usize| match rest[at - 1..] {
            [b'0'..=b'9', b'.', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
                true
            }
            _ => rest[at].is_ascii_alphanumeric(),
        };
        (1..rest.len()).find(|&at| !belongs(at)).unwrap_or(rest.len())
    }

    fn ascii_run(&self, belongs: impl Fn(u8) -> bool) -> usize {
        let rest = &self.text.as_bytes()[self.at..];
        rest.iter().position(|&byte| !belongs(byte)).unwrap_or(rest.len())
    }
}
