//! Faults that come from how a text was written or copied, and so are reported once, with a cure.

use std::ops::Range;

use vmsslint_source::{Edit, Problem, ProblemKind};

use super::mender::Mender;
use super::text::is_invisible;
use super::token::Token;

/// Pads a string to the length of the text that it stands for. It is taken out of the tree again.
pub(super) const FILLER: u8 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    Typography,
    QuotedName,
    SharedLine,
    Hexadecimal,
}

impl Mender<'_> {
    /// Notes a habit, and the text that belongs in its place.
    pub(super) fn habit(&mut self, habit: Habit, range: Range<usize>, cure: impl Into<String>) {
        let edit = Edit { span: self.span(range), text: cure.into() };
        match self.habits.iter_mut().find(|(known, _)| *known == habit) {
            Some((_, edits)) => edits.push(edit),
            None => self.habits.push((habit, vec![edit])),
        }
    }

    pub(super) fn odd_space(&mut self, range: Range<usize>) {
        let visible = self.text[range.clone()].chars().filter(|&c| !is_invisible(c)).count();
        self.habit(Habit::Typography, range, " ".repeat(visible));
    }

    /// Makes both quotes of a string straight, at its very ends.
    pub(super) fn straighten(&mut self, open: Token, close: Token) {
        for (quote, at) in [(open, open.start()), (close, close.end() - 1)] {
            if quote.range().len() > 1 {
                self.copy[quote.range()].fill(FILLER);
                self.copy[at] = b'"';
                self.habit(Habit::Typography, quote.range(), "\"");
            }
        }
    }

    pub(super) fn number(&mut self, token: Token) {
        let text = &self.text[token.range()];
        // Terraform has larger numbers than the parser.
        if text.parse().is_ok_and(f64::is_infinite) {
            return self.unread(token.range());
        }
        let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
        let Some(number) = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()) else { return };
        // Up to 32 bits, the decimal digits fit where the prefix and the others were.
        let padded = format!("{number:00$}", text.len());
        self.copy[token.range()].copy_from_slice(padded.as_bytes());
        self.habit(Habit::Hexadecimal, token.range(), number.to_string());
    }

    pub(super) fn report_habits(&mut self) {
        for (habit, mut edits) in std::mem::take(&mut self.habits) {
            edits.sort_by_key(|edit| edit.span);
            let (message, title) = match habit {
                Habit::Typography => typography(&edits),
                Habit::QuotedName => (
                    "Since Terraform 0.12, the name of an argument or block may not be in quotes.",
                    "Remove the quotes",
                ),
                Habit::SharedLine => (
                    "Since Terraform 0.12, each argument of a block needs a line of its own, \
                     without a comma.",
                    "Put each argument on its own line",
                ),
                Habit::Hexadecimal => (
                    "Since Terraform 0.12, numbers may not be hexadecimal.",
                    "Write the numbers in decimal",
                ),
            };
            let kind = match habit {
                Habit::Typography => ProblemKind::Typography,
                _ => ProblemKind::OldSyntax,
            };
            let problem = Problem::new(kind, edits[0].span, message).with_repair(title, edits);
            self.parsed.problems.push(problem);
        }
    }
}

fn typography(edits: &[Edit]) -> (&'static str, &'static str) {
    match edits.iter().filter(|edit| edit.text == "\"").count() {
        0 => (
            "The text has no-break or invisible spaces, which Terraform refuses. They usually \
             come from a wiki or a chat.",
            "Use ordinary spaces",
        ),
        quotes if quotes == edits.len() => (
            "The text has smart quotes, which Terraform refuses. They usually come from a word \
             processor or a chat.",
            "Use straight quotes",
        ),
        _ => (
            "The text has smart quotes and no-break spaces, which Terraform refuses. They usually \
             come from a word processor or a wiki.",
            "Use straight quotes and ordinary spaces",
        ),
    }
}
