use std::ops::Range;

use crate::kinds;
use vmsslint_source::{Hop, Origin, Sources, Span, Syntax, Value};

/// The string that holds an expression: gives the parts of the expression their origins.
pub(super) struct Site<'a> {
    pub(super) text: &'a str,
    origin: Option<&'a Origin>,
    /// `None` if the string is computed, or written in another format.
    offsets: Option<Offsets>,
}

/// Where the bytes of the string are in its file.
struct Offsets {
    start: usize,
    /// The place after each escape, in the string and in the file.
    resumptions: Vec<(usize, usize)>,
}

impl Offsets {
    fn of(&self, at: usize) -> usize {
        let passed = &self.resumptions[..self.resumptions.partition_point(|&(own, _)| own <= at)];
        let (own, in_file) = passed.last().copied().unwrap_or((0, self.start));
        in_file + at - own
    }
}

impl<'a> Site<'a> {
    pub(super) fn new(sources: &Sources, text: &'a str, string: &'a Value) -> Self {
        let origin = string.origin.as_ref();
        let written = origin.filter(|at| at.syntax == kinds::JSON && at.via.is_none());
        let offsets = written.and_then(|at| offsets(sources.text(at.span), at.span, text));
        Self { text, origin, offsets }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.offsets.is_some()
    }

    pub(super) fn span(&self, range: &Range<usize>) -> Option<Span> {
        let whole = self.origin?.span;
        Some(match &self.offsets {
            Some(offsets) => Span::new(whole.file, offsets.of(range.start)..offsets.of(range.end)),
            None => whole,
        })
    }

    fn origin(&self, range: &Range<usize>) -> Option<Origin> {
        let syntax = if self.is_exact() { kinds::EXPRESSION } else { Syntax::GENERATED };
        Some(Origin::new(self.span(range)?, syntax))
    }

    /// A value as computed by a part of the expression.
    pub(super) fn computed(&self, value: Value, range: &Range<usize>) -> Value {
        Value { origin: self.origin(range), ..value }
    }

    /// A value as handed on unchanged by a part of the expression.
    pub(super) fn handed_on(&self, value: Value, hop: Hop, range: &Range<usize>) -> Value {
        match self.origin(range) {
            Some(origin) => value.through(hop, origin),
            None => value,
        }
    }

    /// The value of the whole expression, which is placed at the string. Another format may not edit
    /// that, as it would take the expression for plain text.
    pub(super) fn whole(&self, mut value: Value) -> Value {
        if let Some(string) = self.origin.map(Origin::root) {
            let via = value.origin.and_then(|inner| inner.via);
            let syntax = if string.syntax == kinds::JSON { kinds::JSON } else { Syntax::GENERATED };
            value.origin = Some(Origin { via, syntax, ..string.clone() });
        }
        value
    }
}

/// Gives `None` unless `written` is the JSON spelling of `text`.
fn offsets(written: &str, span: Span, text: &str) -> Option<Offsets> {
    let (mut at, mut done) = (written.chars().next()?.len_utf8(), 0);
    let mut offsets = Offsets { start: span.start as usize + at, resumptions: Vec::new() };
    loop {
        let rest = written.get(at..)?;
        let plain = rest.find('\\').unwrap_or(rest.len()).min(text.len() - done);
        let after = text[done..].strip_prefix(rest.get(..plain)?)?;
        let Some(escaped) = after.chars().next() else { return Some(offsets) };
        done += plain + escaped.len_utf8();
        at += plain
            + match rest.as_bytes()[plain..] {
                [b'\\', b'u', ..] => 6 * escaped.len_utf16(),
                [b'\\', ..] => 2,
                _ => return None,
            };
        offsets.resumptions.push((done, span.start as usize + at));
    }
}
