//! Finds what deploys the files that are open in an editor.

use std::collections::BTreeSet;

use vmsslint_source::Role;

use crate::walk::{Listing, Walk};
use crate::{Kind, Loader, Unit, name, surroundings};

impl Loader {
    /// The units through which some files are checked when their whole repository is. A module
    /// that has callers gets their values, which naming its files does not give it.
    pub fn units_reading(&self, files: &[String]) -> Vec<Unit> {
        let mut scout = self.scout();
        let (callers, called) = scout.callers(files);
        let named = files.iter().chain(&callers).filter(|it| !called.contains(*it));
        scout.targets = named.cloned().collect();
        let mut units = scout.discover();
        units.retain(|unit| unit.kind != Kind::Single || scout.role(&unit.place) != Role::Other);
        units
    }

    /// The files that lead to one of some files, and the templates that another template calls.
    fn callers(&mut self, files: &[String]) -> (BTreeSet<String>, BTreeSet<String>) {
        let keep = |role| matches!(role, Some(Role::Configuration | Role::Template));
        let callable = || files.iter().filter(|it| keep(self.role_of_name(it)));
        let folders: BTreeSet<_> = callable().map(|it| name::parent(it)).collect();
        let tops: BTreeSet<_> = folders.iter().map(|it| surroundings(it)).collect();
        let mut listing = Listing::new();
        for (top, depth) in tops {
            self.walk(&top, Walk { depth, keep, has_ignored: false }, &mut listing);
        }
        let (mut callers, mut called) = (BTreeSet::new(), BTreeSet::new());
        for (folder, members) in &listing {
            let is_caller = !self.modules_below(folder).is_disjoint(&folders);
            let first = members.iter().find(|(_, role)| **role == Role::Configuration);
            callers.extend(first.filter(|_| is_caller).map(|(file, _)| file.clone()));
            for (file, _) in members.iter().filter(|(_, role)| **role == Role::Template) {
                let parts = self.parts_below(file);
                // Asking only those that are left keeps one of a circle of callers.
                if files.iter().any(|it| parts.contains(it)) && !called.contains(file) {
                    callers.insert(file.clone());
                    called.extend(parts);
                }
            }
        }
        (callers, called)
    }
}
