//! Opens and closes objects and lists, also when their brackets do not match.

use std::ops::Range;

use super::frame::{Expect, Frame};
use super::layout::Layout;
use super::{Builder, Fault, NO_VALUE};
use crate::json::Dialect;
use crate::json::tokens::Bracket;
use crate::{Extent, Mode, ProblemKind};

impl Builder<'_> {
    pub(super) fn starts_another_paste(&self, range: &Range<usize>) -> bool {
        self.rules.mode == Mode::Paste
            && self.expects_key()
            && (self.text[..range.start].ends_with('\n')
                || matches!(&self.frames[..], [only] if only.headless))
            && self.frames.iter().all(|frame| frame.bracket == Bracket::Object)
    }

    pub(super) fn refuse_depth(&mut self, range: Range<usize>) -> bool {
        let message = "The JSON is nested more than 512 levels deep.";
        self.built.faults =
            vec![Fault { kind: ProblemKind::TooDeep, range, message, missing: None }];
        self.frames.iter_mut().for_each(Frame::mark_broken);
        false
    }

    pub(super) fn open(&mut self, bracket: Bracket, range: Range<usize>) {
        if self.expects_key() {
            self.fault(range.clone(), "A name is expected here. Is a `}` missing before it?");
            self.close_inside(Bracket::List);
        }
        self.start_entry();
        let indent = self.layout.as_ref().map_or(0, Layout::indent);
        self.frames.push(Frame::new(bracket, range.start, indent));
    }

    pub(super) fn close(&mut self, bracket: Bracket, range: Range<usize>) {
        if self.frames.last().is_none_or(|top| top.bracket != bracket) {
            self.fault(range.clone(), "This bracket does not match the one that is open.");
            if !self.close_inside(bracket) {
                return;
            }
        }
        match self.expects() {
            Expect::Colon | Expect::Value => self.unreadable(self.last.clone(), NO_VALUE),
            Expect::Entry if self.rules.dialect != Dialect::Lenient => {
                self.fault(self.last.clone(), "JSON does not allow a comma after the last item.");
            }
            _ => {}
        }
        self.pop(range.end);
    }

    /// Closes what is open inside the nearest bracket of this kind, if there is one.
    fn close_inside(&mut self, bracket: Bracket) -> bool {
        let is_it = |frame: &Frame| frame.bracket == bracket && !frame.headless;
        let Some(depth) = self.frames.iter().rposition(is_it) else { return false };
        self.frames[depth + 1..].iter_mut().for_each(Frame::mark_broken);
        while self.frames.len() > depth + 1 {
            self.pop(self.last.end);
        }
        self.expect(Expect::Anything);
        true
    }

    pub(super) fn close_the_rest(&mut self) {
        let stops_short = self.expects() != Expect::Comma;
        let innermost = self.frames.last().filter(|top| !top.headless && !top.broken);
        if let Some(top) = innermost.filter(|_| self.rules.mode == Mode::Project) {
            self.report(top.start..top.start + 1, "This bracket is never closed.", None);
        }
        while let Some(top) = self.frames.last_mut() {
            self.built.damage += usize::from(!top.headless);
            top.extent =
                top.extent.max(if stops_short { Extent::Partial } else { Extent::Unclosed });
            self.pop(self.last.end);
        }
    }

    pub(super) fn pop(&mut self, end: usize) {
        if let Some(frame) = self.frames.pop() {
            let range = frame.start..end;
            let value = frame.into_value(&mut self.entries, self.rules.dialect);
            self.add(value, range);
        }
    }
}
