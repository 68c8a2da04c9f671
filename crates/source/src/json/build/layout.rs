//! Finds missing and stray brackets from the indentation.

use std::ops::Range;

use super::Builder;
use crate::json::tokens::{Bracket, Kind};

/// The line that the last token is on.
#[derive(Default)]
pub(super) struct Layout {
    indent: usize,
    end: usize,
}

impl Layout {
    pub(super) fn indent(&self) -> usize {
        self.indent
    }

    /// Moves to a token, and gives its indentation if it is the first on its line.
    fn advance(&mut self, text: &str, token: &Range<usize>) -> Option<usize> {
        let gap = &text[std::mem::replace(&mut self.end, token.end)..token.start];
        self.indent = gap.rsplit_once('\n')?.1.chars().count();
        Some(self.indent)
    }
}

impl Builder<'_> {
    /// Closes what a token's indentation has left, and says whether the token is to be used.
    pub(super) fn follow_layout(&mut self, kind: &Kind<'_>, range: &Range<usize>) -> bool {
        let indent = self.layout.as_mut().and_then(|layout| layout.advance(self.text, range));
        let Some(indent) = indent else { return true };
        let closes = match kind {
            Kind::Close(_) => true,
            Kind::Open(_) | Kind::Text(_) => false,
            _ => return true,
        };
        while let [_, .., top] = &mut self.frames[..]
            && top.entry_indent.is_some_and(|entries| entries > top.indent)
            && (indent < top.indent || (indent == top.indent && !closes))
        {
            let (start, bracket) = (top.start, top.bracket);
            self.fault(start..start + 1, never_closed(bracket));
            self.pop(self.last.end);
            self.expect(super::Expect::Anything);
        }
        let Some(top) = self.frames.last_mut().filter(|top| !top.headless) else { return true };
        if !closes {
            top.entry_indent.get_or_insert(indent);
        } else if top.entry_indent.is_some_and(|entries| entries > top.indent && indent >= entries)
        {
            self.unreadable(range.clone(), "This closing bracket has no opening bracket.");
            return false;
        } else if let [_, .., top] = &mut self.frames[..]
            && indent > top.indent
        {
            // It probably closes an object whose opening line is lost, and not this one.
            top.mark_gap();
        }
        true
    }
}

fn never_closed(bracket: Bracket) -> &'static str {
    match bracket {
        Bracket::Object => "This `{` has no closing `}`.",
        Bracket::List => "This `[` has no closing `]`.",
    }
}
