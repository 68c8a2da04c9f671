//! Tokens, and the questions about runs of them that both reading and editing ask.

use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    Newline,
    Open(Bracket),
    Close(Bracket),
    Equals,
    Colon,
    Comma,
    Dots,
    /// A comment that says that something was left out.
    Gap,
    Other,
    Broken(Fault),
}

/// Strings count as brackets, so that their interpolations nest like anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bracket {
    Brace,
    Square,
    Round,
    Quote,
    Heredoc,
    Interpolation,
}

/// What was opened and never closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    String,
    Heredoc,
    Comment,
    Interpolation,
    TooDeep,
}

pub(crate) const OPEN_BRACE: Kind = Kind::Open(Bracket::Brace);
pub(crate) const CLOSE_BRACE: Kind = Kind::Close(Bracket::Brace);
pub(crate) const OPEN_QUOTE: Kind = Kind::Open(Bracket::Quote);
pub(crate) const CLOSE_QUOTE: Kind = Kind::Close(Bracket::Quote);

impl Bracket {
    /// Whether it counts towards the limit on nesting. A string does so by its interpolations.
    pub(super) fn nests(self) -> bool {
        !matches!(self, Bracket::Quote | Bracket::Heredoc)
    }
}

impl Token {
    pub(super) fn new(kind: Kind, range: Range<usize>) -> Self {
        Self { kind, start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(crate) fn is_blank(self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::Gap)
    }

    /// Whether an operand may end with this token.
    pub(super) fn ends_operand(self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number | Kind::Close(_))
    }

    /// How the token changes the depth of brackets.
    pub(crate) fn nesting(self) -> isize {
        match self.kind {
            Kind::Open(_) => 1,
            Kind::Close(_) => -1,
            _ => 0,
        }
    }
}

/// The text from the first of some tokens to the last.
pub(crate) fn cover(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.start()..last.end())
}

/// The index of the token that closes the first one, which is 0 for a token that is no bracket.
pub(crate) fn closer(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += token.nesting();
        depth <= 0
    })
}

/// The index of the first token outside all brackets that is `wanted`.
pub(crate) fn find_outside(tokens: &[Token], wanted: fn(Kind) -> bool) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        let found = depth <= 0 && wanted(token.kind);
        depth += token.nesting();
        found
    })
}

/// The members of a body or object, given the tokens between its braces.
pub(crate) fn members(inside: &[Token]) -> Vec<&[Token]> {
    split(inside, |kind| matches!(kind, Kind::Newline | Kind::Comma))
}

/// The items of a tuple, given the tokens between its brackets.
pub(crate) fn items(inside: &[Token]) -> Vec<&[Token]> {
    split(inside, |kind| kind == Kind::Comma)
}

fn split(mut rest: &[Token], separates: fn(Kind) -> bool) -> Vec<&[Token]> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let end = find_outside(rest, separates).unwrap_or(rest.len());
        pieces.push(trim(&rest[..end]));
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The tokens without line ends before and after them.
pub(crate) fn trim(tokens: &[Token]) -> &[Token] {
    let start = tokens.iter().take_while(|token| token.is_blank()).count();
    let end = tokens.iter().rposition(|token| !token.is_blank()).map_or(start, |last| last + 1);
    &tokens[start..end]
}

/// Whether the tokens between two brackets are a `for` expression.
pub(crate) fn is_loop(text: &str, inside: &[Token]) -> bool {
    let mut words = inside.iter().filter(|token| !token.is_blank());
    words.next().is_some_and(|first| &text[first.range()] == "for")
        && words.next().is_some_and(|second| second.kind == Kind::Word)
}

/// A name without the quotes that it may have.
pub(crate) fn unquoted<'t>(text: &'t str, name: &[Token]) -> &'t str {
    match name {
        [open, close] if open.kind == OPEN_QUOTE => &text[open.end()..close.start()],
        _ => &text[cover(name)],
    }
}
