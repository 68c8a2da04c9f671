//! Finds what reads a named script or file of settings.

use std::collections::BTreeSet;

use vmsslint_api::Options;
use vmsslint_source::Role;

use super::Search;
use crate::surroundings::{above, surroundings};
use crate::walk::{Listing, Walk};
use crate::{Unit, name, templates};

/// A unit, with the absolute names of all its files.
pub(super) type Reader = (Unit, BTreeSet<String>);

impl Search<'_> {
    /// Adds the roots and templates whose functions may read a file, such as `file` does.
    pub(super) fn functions_reading(&mut self, file: &str, role: Role) -> bool {
        let folder = name::parent(file);
        let is_data = match self.loader.role_of_name(file) {
            _ if role == Role::Other => true,
            // Most templates have no Terraform around them, and are spared the search.
            None => above(&folder).0.iter().any(|it| !self.loader.module(it).is_empty()),
            Some(_) => false,
        };
        if !is_data || role == Role::Plan || self.loader.files.size(file).is_none() {
            return false;
        }
        let key = surroundings(&folder);
        if !self.reads.contains_key(&key) {
            let units = self.possible_readers(file, &key);
            self.reads.insert(key.clone(), units);
        }
        let absolute = self.loader.absolute(file);
        let readers = self.reads[&key].iter().filter(|(_, files)| files.contains(&absolute));
        let readers: Vec<_> = readers.map(|(unit, _)| unit.clone()).collect();
        for unit in &readers {
            self.add(unit.kind, &unit.place, unit.files.iter().map(String::as_str));
        }
        !readers.is_empty()
    }

    fn possible_readers(
        &mut self,
        file: &str,
        (top, depth): &(String, Option<usize>),
    ) -> Vec<Reader> {
        let mut units: Vec<_> = self.modules_near(file, 0).roots().collect();
        let keep = |role| matches!(role, Some(Role::Template | Role::Parameters));
        let (scout, mut listing) = (&mut self.scout, Listing::new());
        scout.walk(top, Walk { depth: *depth, keep, has_ignored: false }, &mut listing);
        units.extend(templates::units(scout, &listing, std::slice::from_ref(top)));
        let with_files = |unit: Unit| {
            let files = scout.request(&unit, &Options::default()).ok()?.files;
            Some((unit, files.iter().map(|it| scout.absolute(&it.name)).collect()))
        };
        units.into_iter().filter_map(with_files).collect()
    }
}
