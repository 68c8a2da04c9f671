//! Follows the calls from a module to other local modules, and from a template to other files.

use std::collections::BTreeSet;

use vmsslint_source::Role;

use crate::{Loader, name};

impl Loader {
    /// The folders of the local modules that a module calls, directly or not.
    pub(crate) fn modules_below(&mut self, root: &str) -> BTreeSet<String> {
        reached(root, |folder| {
            let files = self.configuration(folder);
            let sources = files.iter().flat_map(|it| self.references(it).modules.clone());
            sources.map(|source| name::join(folder, &source)).collect()
        })
    }

    /// The files that a template or a parameter file is built from, directly or not.
    pub(crate) fn parts_below(&mut self, file: &str) -> BTreeSet<String> {
        reached(file, |file| self.parts(file))
    }

    /// The files of a module, and of the local modules that it calls.
    pub(crate) fn configuration_below(&mut self, root: &str) -> Vec<String> {
        let folders = self.modules_below(root).into_iter().chain([root.to_owned()]);
        folders.flat_map(|it| self.configuration(&it)).collect()
    }

    pub(crate) fn configuration(&mut self, folder: &str) -> Vec<String> {
        let mut files = self.module(folder);
        files.retain(|it| self.is(it, &[Role::Configuration]));
        files
    }

    /// The templates that a parameter file names as its own.
    pub(crate) fn used_by(&mut self, file: &str) -> Vec<String> {
        let mut parts = self.parts(file);
        parts.retain(|part| self.role(part) == Role::Template);
        parts
    }

    fn parts(&mut self, file: &str) -> Vec<String> {
        // JSON names none, and is not kept in memory.
        if self.role_of_name(file).is_none() {
            return Vec::new();
        }
        let (folder, references) = (name::parent(file), self.references(file));
        let named =
            references.modules.iter().chain(&references.files).map(|it| name::join(&folder, it));
        let is_part = |it: &String| match self.files.size(it).map(|_| self.role_of_name(it)) {
            Some(Some(role)) => matches!(role, Role::Template | Role::Parameters),
            Some(None) => self.role(it) == Role::Template,
            None => false,
        };
        named.filter(is_part).collect()
    }
}

/// All that any number of steps lead to, but for the start.
fn reached(start: &str, mut step: impl FnMut(&str) -> Vec<String>) -> BTreeSet<String> {
    let (mut found, mut pending) = (BTreeSet::new(), step(start));
    while let Some(next) = pending.pop() {
        if next != start && found.insert(next.clone()) {
            pending.extend(step(&next));
        }
    }
    found
}
