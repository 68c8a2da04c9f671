//! How far from a file its relatives are looked for.

use std::collections::{BTreeMap, BTreeSet};

use crate::listing::{Listing, Walk};
use crate::{Loader, name};

/// How far from a file that was named its relatives are looked for, where no repository tells.
pub(crate) const NEARBY: usize = 3;

/// Where the callers of a module are looked for, and how deep: in all of its repository, or else
/// below the working directory, a little deeper than the module is.
pub fn surroundings(folder: &str) -> (String, Option<usize>) {
    match (name::repository(folder), name::within(folder, "")) {
        (Some(top), _) => (top, None),
        (None, Some(_)) => (String::new(), Some(folder.split('/').count() + NEARBY)),
        (None, None) => (folder.to_owned(), Some(NEARBY)),
    }
}

/// A folder and those above it, up to the top of its repository or else a few, and how deep to
/// look into each.
pub(crate) fn above(folder: &str) -> (Vec<String>, Option<usize>) {
    let line = std::iter::successors(Some(folder.to_owned()), |it| Some(name::parent(it)));
    match name::real(folder).ancestors().position(name::is_repository) {
        Some(levels) => (line.take(levels + 1).collect(), None),
        None => (line.take(NEARBY).collect(), Some(NEARBY)),
    }
}

/// Where the templates and parameter files near a folder are looked for. Any JSON file has to be
/// read to tell what it is, so this search stays close.
pub(crate) fn vicinity(folder: &str) -> (String, Walk) {
    let is_top = name::real(&surroundings(folder).0) == name::real(folder);
    let top = if is_top { folder.to_owned() } else { name::parent(folder) };
    (top, Walk::by_content(Some(NEARBY + 1)))
}

/// The surroundings that some folders share.
pub(crate) struct Around {
    pub(crate) top: String,
    pub(crate) folders: BTreeSet<String>,
    pub(crate) listing: Listing,
}

impl Loader {
    /// Lists the surroundings of some folders, each as deep as it takes.
    pub(crate) fn around(
        &mut self,
        folders: impl IntoIterator<Item = String>,
        walk: impl Fn(Option<usize>) -> Walk,
    ) -> Vec<Around> {
        let mut by_top = BTreeMap::<_, (Option<usize>, BTreeSet<_>)>::new();
        for folder in BTreeSet::from_iter(folders) {
            let (top, depth) = surroundings(&folder);
            let (deepest, all) = by_top.entry(top).or_default();
            *deepest = depth.max(*deepest);
            all.insert(self.shortest(folder));
        }
        let list = |(top, (depth, folders)): (String, (_, BTreeSet<String>))| {
            let mut listing = Listing::new();
            self.walk(&top, walk(depth), &mut listing);
            // What git ignores, or a link leads to, is not met on the way down from the top.
            for folder in &folders {
                if !listing.contains_key(folder) {
                    self.walk(folder, walk(Some(NEARBY)), &mut listing);
                }
            }
            Around { top, folders, listing }
        };
        by_top.into_iter().map(list).collect()
    }
}
