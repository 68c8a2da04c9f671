//! Finds the root modules and templates that may read a file, whether they were named or not.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_core::{FRONTENDS, Role};

use super::discover::{NEARBY, Search, Unit};
use super::walk::walk_ignored_too;
use super::{Loader, name};
use crate::scope::real_path;

/// The units around some files. Which of them read those files is still to be seen.
pub(crate) fn units_around(loader: &mut Loader, files: &BTreeSet<&str>) -> Vec<Unit> {
    let mut places = BTreeMap::new();
    let is_json = |file: &str| FRONTENDS.role_of_name(file).is_none();
    let on_disk = files.iter().filter(|file| **file != name::STDIN);
    for (folder, has_json) in
        on_disk.map(|it| (name::parent(it), is_json(it))).collect::<BTreeSet<_>>()
    {
        let (top, depth) = surroundings(&folder);
        // Any JSON file has to be read to tell what it is, so that search stays closer.
        let near =
            if real_path(&top) == real_path(&folder) { folder } else { name::parent(&folder) };
        places.extend(has_json.then_some(((near, true), Some(NEARBY + 1))));
        places.insert((top, false), depth);
    }
    let mut search = Search::new(loader);
    for ((top, has_json), depth) in places {
        let keep = |name: &str| match FRONTENDS.role_of_name(name) {
            None => has_json,
            Some(role) => !has_json && matches!(role, Role::Configuration | Role::Variables),
        };
        let listing = walk_ignored_too(search.loader, &top, depth, keep);
        search.add_all(&listing, &top);
    }
    search.roots_even_if_called()
}

/// Where the callers of a module are looked for, and how deep: in all of its repository, or else
/// below the working directory, a little deeper than the module is.
pub(crate) fn surroundings(folder: &str) -> (String, Option<usize>) {
    let levels = real_path(folder).ancestors().position(name::is_repository);
    match (levels, name::within(folder, "")) {
        (Some(levels), _) => (name::join(folder, &vec![".."; levels].join("/")), None),
        (None, Some(_)) => (String::new(), Some(folder.split('/').count() + NEARBY)),
        (None, None) => (folder.to_owned(), Some(NEARBY)),
    }
}
