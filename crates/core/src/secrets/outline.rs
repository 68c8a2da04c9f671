//! Which name each piece of literal text stands under, and which variables each name refers to.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::names::{Meaning, meaning};

/// The attributes, members and blocks of all files, each after its parent.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) entries: Vec<Entry>,
    pub(super) literals: Vec<Literal>,
    /// Each name that an entry has.
    pub(super) meanings: FxHashMap<String, Meaning>,
    /// The blocks that hand their arguments on, by their type and label.
    pub(super) relays: FxHashMap<String, Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Entry {
    /// Empty for a file and for brackets. For a `variable` block and the like, its label.
    pub(super) name: String,
    pub(super) meaning: Meaning,
    /// The type of a block, with that of a resource after a space.
    pub(super) block: String,
    pub(super) file: usize,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    pub(super) uses: Vec<Use>,
    /// Its `for_each` argument.
    pub(super) collection: Option<usize>,
    pub(super) is_true: bool,
    /// Whether it follows `@secure()`.
    pub(super) is_secure: bool,
    /// Whether it is a type of Bicep.
    pub(super) is_type: bool,
    /// Whether what it holds stays out of its parent's value.
    pub(super) is_aside: bool,
    /// Whether its literals are the pieces of one text.
    pub(super) joins: bool,
}

/// What a value is made from.
pub(super) enum Use {
    /// A variable, local or parameter.
    Declared(String),
    /// An output of a module.
    Output(String),
    /// A member of one of those, or of a loop's item.
    Member(String),
    /// A member, after the name of what holds it.
    MemberOf(String, String),
    /// A local or an input of another of Terragrunt's files.
    Exposed(String),
    /// What several computed indices pick from a value, which is then a register of many things.
    Picked(Box<Use>),
    /// A block that hands its arguments on, by its type and label.
    Relay(String),
    /// An item of the nearest `for_each`.
    Item,
    /// A file, by the end of its path.
    File(String),
}

pub(super) struct Literal {
    pub(super) file: usize,
    pub(super) range: Range<usize>,
    pub(super) entry: usize,
}

impl Entry {
    /// Whether a reference can stand for it, which it cannot for a nested block.
    pub(super) fn is_value(&self) -> bool {
        !self.name.is_empty()
            && matches!(self.block.as_str(), "" | "variable" | "output" | "feature")
    }
}

impl Outline {
    /// The nearest entry above this one that has a name or is a block.
    pub(super) fn owner(&self, entry: usize) -> Option<usize> {
        let is_named = |entry: &Entry| !(entry.name.is_empty() && entry.block.is_empty());
        self.above(entry).find(|&above| is_named(&self.entries[above]))
    }

    /// The nearest entries that hold this one. The bound keeps deep nesting from costing more.
    pub(super) fn above(&self, entry: usize) -> impl Iterator<Item = usize> {
        const FARTHEST: usize = 16;
        let parent = |entry: &usize| self.entries[*entry].parent;
        std::iter::successors(parent(&entry), parent).take(FARTHEST)
    }

    pub(super) fn push(&mut self, file: usize, parent: Option<usize>, name: &str) -> usize {
        let entry = self.entries.len();
        let known = self.meanings.get(name).copied();
        let meaning =
            known.unwrap_or_else(|| *self.meanings.entry(name.into()).or_insert(meaning(name)));
        self.entries.push(Entry {
            name: name.to_owned(),
            meaning,
            file,
            parent,
            ..Entry::default()
        });
        if let Some(parent) = parent {
            self.entries[parent].children.push(entry);
        }
        entry
    }
}
