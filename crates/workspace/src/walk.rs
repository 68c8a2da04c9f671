//! Lists the files below a folder that are worth a look.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, io};

use ignore::WalkBuilder;
use vmsslint_source::Role;

use crate::bounds::Bounds;
use crate::ignored::Ignored;
use crate::{Loader, name};

/// Folders that tools fill, besides those of the formats. Other hidden folders, such as `.azure`,
/// often hold templates.
const GENERATED: [&str; 2] = [".git", "node_modules"];

/// The files of a walk by their folders, each list in order.
pub(crate) type Listing = BTreeMap<String, BTreeMap<String, Role>>;

/// What a walk lists.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) depth: Option<usize>,
    /// Whether to list a file, by the role that its name settles.
    pub(crate) keep: fn(Option<Role>) -> bool,
    /// Whether to list the files that git ignores, as it often does those with values.
    pub(crate) has_ignored: bool,
}

impl Walk {
    /// Lists what modules, units and their values are made of.
    pub(crate) const MODULES: Self = Self {
        depth: None,
        keep: |role| matches!(role, Some(Role::Configuration | Role::Unit | Role::Variables)),
        has_ignored: false,
    };
}

/// The files of one folder that have a role.
pub(crate) fn names(files: &BTreeMap<String, Role>, wanted: Role) -> impl Iterator<Item = &str> {
    files.iter().filter(move |(_, role)| **role == wanted).map(|(name, _)| name.as_str())
}

impl Loader {
    /// Adds the files in a folder and below it to a listing.
    pub(crate) fn walk(&mut self, folder: &str, walk: Walk, listing: &mut Listing) {
        let is_near = |it: &String| {
            let depth = name::within(it, folder).map(|rest| rest.split('/').count());
            walk.depth.is_none() || depth <= walk.depth
        };
        let mut found: Vec<_> =
            self.files.extra_below(folder).into_iter().filter(is_near).collect();
        self.search(folder, walk, &mut found);
        // The way to a folder that was named stays as the user wrote it.
        let is_named = self.targets.iter().any(|it| it == folder);
        for name in found {
            let name = if is_named { name } else { self.shortest(name) };
            let place = name::parent(&name);
            let is_listed = listing.get(&place).is_some_and(|it| it.contains_key(&name));
            if !is_listed && (walk.keep)(self.role_of_name(&name)) {
                let role = self.role(&name);
                listing.entry(place).or_default().insert(name, role);
            }
        }
    }

    /// Adds files to a listing, each with the role that its name gives it.
    pub(crate) fn list(&self, files: impl IntoIterator<Item = String>, listing: &mut Listing) {
        for file in files {
            let role = self.role_of_name(&file).unwrap_or(Role::Other);
            listing.entry(name::parent(&file)).or_default().insert(file, role);
        }
    }

    /// The files in a folder and in so many levels below it, without the hidden ones.
    pub(crate) fn files_below(&self, folder: &str, levels: usize, bounds: &Bounds) -> Vec<String> {
        let mut names = BTreeSet::from_iter(self.files.extra_below(folder));
        if bounds.admit(folder) {
            let mut walk = WalkBuilder::new(name::path(folder));
            let walk = walk.standard_filters(false).hidden(true).max_depth(levels.checked_add(1));
            names.extend(walk.build().flatten().map(|entry| name::of(entry.path())));
        }
        let is_shown = |rest: &str| !rest.split('/').any(|part| part.starts_with('.'));
        names.retain(|it| {
            name::within(it, folder).is_some_and(is_shown) && self.files.size(it).is_some()
        });
        names.into_iter().collect()
    }

    /// Adds the files on the disk.
    fn search(&mut self, folder: &str, walk: Walk, found: &mut Vec<String>) {
        let (mut ignored, mut pending) =
            (Ignored::below(folder), vec![(name::path(folder).to_owned(), 1)]);
        while let Some((path, depth)) = pending.pop() {
            let entries =
                match fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                    Ok(entries) => entries,
                    Err(error) => {
                        self.fail(&name::of(&path), error);
                        continue;
                    }
                };
            for entry in entries {
                let (base, kind) = (entry.file_name(), entry.file_type().ok());
                let is_folder = kind.is_some_and(|it| it.is_dir());
                if !self.is_of_use(&base.to_string_lossy(), is_folder, walk)
                    || (is_folder && walk.depth.is_some_and(|most| depth >= most))
                {
                    continue;
                }
                let (path, frontends) = (entry.path(), self.engine.frontends);
                let name = name::of(&path);
                let rest = name::within(&name, folder).unwrap_or(&name);
                if (is_folder && frontends.is_generated(rest))
                    || ((is_folder || !walk.has_ignored) && ignored.has(rest, is_folder))
                {
                    continue;
                } else if is_folder {
                    pending.push((path, depth + 1));
                } else if frontends.is_unsupported(&name) {
                    let remedy = "Check the JSON of a plan for what it deploys.";
                    self.skip(&name, "this kind of file is not read", remedy);
                } else if path.to_str().is_none() {
                    self.skip(&name, "its name is not UTF-8", "Rename it, or its folder.");
                } else if kind.is_some_and(|it| it.is_file()) {
                    found.push(name);
                } else {
                    match path.metadata() {
                        Ok(facts) => found.extend(facts.is_file().then_some(name)),
                        Err(error) => self.fail(&name, error),
                    }
                }
            }
        }
    }

    /// Whether a walk enters a folder, or lists a file, by its base name.
    fn is_of_use(&self, base: &str, is_folder: bool, walk: Walk) -> bool {
        let frontends = self.engine.frontends;
        match is_folder {
            true => !GENERATED.contains(&base),
            false if base.starts_with('.') => false,
            false => frontends.is_unsupported(base) || (walk.keep)(self.role_of_name(base)),
        }
    }
}
