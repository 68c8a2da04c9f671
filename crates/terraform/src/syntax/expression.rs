//! Mends expressions: dots, and what Terraform accepts but the parser does not.

use std::ops::Range;

use rustc_hash::FxHashSet;
use vmsslint_source::{Extent, Mode, Problem, ProblemKind};

use super::dots;
use super::habit::FILLER;
use super::mender::Mender;
use super::text::{is_odd_space, is_word};
use super::token::{self, Bracket, Kind, Token, closer, cover, find_outside, is_loop, unquoted};

/// The parser compares each key of an object with all before it.
const MOST_MEMBERS: usize = 2000;

impl Mender<'_> {
    /// Mends tokens whose brackets all match. Line ends mean nothing in them, but the parser
    /// minds some, so they go.
    pub(super) fn expression(&mut self, tokens: &[Token]) {
        let mut index = 0;
        let mut after_operand = false;
        while let Some(&token) = tokens.get(index) {
            let group = &tokens[index..=index + closer(&tokens[index..]).unwrap_or(0)];
            index += group.len();
            match token.kind {
                Kind::Newline | Kind::Gap => {
                    self.blank(token.range());
                    continue;
                }
                Kind::Number => self.number(token),
                // After an operand, dots expand an argument or group the results of a loop.
                Kind::Dots if !after_operand => self.elide(token.range(), token),
                Kind::Open(bracket) => self.group(bracket, group, after_operand),
                _ => {}
            }
            let is_keyword = matches!(&self.text[token.range()], "in" | "if");
            after_operand = tokens[index - 1].ends_operand() && !is_keyword;
        }
    }

    fn group(&mut self, bracket: Bracket, group: &[Token], after_operand: bool) {
        let [open, inside @ .., close] = group else { return };
        match bracket {
            Bracket::Brace if !is_loop(self.text, inside) => return self.object(*open, inside),
            Bracket::Square if !after_operand && !is_loop(self.text, inside) => {
                if let Some(dots) = self.missing_items(inside) {
                    return self.elide(cover(group), dots);
                }
            }
            Bracket::Quote => {
                self.straighten(*open, *close);
                let is_plain = inside.is_empty() && self.mode == Mode::Paste;
                if is_plain && dots::shortens(unquoted(self.text, group)) {
                    self.unread(cover(group));
                }
            }
            Bracket::Heredoc => self.heredoc(*open, *close),
            _ => {}
        }
        self.expression(inside);
    }

    fn elide(&mut self, range: Range<usize>, dots: Token) {
        self.dots(dots.range());
        self.unread(range);
    }

    /// The dots that stand for items of a tuple, which leave even its length unknown.
    fn missing_items(&self, inside: &[Token]) -> Option<Token> {
        let wanted: fn(Kind) -> bool = match self.mode {
            Mode::Paste => |kind| matches!(kind, Kind::Dots | Kind::Gap),
            Mode::Project => |kind| kind == Kind::Dots,
        };
        find_outside(inside, wanted).map(|index| inside[index])
    }

    fn object(&mut self, open: Token, inside: &[Token]) {
        let start = Some(open.start());
        if self.mode == Mode::Paste && find_outside(inside, |kind| kind == Kind::Gap).is_some() {
            self.mark(start, Extent::Partial);
        }
        let (mut keys, mut is_too_long) = (FxHashSet::default(), false);
        // From the end, because of two members with one key Terraform keeps the last.
        for member in token::members(inside).into_iter().rev() {
            let sign = find_outside(member, |kind| matches!(kind, Kind::Equals | Kind::Colon));
            let (key, value) = member.split_at(sign.unwrap_or(0));
            if dots::is_elision(self.text, member) {
                self.dots(cover(member));
                self.mark(start, Extent::Partial);
            } else if keys.len() == MOST_MEMBERS {
                is_too_long = true;
            } else if key.is_empty() || keys.insert(unquoted(self.text, key)) {
                self.expression(key);
                self.expression(value);
                continue;
            }
            self.drop_member(cover(member));
        }
        if is_too_long {
            self.mark(start, Extent::Partial);
            let message = "Only the last 2000 members of this object are read.";
            let problem = Problem::new(ProblemKind::Budget, self.span(open.range()), message);
            self.parsed.problems.push(problem);
        }
    }

    fn drop_member(&mut self, range: Range<usize>) {
        let spaces = self.copy[range.end..].iter().take_while(|b| matches!(b, b' ' | b'\t'));
        let next = range.end + spaces.count();
        let has_comma = self.copy.get(next) == Some(&b',');
        self.blank(range.start..if has_comma { next + 1 } else { range.end });
    }

    fn heredoc(&mut self, open: Token, close: Token) {
        let marker = self.text[close.range()].trim_start();
        if open.end() == close.start() {
            // The parser misses an end on the very next line, so it gets an empty string.
            self.copy[open.start()..close.end()].fill(FILLER);
            (self.copy[open.start()], self.copy[close.end() - 1]) = (b'"', b'"');
            return;
        }
        let marker_start = close.end() - marker.len();
        if self.text[close.start()..marker_start].contains(is_odd_space) {
            self.unindent_oddly(open.end()..close.end());
        }
        let seems_to_end = |line: &str| {
            line.trim_start().strip_prefix(marker).is_some_and(|rest| !rest.starts_with(is_word))
        };
        // The parser also ends a heredoc at a line that only starts with the marker.
        if self.text[open.end()..close.start()].lines().any(seems_to_end) {
            let first = open.start() + self.text[open.range()].trim_end().len() - marker.len();
            self.copy[first..][..marker.len()].fill(b'_');
            self.copy[marker_start..close.end()].fill(b'_');
        }
    }

    /// A heredoc whose last line is indented with no-break spaces had all its lines spoiled.
    fn unindent_oddly(&mut self, range: Range<usize>) {
        let mut at = range.start;
        for line in self.text[range].split_inclusive('\n') {
            let words = line.trim_start_matches(|c| c == ' ' || is_odd_space(c));
            let margin = at..at + line.len() - words.len();
            if !self.text[margin.clone()].is_ascii() {
                self.blank(margin.clone());
                self.odd_space(margin);
            }
            at += line.len();
        }
    }
}
