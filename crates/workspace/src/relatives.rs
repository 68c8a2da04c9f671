//! Finds the variable files and Terragrunt units that some modules have elsewhere in their
//! repository. All names are listed, but other modules are read only if they may take such a file.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_source::Role;

use crate::listing::{Listing, has, names};
use crate::modules::Modules;
use crate::{Loader, name};

/// The modules in some folders, with as many others of a listing as it takes to tell which
/// variable files and units are theirs.
pub(crate) fn of(scout: &mut Loader, places: &BTreeSet<String>, listing: &Listing) -> Modules {
    let inputs: BTreeSet<_> = places.iter().flat_map(|it| scout.inputs_of(it)).collect();
    let mut holders = Holders { listing, known: BTreeMap::new() };
    let is_inside = |folder: &str| line(folder).any(|it| places.contains(&it));
    let (mut is_below, mut is_outside) = (false, false);
    for (folder, files) in listing.iter().filter(|it| !places.contains(it.0)) {
        let mut values = names(files, Role::Variables).peekable();
        if values.peek().is_none() || holders.is_another(scout, folder, places) {
            continue;
        }
        if is_inside(folder) {
            is_below = true;
        } else if !is_outside {
            is_outside = values.any(|it| scout.may_set(it, &inputs));
        }
    }
    let matters = |(folder, files): &(&String, &BTreeMap<String, Role>)| {
        is_outside
            || places.contains(*folder)
            || has(files, Role::Unit)
            || (is_below && is_inside(folder))
    };
    let part = listing.iter().filter(matters).map(|(folder, it)| (folder.clone(), it.clone()));
    Modules::among(scout, &part.collect())
}

/// A folder and those above it, as far as its name shows them.
fn line(folder: &str) -> impl Iterator<Item = String> + use<> {
    let up = |it: &String| Some(name::parent(it)).filter(|above| above.len() < it.len());
    std::iter::successors(Some(folder.to_owned()), up)
}

/// Tells the folders with a unit, or with a module that takes or deploys anything.
struct Holders<'a> {
    listing: &'a Listing,
    known: BTreeMap<String, bool>,
}

impl Holders<'_> {
    /// Whether a folder lies in such a one that is nearer to it than any of the places.
    fn is_another(&mut self, scout: &mut Loader, folder: &str, places: &BTreeSet<String>) -> bool {
        let holds_a_place = |above: &String| {
            let mut near = places.range(above.clone()..).take_while(|it| it.starts_with(above));
            near.any(|it| name::within(it, above).is_some()) || above.ends_with("..")
        };
        line(folder).take_while(|it| !holds_a_place(it)).any(|it| self.is_one(scout, it))
    }

    fn is_one(&mut self, scout: &mut Loader, folder: String) -> bool {
        let Some(files) = self.listing.get(&folder) else { return false };
        *self.known.entry(folder).or_insert_with(|| {
            let mut surveys = names(files, Role::Configuration).map(|it| scout.survey(it));
            has(files, Role::Unit) || surveys.any(|it| it.deploys || !it.names.is_empty())
        })
    }
}

impl Loader {
    /// The variables that the module in a folder declares.
    pub(crate) fn inputs_of(&mut self, place: &str) -> Vec<String> {
        self.configuration(place).iter().flat_map(|it| self.survey(it).names).collect()
    }

    /// Whether a variable file sets one of some variables.
    pub(crate) fn may_set(&mut self, file: &str, inputs: &BTreeSet<String>) -> bool {
        self.survey(file).names.iter().any(|it| inputs.contains(it))
    }
}
