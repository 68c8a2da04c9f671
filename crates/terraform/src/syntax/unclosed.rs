//! Reports blocks that lack their closing brace.

use vmsslint_source::{Edit, Mode, Problem, ProblemKind};

use super::mender::Mender;
use super::outline::{Block, Form, Item};
use super::text::rest_of_line;
use super::token::cover;

impl Mender<'_> {
    /// Of blocks that end together, the innermost is reported, and the others join its repair.
    pub(super) fn unclosed(&mut self, item: &Item<'_>, block: &Block<'_>, holds_error: bool) {
        let brace = self.line_break(item.tokens[0].start()) + "}";
        let end = cover(item.tokens).end;
        let end = end + rest_of_line(self.text, end).len();
        let span = self.span(end..end);
        let repair = self.parsed.problems.last_mut().and_then(|problem| problem.repair.as_mut());
        if let Some(edit) = repair.and_then(|r| r.edits.last_mut()).filter(|e| e.span == span) {
            edit.text += &brace;
            return;
        }
        // Another fault in the block, such as an open string, is the likelier cause.
        if holds_error || self.mode == Mode::Paste && ends_in_dots(block) {
            return;
        }
        let header = self.span(cover(&item.tokens[..=block.header.brace]));
        let problem = Problem::new(ProblemKind::Syntax, header, "This block has no closing `}`.");
        self.report(problem.with_repair("Close the block", vec![Edit { span, text: brace }]));
    }
}

pub(super) fn unclosed<'i, 't>(item: &'i Item<'t>) -> Option<&'i Block<'t>> {
    match &item.form {
        Form::Block(block) if !block.is_closed => Some(block),
        _ => None,
    }
}

/// Whether the braces that a block lacks are among what dots stand for.
fn ends_in_dots(block: &Block<'_>) -> bool {
    block.items.last().is_some_and(|last| {
        matches!(last.form, Form::Elision) || unclosed(last).is_some_and(ends_in_dots)
    })
}
