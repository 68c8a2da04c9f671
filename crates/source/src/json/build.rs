//! Puts tokens together into one value, without recursion and past any fault.

mod brackets;
mod frame;
mod layout;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use self::frame::keep_last_of_each_key;
use self::frame::{Entries, Expect, Frame};
use self::layout::Layout;
use super::Dialect;
use super::parse::DEEPEST;
use super::tokens::{Bracket, Kind, Token, Tokens};
use crate::{Cause, Mode, Origin, ProblemKind, Unknown, Value};

/// After this many faults the rest of the text is left unread.
const MOST_FAULTS: usize = 200;

/// Keys past this many are mostly names that the author chose, which come only once.
const MOST_SHARED_KEYS: usize = 800;

pub(super) type Locate<'a> = &'a dyn Fn(Range<usize>, Option<Range<usize>>) -> Option<Origin>;

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) dialect: Dialect,
    pub(super) mode: Mode,
    /// Gives the origin of a value from its range and that of its key.
    pub(super) locate: Locate<'a>,
}

pub(super) struct Fault {
    pub(super) kind: ProblemKind,
    pub(super) range: Range<usize>,
    pub(super) message: &'static str,
    /// Text that cures it when added after the range.
    pub(super) missing: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Built {
    pub(super) value: Option<Value>,
    /// Where the last token that was used ends.
    pub(super) end: usize,
    pub(super) comments: Vec<Range<usize>>,
    pub(super) typography: Vec<(Range<usize>, &'static str)>,
    pub(super) faults: Vec<Fault>,
    /// Every fault, also those that are forgiven or follow from another.
    pub(super) damage: usize,
}

struct Builder<'a> {
    text: &'a str,
    rules: Rules<'a>,
    frames: Vec<Frame>,
    entries: Entries,
    /// The keys so far. Most come again, and then share their text.
    keys: FxHashSet<Rc<str>>,
    /// The last token that was not a comment.
    last: Range<usize>,
    layout: Option<Layout>,
    built: Built,
}

/// Reads the value that opens the text; in a paste that may be members without their braces.
pub(super) fn build(text: &str, rules: Rules<'_>) -> Built {
    Builder::run(text, rules, None)
}

/// The same, trusting indentation over brackets. This finds a bracket that is missing or too many.
pub(super) fn build_by_indentation(text: &str, rules: Rules<'_>) -> Built {
    Builder::run(text, rules, Some(Layout::default()))
}

impl<'a> Builder<'a> {
    fn run(text: &'a str, rules: Rules<'a>, layout: Option<Layout>) -> Built {
        let mut tokens = Tokens::new(text, rules.dialect, rules.mode);
        let (frames, entries, keys, built) = Default::default();
        let mut builder = Self { text, rules, frames, entries, keys, last: 0..0, layout, built };
        while builder.built.value.is_none() && builder.take(tokens.next()) {}
        builder.close_the_rest();
        let end = builder.last.end;
        tokens.typography.retain(|(range, _)| range.end <= end);
        builder.built.comments.retain(|range| range.end <= end);
        Built { end, typography: tokens.typography, ..builder.built }
    }

    /// Uses a token, and says whether to go on.
    fn take(&mut self, Token { kind, range }: Token<'_>) -> bool {
        if self.built.damage > MOST_FAULTS {
            self.frames.iter_mut().for_each(Frame::mark_gap);
            return false;
        }
        if self.layout.is_some() && !self.follow_layout(&kind, &range) {
            return true;
        }
        match kind {
            Kind::End => return false,
            Kind::Comment(text) => {
                self.comment(text, range);
                return true;
            }
            Kind::Open(_) | Kind::Text(_) if self.frames.len() > DEEPEST => {
                return self.refuse_depth(range);
            }
            Kind::Open(_) if self.frames.len() == DEEPEST => return self.refuse_depth(range),
            Kind::Open(_) if self.starts_another_paste(&range) => return false,
            Kind::Open(bracket) => self.open(bracket, range.clone()),
            Kind::Close(_) if self.frames.last().is_some_and(|top| top.headless) => return false,
            Kind::Close(bracket) => self.close(bracket, range.clone()),
            Kind::Comma => self.comma(range.clone()),
            Kind::Colon => self.colon(range.clone()),
            Kind::Text(text) => self.text(&text, range.clone()),
            Kind::Word(word) => self.word(word, range.clone()),
            Kind::Scalar(data) => self.scalar(data.into(), range.clone()),
            Kind::Elision => self.gap(range.clone()),
            Kind::Bad(message) => self.unreadable(range.clone(), message),
        }
        self.last = range;
        true
    }

    fn expects(&self) -> Expect {
        self.frames.last().map_or(Expect::Value, |top| top.expect)
    }

    fn expect(&mut self, expect: Expect) {
        if let Some(top) = self.frames.last_mut() {
            top.expect = expect;
        }
    }

    fn expects_key(&self) -> bool {
        self.frames.last().is_some_and(Frame::expects_key)
    }

    fn comment(&mut self, text: &str, range: Range<usize>) {
        self.built.comments.push(range);
        let elides = crate::looks::is_omission(text);
        if let Some(top) = self.frames.last_mut().filter(|_| elides)
            && self.rules.mode == Mode::Paste
        {
            top.mark_gap();
        }
    }

    fn comma(&mut self, range: Range<usize>) {
        match self.expects() {
            Expect::Comma | Expect::Anything => {}
            Expect::Colon | Expect::Value => self.unreadable(range, NO_VALUE),
            Expect::First | Expect::Entry => {
                self.fault(range, "There is nothing before this comma.")
            }
        }
        self.expect(Expect::Entry);
    }

    fn colon(&mut self, range: Range<usize>) {
        if !matches!(self.expects(), Expect::Colon | Expect::Anything) {
            self.fault(range, "A colon belongs only after a name in an object.");
        }
        self.expect(Expect::Value);
    }

    fn text(&mut self, text: &str, range: Range<usize>) {
        if !self.expects_key() {
            if !self.precedes_colon(&range) {
                return self.scalar(text.into(), range);
            }
            self.make_room_for_key(&range);
        }
        self.key(text, range);
    }

    fn precedes_colon(&self, range: &Range<usize>) -> bool {
        let after = &self.text[range.end..];
        !after.starts_with(',') && after.trim_start().starts_with(':')
    }

    /// A name stands where a value should: either that value or an opening brace is missing.
    fn make_room_for_key(&mut self, key: &Range<usize>) {
        let indent = self.layout.as_ref().map(Layout::indent);
        match self.frames.last() {
            None if self.rules.mode == Mode::Paste => self.frames.push(Frame::headless(key.start)),
            Some(top) if top.bracket == Bracket::Object && indent <= top.entry_indent => {
                self.unreadable(self.last.clone(), NO_VALUE);
            }
            top => {
                let mut frame = Frame::new(Bracket::Object, key.start, 0);
                frame.indent = top.and_then(|top| top.entry_indent).unwrap_or(0);
                frame.mark_broken();
                self.fault(key.clone(), "A `{` is missing before this name.");
                self.frames.push(frame);
            }
        }
    }

    fn word(&mut self, word: &str, range: Range<usize>) {
        let is_key = self.expects_key() && self.precedes_colon(&range);
        match self.rules.dialect {
            Dialect::Lenient if is_key => self.key(word, range),
            _ => self.unreadable(range, "This word needs double quotes around it."),
        }
    }

    fn key(&mut self, name: &str, range: Range<usize>) {
        self.start_entry();
        let name = self.keys.get(name).cloned().unwrap_or_else(|| {
            let name = Rc::<str>::from(name);
            if self.keys.len() < MOST_SHARED_KEYS {
                self.keys.insert(name.clone());
            }
            name
        });
        if let Some(top) = self.frames.last_mut() {
            (top.key, top.expect) = (Some((name, range)), Expect::Colon);
        }
    }

    fn scalar(&mut self, value: Value, range: Range<usize>) {
        if self.expects_key() {
            return self.unreadable(range, "A name in double quotes is expected here.");
        }
        self.start_entry();
        self.add(value, range);
    }

    fn start_entry(&mut self) {
        let (message, missing) = match self.expects() {
            Expect::Comma => ("A comma is missing after this.", ","),
            Expect::Colon => ("A colon is missing after this name.", ":"),
            _ => return,
        };
        self.built.damage += 1;
        if self.frames.last().is_some_and(|top| !top.broken) {
            self.report(self.last.clone(), message, Some(missing));
        }
    }

    fn add(&mut self, mut value: Value, range: Range<usize>) {
        let key = self.frames.last_mut().and_then(|top| top.key.take());
        let (name, key_range) = key.unzip();
        value.origin = (self.rules.locate)(range, key_range);
        match self.frames.last_mut() {
            Some(top) => top.add(name, value, &mut self.entries),
            None => self.built.value = Some(value),
        }
    }

    /// Something stands here that cannot be read: one value, or any number of entries.
    fn gap(&mut self, range: Range<usize>) {
        match self.frames.last_mut() {
            Some(top) if top.key.is_none() => top.mark_gap(),
            _ => self.add(unread(range.start), range),
        }
        self.expect(Expect::Anything);
    }

    fn unreadable(&mut self, range: Range<usize>, message: &'static str) {
        self.fault(range.clone(), message);
        self.gap(range);
    }

    /// Reports only the first fault of an object or list, because the rest tend to follow from it.
    fn fault(&mut self, range: Range<usize>, message: &'static str) {
        self.built.damage += 1;
        if self.frames.last().is_none_or(|top| !top.broken) {
            self.report(range, message, None);
        }
        if let Some(top) = self.frames.last_mut() {
            top.mark_broken();
        }
    }

    fn report(
        &mut self,
        range: Range<usize>,
        message: &'static str,
        missing: Option<&'static str>,
    ) {
        self.built.faults.push(Fault { kind: ProblemKind::Syntax, range, message, missing });
    }
}

const NO_VALUE: &str = "A name has no value here.";

fn unread(offset: usize) -> Value {
    Unknown::named("the text that is left out", Cause::Unread).scoped(offset).into()
}
