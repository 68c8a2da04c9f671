//! Lists the files below a folder that are worth a look.

use std::collections::{BTreeMap, BTreeSet};

use ignore::WalkBuilder;
use vmsslint_source::Role;

use crate::bounds::Bounds;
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
        for entry in self.entries(folder, walk.depth) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.fail(folder, error);
                    continue;
                }
            };
            let name = name::of(entry.path());
            if entry.file_type().is_some_and(|it| it.is_dir()) {
                if walk.has_ignored && Some(entry.depth()) != walk.depth {
                    found.extend(self.files.files_in(&name));
                }
            } else if self.engine.frontends.is_unsupported(&name) {
                let remedy = "Check the JSON of a plan for what it deploys.";
                self.skip(&name, "this kind of file is not read", remedy);
            } else if name::base(&name).starts_with('.') || !(walk.keep)(self.role_of_name(&name)) {
                continue;
            } else if entry.path().to_str().is_none() {
                self.skip(&name, "its name is not UTF-8", "Rename it, or its folder.");
            } else {
                match entry.path().metadata() {
                    Ok(facts) => found.extend(facts.is_file().then_some(name)),
                    Err(error) => self.fail(&name, error),
                }
            }
        }
        for name in found {
            // The way to a folder that was named stays as the user wrote it.
            let is_named = self.targets.iter().any(|it| it == folder);
            let name = if is_named { name } else { self.shortest(name) };
            let is_listed =
                listing.get(&name::parent(&name)).is_some_and(|it| it.contains_key(&name));
            if !is_listed && (walk.keep)(self.role_of_name(&name)) {
                let role = self.role(&name);
                listing.entry(name::parent(&name)).or_default().insert(name, role);
            }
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

    fn entries(&self, folder: &str, depth: Option<usize>) -> ignore::Walk {
        let (path, frontends) = (name::path(folder), self.engine.frontends);
        let in_repository = name::repository(folder).is_some();
        WalkBuilder::new(path)
            .hidden(false)
            // One person's settings would make the result differ between machines.
            .git_global(false)
            .require_git(in_repository)
            .parents(in_repository)
            .max_depth(depth)
            .filter_entry(move |entry| {
                let base = entry.file_name().to_string_lossy();
                !GENERATED.contains(&&*base) && !frontends.is_generated(&base)
            })
            .build()
    }
}
