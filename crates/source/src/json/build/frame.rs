use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::unread;
use crate::json::Dialect;
use crate::json::tokens::Bracket;
use crate::{Extent, Value};

/// Up to this many members, comparing every pair of keys is quicker than hashing them.
const FEW_MEMBERS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// The first entry, or the closing bracket.
    First,
    /// An entry after a comma.
    Entry,
    Colon,
    Value,
    Comma,
    /// After a gap, which may or may not have held a comma.
    Anything,
}

/// An object or list that is still open.
pub(super) struct Frame {
    pub(super) bracket: Bracket,
    pub(super) start: usize,
    pub(super) expect: Expect,
    pub(super) key: Option<(Rc<str>, Range<usize>)>,
    pub(super) extent: Extent,
    /// Whether these are members without braces.
    pub(super) headless: bool,
    /// Whether a fault in it has been reported.
    pub(super) broken: bool,
    /// The indentation of the line that opens it, and of its first entry on a line of its own.
    pub(super) indent: usize,
    pub(super) entry_indent: Option<usize>,
    /// How many members or items it has, which are the last of the [`Entries`].
    length: usize,
}

/// What the open frames hold. Sharing the room lets each value be allocated once, at its size.
#[derive(Default)]
pub(super) struct Entries {
    members: Vec<(Rc<str>, Value)>,
    items: Vec<Value>,
}

impl Frame {
    pub(super) fn new(bracket: Bracket, start: usize, indent: usize) -> Self {
        Self {
            bracket,
            start,
            expect: Expect::First,
            key: None,
            extent: Extent::Closed,
            headless: false,
            broken: false,
            indent,
            entry_indent: None,
            length: 0,
        }
    }

    pub(super) fn headless(start: usize) -> Self {
        Self { headless: true, extent: Extent::Partial, ..Self::new(Bracket::Object, start, 0) }
    }

    pub(super) fn expects_key(&self) -> bool {
        self.bracket == Bracket::Object && !matches!(self.expect, Expect::Colon | Expect::Value)
    }

    pub(super) fn mark_gap(&mut self) {
        self.extent = Extent::Partial;
    }

    pub(super) fn mark_broken(&mut self) {
        self.mark_gap();
        self.broken = true;
    }

    pub(super) fn add(&mut self, name: Option<Rc<str>>, value: Value, entries: &mut Entries) {
        self.expect = Expect::Comma;
        match (self.bracket, name) {
            (Bracket::Object, Some(name)) => entries.members.push((name, value)),
            (Bracket::Object, None) => return,
            (Bracket::List, _) => entries.items.push(value),
        }
        self.length += 1;
    }

    /// A list that is not all there ends in an unknown item, which stands for any number of them.
    pub(super) fn into_value(self, entries: &mut Entries, dialect: Dialect) -> Value {
        if self.bracket == Bracket::Object {
            let mut members = entries.members.split_off(entries.members.len() - self.length);
            if dialect != Dialect::Repeating {
                keep_last_of_each_key(&mut members);
            }
            return Value::object_of_extent(members, self.extent);
        }
        let mut items = entries.items.split_off(entries.items.len() - self.length);
        if self.extent != Extent::Closed {
            items.push(unread(self.start));
        }
        Value::list(items)
    }
}

/// Settles repeated keys as reading JSON does.
pub fn keep_last_of_each_key(members: &mut Vec<(Rc<str>, Value)>) {
    let is_new = |at: usize| members[..at].iter().all(|(key, _)| *key != members[at].0);
    if members.len() <= FEW_MEMBERS && (1..members.len()).all(is_new) {
        return;
    }
    let mut seen = FxHashSet::default();
    seen.reserve(members.len());
    members.reverse();
    members.retain(|(key, _)| seen.insert(key.clone()));
    members.reverse();
}
