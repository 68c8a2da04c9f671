//! Which name each piece of literal text stands under, and which variables each name refers to.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::notation::{Block, Use};

use super::names::{Meaning, meaning};

/// The attributes, members and blocks of all files, each after its parent.
#[derive(Default)]
pub(super) struct Outline<'a> {
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) literals: Vec<Literal>,
    /// Each name that an entry has.
    pub(super) meanings: FxHashMap<&'a str, Meaning>,
    /// The blocks that hand their arguments on, by their type and label.
    pub(super) relays: FxHashMap<(&'a str, &'a str), Vec<usize>>,
    /// The files that hand whole objects on.
    pub(super) settings: FxHashSet<usize>,
}

#[derive(Default)]
pub(super) struct Entry<'a> {
    /// Empty for a file and for brackets. For a block that declares something, its label.
    pub(super) name: &'a str,
    pub(super) meaning: Meaning,
    pub(super) block: Block,
    pub(super) file: usize,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    /// Each with whether several computed indices pick from it, as from a register of many things.
    pub(super) uses: Vec<(Use<'a>, bool)>,
    /// The member that repeats it for each item.
    pub(super) collection: Option<usize>,
    pub(super) is_true: bool,
    /// Whether a decorator makes it secret.
    pub(super) is_secure: bool,
    /// Whether what it holds stays out of its parent's value.
    pub(super) is_aside: bool,
    /// Whether its literals are the pieces of one text.
    pub(super) joins: bool,
}

pub(super) struct Literal {
    pub(super) file: usize,
    pub(super) range: Range<usize>,
    pub(super) entry: usize,
}

impl Entry<'_> {
    /// Whether a reference can stand for it, which it cannot for a nested block.
    pub(super) fn is_value(&self) -> bool {
        !self.name.is_empty()
            && matches!(self.block, Block::Value | Block::Type | Block::Input | Block::Output)
    }
}

impl<'a> Outline<'a> {
    /// The nearest entry above this one that has a name or is a block.
    pub(super) fn owner(&self, entry: usize) -> Option<usize> {
        let is_named = |entry: &Entry<'_>| !entry.name.is_empty() || entry.block != Block::Value;
        self.above(entry).find(|&above| is_named(&self.entries[above]))
    }

    /// The nearest entries that hold this one. The bound keeps deep nesting from costing more.
    pub(super) fn above(&self, entry: usize) -> impl Iterator<Item = usize> {
        const FARTHEST: usize = 16;
        let parent = |entry: &usize| self.entries[*entry].parent;
        std::iter::successors(parent(&entry), parent).take(FARTHEST)
    }

    pub(super) fn push(&mut self, file: usize, parent: Option<usize>, name: &'a str) -> usize {
        let entry = self.entries.len();
        let meaning = *self.meanings.entry(name).or_insert_with(|| meaning(name));
        self.entries.push(Entry { name, meaning, file, parent, ..Entry::default() });
        if let Some(parent) = parent {
            self.entries[parent].children.push(entry);
        }
        entry
    }
}
