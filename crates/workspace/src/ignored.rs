//! Tells what a search leaves out for the sake of `.ignore` and `.gitignore`.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use ignore::{IncrementalIgnore, WalkBuilder};

use crate::{git, name};

/// Paths start from the folder that is searched.
pub(crate) struct Ignored {
    folder: String,
    is_in_repository: bool,
    by_any: IncrementalIgnore,
    by_dot_ignore: IncrementalIgnore,
    /// Git is started only once a pattern has matched.
    tracked: OnceCell<BTreeSet<String>>,
}

impl Ignored {
    pub(crate) fn below(folder: &str) -> Self {
        let is_in_repository = name::repository(folder).is_some();
        let matcher = |has_git| {
            let mut walk = WalkBuilder::new(name::path(folder));
            // One person's settings would make the result differ between machines.
            walk.hidden(false).git_global(false).git_ignore(has_git).git_exclude(has_git);
            walk.require_git(is_in_repository).parents(is_in_repository).build_matchers().remove(0)
        };
        let (by_any, by_dot_ignore, tracked) = (matcher(true), matcher(false), OnceCell::new());
        Self { folder: folder.to_owned(), is_in_repository, by_any, by_dot_ignore, tracked }
    }

    /// Git does not ignore a file that it tracks, even if a pattern matches.
    pub(crate) fn has(&mut self, path: &str, is_folder: bool) -> bool {
        self.by_any.matched(path, is_folder).is_ignore()
            && (self.by_dot_ignore.matched(path, is_folder).is_ignore() || !self.is_tracked(path))
    }

    fn is_tracked(&self, path: &str) -> bool {
        if !self.is_in_repository {
            return false;
        }
        let (all, inside) =
            (self.tracked.get_or_init(|| git::tracked(&self.folder)), format!("{path}/"));
        all.contains(path)
            || all.range(inside.clone()..).next().is_some_and(|it| it.starts_with(&inside))
    }
}
