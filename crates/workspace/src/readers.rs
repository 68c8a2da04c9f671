//! Finds the root modules and templates that read a file, whether they were named or not.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_api::{File, Mode, Options, Request, build};
use vmsslint_source::Role;

use crate::listing::{Listing, Walk, names};
use crate::modules::Modules;
use crate::surroundings::{Around, vicinity};
use crate::{Kind, Loader, Unit, name, templates};

impl Loader {
    /// The roots that read one of some files, but for those that are `checked`. They are searched
    /// for, unless they are `known`.
    pub fn bystanders(
        &self,
        edited: &BTreeSet<&str>,
        known: Option<Vec<Unit>>,
        checked: &[&Unit],
        given: &Options,
    ) -> Vec<(Unit, Request)> {
        let mut scout = self.scout();
        scout.targets.clear();
        let files = edited.iter().filter(|file| **file != name::STDIN);
        let places: Vec<_> = files.map(|it| (name::parent(it), self.role_of_name(it))).collect();
        let mut units = known.unwrap_or_else(|| scout.units_around(&places, true));
        units.retain(|unit| !checked.iter().any(|it| it.covers(unit)));
        let paths: BTreeSet<_> = edited.iter().map(|file| name::real(file)).collect();
        let is_or_links_one = |file: &File| {
            let links = self.engine.frontends.links(&file.name, &file.text);
            let is_linked = |it: &&str| *it != file.name && links.contains(&name::base(it).into());
            paths.contains(&name::real(&file.name)) || edited.iter().any(is_linked)
        };
        let request = |unit: Unit| {
            // Settings that cannot be used out there are no failure of this run.
            let options = scout.options(&unit, given);
            let options = options.unwrap_or_else(|_| build!(Options { mode: Mode::Project }));
            let files = scout.gather(&unit, &options);
            (unit, build!(Request { files, options }))
        };
        units.into_iter().map(request).filter(|it| it.1.files.iter().any(is_or_links_one)).collect()
    }

    /// The units that may read a file, given its folder and the role that its name settles. Which
    /// of them do is still to be seen.
    pub(crate) fn units_around(
        &mut self,
        places: &[(String, Option<Role>)],
        has_ignored: bool,
    ) -> Vec<Unit> {
        let is_any =
            |roles: &[Role]| places.iter().flat_map(|it| &it.1).any(|it| roles.contains(it));
        // A template's parameter files may be JSON. A function of one may read any data.
        let by_content = is_any(&[Role::Template, Role::Parameters]);
        let has_templates = by_content || is_any(&[Role::Other]);
        let (folders, mut units) = (places.iter().map(|it| it.0.clone()), Vec::new());
        for Around { top, listing, .. } in
            self.around(folders, |depth| Walk { depth, by_content, has_ignored })
        {
            units.extend(Modules::among(self, &listing).roots());
            if has_templates {
                units.extend(templates::units(self, &listing, &[top]));
            }
        }
        let json: BTreeSet<_> = places.iter().filter(|it| it.1.is_none()).map(|it| &it.0).collect();
        for (top, walk) in BTreeMap::from_iter(json.into_iter().map(|it| vicinity(it))) {
            let mut listing = Listing::new();
            self.walk(&top, Walk { has_ignored, ..walk }, &mut listing);
            units.extend(templates::units(self, &listing, &[top]));
        }
        units
    }

    /// The units through which some files are checked when their whole repository is. A module
    /// that has callers gets their values, which naming its files does not give it.
    pub fn units_reading(&self, files: &[String]) -> Vec<Unit> {
        let mut scout = self.scout();
        let (callers, called) = scout.callers(files);
        scout.targets = files.iter().cloned().chain(callers).collect();
        let mut loader = scout.scout();
        let mut units = loader.discover_with(scout);
        for unit in units.iter_mut().filter(|unit| unit.kind == Kind::Templates) {
            // With parameter files of its own, a template that is called is deployed too.
            if !unit.files.iter().any(|file| loader.role(file) == Role::Parameters) {
                unit.files.retain(|file| !called.contains(file));
            }
        }
        units.retain(|unit| match unit.kind {
            Kind::Module => true,
            Kind::Templates => !unit.files.is_empty(),
            Kind::Single => loader.role(&unit.place) != Role::Other,
        });
        units
    }

    /// The files that lead or link to one of some files, and the templates that another one calls.
    /// An editor asks whenever a file is saved, so this only follows calls, and parses nothing.
    fn callers(&mut self, files: &[String]) -> (BTreeSet<String>, BTreeSet<String>) {
        let is_callable =
            |it: &&String| matches!(self.role(it), Role::Configuration | Role::Template);
        let callable: Vec<_> = files.iter().filter(is_callable).collect();
        let real: BTreeSet<_> = callable.iter().map(|it| name::real(it)).collect();
        let around = self.around(callable.iter().map(|it| name::parent(it)), Walk::by_name);
        let listing: Listing = around.into_iter().flat_map(|it| it.listing).collect();
        let is_link = |it: &&String| name::path(it).is_symlink() && real.contains(&name::real(it));
        let links = listing.values().flat_map(|members| members.keys()).filter(is_link);
        let mut callers: BTreeSet<_> = links.cloned().collect();
        let files: BTreeSet<_> = files.iter().chain(&callers).cloned().collect();
        let modules = files.iter().filter(|it| self.is(it, &[Role::Configuration]));
        let folders: BTreeSet<_> = modules.map(|it| name::parent(it)).collect();
        let mut called = BTreeSet::new();
        for (folder, members) in &listing {
            if !folders.is_empty() && !self.modules_below(folder).is_disjoint(&folders) {
                callers.extend(names(members, Role::Configuration).next().map(str::to_owned));
            }
            for file in names(members, Role::Template).chain(names(members, Role::Parameters)) {
                let parts = self.parts_below(file);
                if !parts.is_disjoint(&files) {
                    callers.insert(file.to_owned());
                    // Asking only those that are left keeps one of a circle of callers.
                    if members[file] == Role::Template && !called.contains(file) {
                        called.extend(parts);
                    }
                }
            }
        }
        (callers, called)
    }
}
