//! Finds the root modules and templates that may read a file, whether they were named or not.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_source::Role;

use crate::modules::Modules;
use crate::surroundings::{NEARBY, surroundings};
use crate::walk::{Listing, Walk};
use crate::{Loader, Unit, name, templates};

impl Loader {
    /// The units around some files. Which of them read those files is still to be seen.
    pub(crate) fn units_around(&mut self, files: &BTreeSet<&str>) -> Vec<Unit> {
        let (mut for_modules, mut for_templates) = (BTreeMap::new(), BTreeMap::new());
        for file in files.iter().filter(|file| **file != name::STDIN) {
            let folder = name::parent(file);
            let (top, depth) = surroundings(&folder);
            match self.role_of_name(file) {
                // Any JSON file has to be read to tell what it is, so that search stays closer.
                None => {
                    let is_top = name::real(&top) == name::real(&folder);
                    let near = if is_top { folder } else { name::parent(&folder) };
                    for_templates.entry(near).or_insert(Some(NEARBY + 1));
                }
                Some(Role::Template | Role::Parameters) => {
                    _ = for_templates.insert(top.clone(), depth)
                }
                Some(_) => {}
            }
            let deepest = for_modules.entry(top).or_insert(depth);
            *deepest = depth.max(*deepest);
        }
        let mut units = Vec::new();
        for (top, depth) in for_modules {
            let mut listing = Listing::new();
            self.walk(&top, Walk { depth, has_ignored: true, ..Walk::MODULES }, &mut listing);
            units.extend(Modules::among(self, &listing).roots());
        }
        for (top, depth) in for_templates {
            let mut listing = Listing::new();
            self.walk(&top, Walk { depth, has_ignored: true, ..templates::WALK }, &mut listing);
            units.extend(templates::units(self, &listing, &[top]));
        }
        units
    }
}
