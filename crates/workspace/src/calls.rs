//! Follows the calls from a module to other local modules.

use std::collections::BTreeSet;

use vmsslint_source::Role;

use crate::{Loader, name};

impl Loader {
    /// The folders of the local modules that a module calls, directly or not.
    pub(crate) fn modules_below(&mut self, root: &str) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut pending = vec![root.to_owned()];
        while let Some(folder) = pending.pop() {
            for file in self.configuration(&folder) {
                for source in &self.references(&file).modules {
                    let called = name::join(&folder, source);
                    if called != root && found.insert(called.clone()) {
                        pending.push(called);
                    }
                }
            }
        }
        found
    }

    /// Whether a module, or one that it calls, computes the folder of another.
    pub(crate) fn computes_modules(&mut self, root: &str) -> bool {
        let folders = self.modules_below(root).into_iter().chain([root.to_owned()]);
        let files: Vec<_> = folders.flat_map(|it| self.configuration(&it)).collect();
        files.iter().any(|it| self.references(it).computes_modules)
    }

    pub(crate) fn configuration(&mut self, folder: &str) -> Vec<String> {
        let mut files = self.module(folder);
        files.retain(|it| self.is(it, &[Role::Configuration]));
        files
    }
}
