//! The files that a walk has met, and which ones it looks for.

use std::collections::BTreeMap;

use vmsslint_source::Role;

/// The files of a walk by their folders, each list in order.
pub(crate) type Listing = BTreeMap<String, BTreeMap<String, Role>>;

/// What a walk lists, besides the files whose names give them a role.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Walk {
    pub(crate) depth: Option<usize>,
    /// Whether to list the files that have to be read to tell what they are, as any JSON has.
    pub(crate) by_content: bool,
    /// Whether to list the files that git ignores, as it often does those with values.
    pub(crate) has_ignored: bool,
}

impl Walk {
    pub(crate) fn by_name(depth: Option<usize>) -> Self {
        Self { depth, by_content: false, has_ignored: false }
    }

    pub(crate) fn by_content(depth: Option<usize>) -> Self {
        Self { by_content: true, ..Self::by_name(depth) }
    }

    pub(crate) fn keeps(self, role_of_name: Option<Role>) -> bool {
        role_of_name.map_or(self.by_content, |role| role != Role::Other)
    }
}

/// The files of one folder that have a role.
pub(crate) fn names(files: &BTreeMap<String, Role>, wanted: Role) -> impl Iterator<Item = &str> {
    files.iter().filter(move |(_, role)| **role == wanted).map(|(name, _)| name.as_str())
}

pub(crate) fn has(files: &BTreeMap<String, Role>, wanted: Role) -> bool {
    files.values().any(|role| *role == wanted)
}

/// The files of all folders that have a role.
pub(crate) fn all(listing: &Listing, wanted: Role) -> impl Iterator<Item = &str> {
    listing.values().flat_map(move |files| names(files, wanted))
}
