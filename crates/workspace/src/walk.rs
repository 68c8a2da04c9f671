//! Lists the files below a folder that are worth a look.

use std::collections::BTreeSet;
use std::{fs, io};

use ignore::WalkBuilder;
use vmsslint_source::Role;

use crate::bounds::Bounds;
use crate::ignored::Ignored;
use crate::listing::{Listing, Walk};
use crate::{Loader, name};

/// Folders that tools fill, besides those of the formats. Other hidden folders, such as `.azure`,
/// often hold templates.
const GENERATED: [&str; 2] = [".git", "node_modules"];

impl Loader {
    /// Adds the files in a folder and below it to a listing. The disk is searched only once.
    pub(crate) fn walk(&mut self, folder: &str, walk: Walk, listing: &mut Listing) {
        let key = (folder.to_owned(), walk);
        let found = self.known.walks.remove(&key).unwrap_or_else(|| self.search(folder, walk));
        // The way to a folder that was named stays as the user wrote it.
        let is_named = self.targets.iter().any(|it| it == folder);
        for name in &found {
            let name = if is_named { name.clone() } else { self.shortest(name.clone()) };
            let files = listing.entry(name::parent(&name)).or_default();
            files.entry(name).or_insert_with_key(|name| self.role(name));
        }
        self.known.walks.insert(key, found);
    }

    /// Adds files to a listing, each with the role that its name gives it, or else none.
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

    fn search(&mut self, folder: &str, walk: Walk) -> Vec<String> {
        let frontends = self.engine.frontends;
        let mut found = self.files.extra_below(folder);
        found.retain(|it| {
            let depth = name::within(it, folder).map(|rest| rest.split('/').count());
            (walk.depth.is_none() || depth <= walk.depth) && walk.keeps(self.role_of_name(it))
        });
        let mut ignored = Ignored::below(folder);
        let mut pending = vec![(name::path(folder).to_owned(), 1)];
        while let Some((path, depth)) = pending.pop() {
            let entries = fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
            let entries = entries.inspect_err(|error| self.fail(&name::of(&path), error));
            for entry in entries.unwrap_or_default() {
                let (base, kind) = (entry.file_name(), entry.file_type().ok());
                let is_folder = kind.is_some_and(|it| it.is_dir());
                let base = base.to_string_lossy();
                let is_of_use = match is_folder {
                    true => !GENERATED.contains(&&*base) && walk.depth.is_none_or(|it| depth < it),
                    false if base.starts_with('.') => false,
                    false => {
                        frontends.is_unsupported(&base) || walk.keeps(self.role_of_name(&base))
                    }
                };
                if !is_of_use {
                    continue;
                }
                let path = entry.path();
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
        found
    }
}
