//! Finds where the parts of JSON are written in a heredoc or quoted string.
//!
//! The written text is parsed by itself, with a hole for each interpolation. That spares matching
//! it byte by byte with the evaluated text, from which indentation and escapes are gone.

use std::ops::Range;

use vmsslint_source::json::{self, Dialect, Options};
use vmsslint_source::{Origin, Sources, Span, Syntax, Value};

use super::holes::Stencil;
use crate::kinds;
use crate::syntax::lexer::lex_from;
use crate::syntax::token::{Bracket, Kind, closer};

/// A value of the written JSON's structure, with its origins.
pub(super) fn of(sources: &Sources, origin: &Origin) -> Option<Value> {
    let (id, range) = (origin.span.file, origin.span.range());
    let text =
        sources.file(id).text.get(..range.end).filter(|_| origin.syntax == kinds::EXPRESSION)?;
    text.get(range.clone())?;
    let tokens = lex_from(text, range.start).tokens;
    let [open, inside @ .., close] = &tokens[..] else { return None };
    let syntax = match open.kind {
        _ if closer(&tokens)? != tokens.len() - 1 => return None,
        Kind::Open(Bracket::Quote) => kinds::JSON_IN_STRING,
        Kind::Open(Bracket::Heredoc) => kinds::JSON_IN_HEREDOC,
        _ => return None,
    };
    let mut written = Written { text, syntax, stencil: Stencil::default(), offsets: Vec::new() };
    let (mut at, mut rest) = (open.end(), inside);
    while let Some(first) = rest.first() {
        // What a directive holds is written once, but may come out any number of times.
        text[first.range()].starts_with('$').then_some(())?;
        written.literal(at..first.start());
        written.stencil.push_hole();
        written.note(first.start());
        let last = closer(rest)?;
        (at, rest) = (rest[last].end(), &rest[last + 1..]);
    }
    written.literal(at..close.start());
    let offset = |at: usize| written.offsets.get(at).map_or(close.start(), |&at| at as usize);
    let place = |range: Range<usize>| Span::new(id, offset(range.start)..offset(range.end));
    json::parse(&written.stencil.text, Options { syntax, dialect: Dialect::Strict, place: &place })
        .ok()
}

struct Written<'a> {
    text: &'a str,
    syntax: Syntax,
    stencil: Stencil,
    /// For each byte of the stencil, where the thing that it came from starts in the file.
    offsets: Vec<u32>,
}

impl Written<'_> {
    fn literal(&mut self, range: Range<usize>) {
        let mut characters = self.text[range.clone()].char_indices();
        while let Some((at, mut character)) = characters.next() {
            if character == '\\' && self.syntax == kinds::JSON_IN_STRING {
                // Only the structure counts here, so `\u` may stay as the letters that it has.
                character = match characters.next() {
                    Some((_, 'n' | 'r' | 't')) | None => ' ',
                    Some((_, escaped)) => escaped,
                };
            }
            self.stencil.push(character);
            self.note(range.start + at);
        }
    }

    fn note(&mut self, offset: usize) {
        self.offsets.resize(self.stencil.text.len(), offset as u32);
    }
}
