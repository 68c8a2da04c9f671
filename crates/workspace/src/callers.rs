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
        scout.targets = files.iter().cloned().chain(callers).collect();
        let mut units = scout.discover();
        for unit in units.iter_mut().filter(|unit| unit.kind == Kind::Templates) {
            // With parameter files of its own, a template that is called is deployed too.
            if !unit.files.iter().any(|file| scout.role(file) == Role::Parameters) {
                unit.files.retain(|file| !called.contains(file));
            }
        }
        units.retain(|unit| match unit.kind {
            Kind::Module => true,
            Kind::Templates => !unit.files.is_empty(),
            Kind::Single => scout.role(&unit.place) != Role::Other,
        });
        units
    }

    /// The files that lead or link to one of some files, and the templates that another one calls.
    fn callers(&mut self, files: &[String]) -> (BTreeSet<String>, BTreeSet<String>) {
        let is_callable =
            |it: &&String| matches!(self.role(it), Role::Configuration | Role::Template);
        let callable: Vec<_> = files.iter().filter(is_callable).collect();
        // JSON names no other file, so its content need not be read.
        let keep =
            |role| matches!(role, Some(Role::Configuration | Role::Template | Role::Parameters));
        let real: BTreeSet<_> = callable.iter().map(|it| name::real(it)).collect();
        let tops: BTreeSet<_> = callable.iter().map(|it| surroundings(&name::parent(it))).collect();
        let mut listing = Listing::new();
        for (top, depth) in tops {
            self.walk(&top, Walk { depth, keep, has_ignored: false }, &mut listing);
        }
        let is_link = |it: &&String| name::path(it).is_symlink() && real.contains(&name::real(it));
        let links = listing.values().flat_map(|members| members.keys()).filter(is_link);
        let mut callers: BTreeSet<_> = links.cloned().collect();
        let files: BTreeSet<_> = files.iter().chain(&callers).cloned().collect();
        let modules = files.iter().filter(|it| self.is(it, &[Role::Configuration]));
        let folders: BTreeSet<_> = modules.map(|it| name::parent(it)).collect();
        let mut called = BTreeSet::new();
        for (folder, members) in &listing {
            let is_caller =
                !folders.is_empty() && !self.modules_below(folder).is_disjoint(&folders);
            let first = members.iter().find(|(_, role)| **role == Role::Configuration);
            callers.extend(first.filter(|_| is_caller).map(|(file, _)| file.clone()));
            for (file, role) in members.iter().filter(|(_, role)| **role != Role::Configuration) {
                let parts = self.parts_below(file);
                if !parts.is_disjoint(&files) {
                    callers.insert(file.clone());
                    // Asking only those that are left keeps one of a circle of callers.
                    if *role == Role::Template && !called.contains(file) {
                        called.extend(parts);
                    }
                }
            }
        }
        (callers, called)
    }
}
