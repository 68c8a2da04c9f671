//! The state of one reading: a copy of the text that is mended until the parser accepts it.
//!
//! Mending never moves a byte, so that the spans of the trees are places in the user's text.

use std::ops::Range;

use vmsslint_source::{Edit, Extent, FileId, Mode, Problem, ProblemKind, SourceFile, Span};

use super::Parsed;
use super::habit::Habit;
use super::outline::Flaw;
use super::token::{Bracket, Fault, Kind};

/// Past this many problems in a file, more say nothing new.
const MOST_PROBLEMS: usize = 50;

pub(super) struct Mender<'a> {
    pub(super) id: FileId,
    pub(super) file: &'a SourceFile,
    pub(super) text: &'a str,
    pub(super) mode: Mode,
    pub(super) copy: Vec<u8>,
    pub(super) parsed: Parsed,
    /// The edits that cure each habit. Each habit is reported once for the whole file.
    pub(super) habits: Vec<(Habit, Vec<Edit>)>,
    /// The values of the chunk at hand, each with the start of its block.
    pub(super) values: Vec<(Range<usize>, Option<usize>)>,
    /// How many errors were found, including those past [`MOST_PROBLEMS`].
    pub(super) errors: usize,
}

impl<'a> Mender<'a> {
    pub(super) fn new(id: FileId, file: &'a SourceFile, text: &'a str, mode: Mode) -> Self {
        let (parsed, habits, values) = Default::default();
        Self { id, file, text, mode, copy: text.into(), parsed, habits, values, errors: 0 }
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    pub(super) fn blank(&mut self, range: Range<usize>) {
        self.copy[range].fill(b' ');
    }

    /// Makes an expression one that is known not to have been read.
    pub(super) fn unread(&mut self, range: Range<usize>) {
        self.copy[range].fill(b'_');
    }

    /// Notes that the text does not show all of the block or object that starts at `start`.
    /// Without a start, that is the file itself.
    pub(super) fn mark(&mut self, start: Option<usize>, extent: Extent) {
        let Some(start) = start else {
            self.parsed.incomplete = true;
            return;
        };
        let known = self.parsed.extents.entry(start as u32).or_default();
        *known = extent.max(*known);
    }

    pub(super) fn report(&mut self, problem: Problem) {
        self.errors += 1;
        let problems = &mut self.parsed.problems;
        let is_new_kind = || problems.iter().all(|earlier| earlier.kind != problem.kind);
        if problems.len() < MOST_PROBLEMS || is_new_kind() {
            problems.push(problem);
        }
    }

    pub(super) fn error(&mut self, range: Range<usize>, message: &str) {
        self.report(Problem::new(ProblemKind::Syntax, self.span(range), message));
    }

    /// Dots are forgiven in a paste only.
    pub(super) fn dots(&mut self, range: Range<usize>) {
        if self.mode == Mode::Project {
            self.error(range, "These dots stand for omitted text, and are not valid Terraform.");
        }
    }

    pub(super) fn too_deep(&mut self, range: Range<usize>) {
        let message = "Blocks and expressions are nested more than 64 levels deep here.";
        self.report(Problem::new(ProblemKind::TooDeep, self.span(range), message));
    }

    pub(super) fn flaw(&mut self, flaw: Flaw) {
        let token = match flaw {
            Flaw::At(token) if token.kind != Kind::Broken(Fault::TooDeep) => token,
            Flaw::At(token) | Flaw::TooDeep(token) => return self.too_deep(token.range()),
        };
        let message = match token.kind {
            Kind::Broken(Fault::String) => "This string has no closing quote on its line.",
            Kind::Broken(Fault::Heredoc) => {
                "This heredoc is never closed: its end marker must be alone on a later line."
            }
            Kind::Broken(Fault::Comment) => "This comment has no closing `*/`.",
            Kind::Open(Bracket::Brace) => "This object has no closing `}`.",
            Kind::Open(Bracket::Square) => {
                "This `[` has no closing `]`, or it contains `name = value` without braces."
            }
            Kind::Open(Bracket::Round) => {
                "This `(` has no closing `)`, or it contains `=` where a comparison needs `==`."
            }
            Kind::Close(_) => "This closing bracket has no opening bracket.",
            _ => "An interpolation in this string is not closed. A literal `${` is written `$${`.",
        };
        self.error(token.range(), message);
    }
}
