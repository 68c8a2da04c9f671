//! Where the files of a request lie, and which of them are deployed together.

use std::collections::BTreeSet;

use crate::paths;

/// What the caller knows of a project that its files do not say.
#[derive(Debug, Default)]
pub struct Layout {
    /// The folders to check. With none of them among the files, every root is.
    pub roots: Vec<String>,
    /// A root that has any of these has no others.
    pub environments: Vec<Listed>,
    /// The absolute path that relative names start from.
    pub working_directory: Option<String>,
    /// The names of the top folders of the repositories that the files are in.
    pub repositories: Vec<String>,
    /// Where set, a front end may give an empty reading for an environment of any other name.
    pub needed: Option<BTreeSet<String>>,
}

/// An environment that the user has listed.
#[derive(Debug)]
pub struct Listed {
    pub name: String,
    /// The folder of a root module, or the file of a template.
    pub root: String,
    /// Later files take precedence.
    pub files: Vec<String>,
}

/// A root that a file of values may belong to.
pub struct Suitor {
    /// Absolute.
    pub folder: String,
    /// How many of the file's names it knows.
    pub matches: usize,
    /// Whether it is only a part of others, unless it gets a file from inside its own folder.
    pub is_called: bool,
}

impl Layout {
    pub const NONE: &'static Self = &Self {
        roots: Vec::new(),
        environments: Vec::new(),
        working_directory: None,
        repositories: Vec::new(),
        needed: None,
    };

    /// Stands for each folder of a working directory that is not known.
    pub const UNKNOWN_FOLDER: char = '\u{e002}';

    /// A name as a normalized absolute path.
    pub fn absolute(&self, name: &str) -> String {
        match &self.working_directory {
            _ if paths::is_absolute(name) => paths::join("", name),
            Some(here) => paths::join(here, name),
            None => paths::join(&format!("/{}", Self::UNKNOWN_FOLDER).repeat(8), name),
        }
    }

    /// The top of the innermost repository that holds an absolute path, or else the working directory.
    pub fn repository(&self, path: &str) -> String {
        let tops = self.repositories.iter().map(|name| self.absolute(name));
        tops.filter(|top| paths::holds(top, path)).max().unwrap_or_else(|| self.absolute(""))
    }

    /// The environments that are listed for a root.
    pub fn listed(&self, root: &str) -> Vec<&Listed> {
        let root = self.absolute(root);
        self.environments.iter().filter(|it| self.absolute(&it.root) == root).collect()
    }
}

/// The places of the roots that a file in `folder` belongs to, which sets so many `names`.
///
/// The root beside it wins if it knows any of them. Otherwise the nearest of those that know half
/// wins, and of these one above the file, and then the ones that know most. The flag is false if
/// the best is a root above the file that knows less than half.
pub fn owners(folder: &str, names: usize, suitors: &[Suitor]) -> (Vec<usize>, bool) {
    let rank = |it: &Suitor| {
        let (is_beside, is_above) = (it.folder == folder, paths::holds(&it.folder, folder));
        let fits = is_beside || it.matches * 2 >= names;
        (it.matches > 0 && (is_above || (fits && !it.is_called))).then(|| {
            (is_beside, paths::shared_depth(&it.folder, folder), fits, is_above, it.matches)
        })
    };
    let ranks: Vec<_> = suitors.iter().map(rank).collect();
    let best = ranks.iter().max().copied().flatten();
    let found = (0..suitors.len()).filter(|&at| best.is_some() && ranks[at] == best);
    (found.collect(), best.is_some_and(|best| best.2))
}

/// Whether an input's name says that it is a secret, which is given at run time.
pub fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 10] = [
        "password",
        "passwd",
        "pwd",
        "passphrase",
        "secret",
        "token",
        "privatekey",
        "accesskey",
        "accountkey",
        "apikey",
    ];
    let letters = name.to_ascii_lowercase().replace(['_', '-'], "");
    ENDINGS.iter().any(|ending| letters.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winners(folder: &str, suitors: &[(&str, usize, bool)]) -> (Vec<usize>, bool) {
        let suitor = |&(folder, matches, is_called): &(&str, _, _)| Suitor {
            folder: folder.into(),
            matches,
            is_called,
        };
        owners(folder, 4, &suitors.iter().map(suitor).collect::<Vec<_>>())
    }

    #[test]
    fn a_file_goes_to_the_nearest_root_that_knows_its_names() {
        let near_and_far = [("/r/a", 4, false), ("/r/b/c", 2, false), ("/r/b/d", 1, false)];
        assert_eq!(winners("/r/b/envs", &near_and_far), (vec![1], true));
        assert_eq!(winners("/r/b/d", &near_and_far), (vec![2], true));
        assert_eq!(winners("/r/b/d/envs", &near_and_far), (vec![2], false));
        assert_eq!(winners("/r/envs", &[("/r/a", 4, false), ("/r", 2, false)]), (vec![1], true));
        assert_eq!(winners("/r/envs", &[("/r/a", 4, false), ("/r", 1, false)]), (vec![0], true));
    }

    #[test]
    fn a_called_module_gets_only_the_files_inside_its_folder() {
        assert_eq!(winners("/r/envs", &[("/r/m", 4, true)]), (vec![], false));
        assert_eq!(winners("/r/m/envs", &[("/r/m", 4, true)]), (vec![0], true));
    }
}
