//! How far from a file its relatives are looked for.

use crate::name;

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
