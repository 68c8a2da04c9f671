//! Gives the modules that were named the environments that they have in their repository.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_source::Role;

use super::Search;
use crate::listing::{Listing, Walk, has};
use crate::surroundings::{above, surroundings};
use crate::{Kind, Loader, Unit, name, relatives};

impl Search<'_> {
    /// The modules in some folders and the units that deploy them, each with its variable files.
    fn deployers_of(&mut self, places: &BTreeSet<String>) -> Vec<Unit> {
        let absolute = places.iter().map(|it| self.loader.absolute(it)).collect();
        let around = self.scout.around(places.clone(), Walk::by_name);
        let modules =
            around.iter().map(|it| relatives::of(&mut self.scout, &it.folders, &it.listing));
        modules.flat_map(|it| it.deployers_of(&absolute)).collect()
    }

    /// Adds the units and variable files that the modules in the named folders have outside them.
    pub(super) fn add_outside(&mut self, folders: &[String], listing: &mut Listing) {
        let tops: Vec<_> = folders.iter().map(|it| self.loader.absolute(it)).collect();
        let is_named = |loader: &Loader, it: &str| {
            tops.iter().any(|top| name::within(&loader.absolute(it), top).is_some())
        };
        if self.loader.is_confined
            || folders.iter().all(|it| is_named(self.loader, &surroundings(it).0))
        {
            return;
        }
        let modules = listing.iter().filter(|it| has(it.1, Role::Configuration));
        let mut places: BTreeSet<_> = modules.map(|(place, _)| place.clone()).collect();
        places.retain(|it| !self.loader.inputs_of(it).is_empty());
        for Unit { place, mut files, .. } in self.deployers_of(&places) {
            files.extend(self.loader.module(&place));
            files.retain(|it| !is_named(self.loader, it));
            self.loader.list(files, listing);
        }
    }

    /// Adds the module of each named part of one, even if it is no root, with its environments.
    pub(super) fn named_modules(&mut self, files: &[String]) {
        let mut spellings = BTreeMap::new();
        for file in files {
            let folder = name::parent(file);
            if self.loader.is(file, &[Role::Configuration, Role::Record])
                && self.loader.files.size(file).is_some()
                && !self.loader.module(&folder).is_empty()
            {
                self.add(Unit::new(Kind::Module, &folder, [file]));
                spellings.insert(self.loader.absolute(&folder), folder);
            }
        }
        let mut places: BTreeSet<_> = spellings.values().cloned().collect();
        // Without variables, a module is the same in every environment.
        places.retain(|it| {
            let files = self.loader.module(it);
            files.iter().any(|it| self.loader.is(it, &[Role::Unit]))
                || !self.loader.inputs_of(it).is_empty()
        });
        for unit in self.deployers_of(&places) {
            match spellings.get(&self.loader.absolute(&unit.place)) {
                Some(named) => self.add(Unit { place: named.clone(), ..unit }),
                None if self.loader.is_confined => {}
                None => self.add(unit),
            }
        }
    }

    /// Adds the module that a variable file lies in, if the file is plainly that module's alone.
    pub(super) fn holder_of(&mut self, file: &str) -> bool {
        let (above, _) = above(&name::parent(file));
        let Some(place) = above.into_iter().find(|it| !self.loader.module(it).is_empty()) else {
            return false;
        };
        let inputs = self.loader.inputs_of(&place).into_iter().collect();
        if !self.loader.may_set(file, &inputs) || !self.loader.listers_of(file).is_empty() {
            return false;
        }
        let short = self.loader.shortest(file.to_owned());
        let units = self.deployers_of(&[place].into());
        matches!(&units[..], [only] if only.files.contains(&short)) && self.add_all(units)
    }
}
