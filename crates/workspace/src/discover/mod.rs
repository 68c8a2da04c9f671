//! Divides what the user named into units that are analysed apart from each other.

mod environments;

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_api::{Options, Unchecked, UncheckedKind};
use vmsslint_source::Role;

use crate::listing::{Listing, Walk, all, names};
use crate::modules::Modules;
use crate::surroundings::{NEARBY, above, surroundings, vicinity};
use crate::templates::{self, stem};
use crate::{Kind, Loader, Unit, name};

impl Loader {
    /// The units of what the user named in a stable order, each once however often it was named.
    pub fn discover(&mut self) -> Vec<Unit> {
        self.discover_with(self.scout())
    }

    pub(crate) fn discover_with(&mut self, scout: Self) -> Vec<Unit> {
        let (folders, files): (Vec<_>, Vec<_>) =
            self.targets.iter().cloned().partition(|target| name::path(target).is_dir());
        let (found, near, reads) = Default::default();
        let mut search = Search { loader: self, scout, found, near, reads };
        search.folders(&folders);
        files.iter().for_each(|file| search.file(file));
        search.named_modules(&files);
        if search.found.len() > 1 {
            search.drop_called_modules(&files);
            search.drop_computed_callees();
        }
        search.found.into_iter().map(|((place, kind), files)| Unit { kind, place, files }).collect()
    }
}

struct Search<'a> {
    loader: &'a mut Loader,
    scout: Loader,
    found: BTreeMap<(String, Kind), BTreeSet<String>>,
    /// The modules in some surroundings, and for a file that is not met there, with that file.
    near: BTreeMap<(Surroundings, Option<String>), Modules>,
    /// The units that may read a file of data, each with the absolute names of all its files.
    reads: BTreeMap<Surroundings, Vec<(Unit, BTreeSet<String>)>>,
}

type Surroundings = (String, Option<usize>);

impl Search<'_> {
    /// Named folders are searched together, since one may hold the values or callers of another.
    fn folders(&mut self, folders: &[String]) {
        let mut listing = Listing::new();
        folders.iter().for_each(|it| self.loader.walk(it, Walk::by_content(None), &mut listing));
        self.add_outside(folders, &mut listing);
        let modules = Modules::among(self.loader, &listing);
        for unit in modules.roots().chain(templates::units(self.loader, &listing, folders)) {
            self.add(unit);
        }
        for plan in all(&listing, Role::Plan) {
            self.add(Unit::new(Kind::Single, plan, [plan]));
        }
        // A folder of nothing but variable files stands for these.
        let is_empty = self.found.is_empty();
        for file in &modules.unmatched {
            let is_read = is_empty && self.readers_of(file);
            if !is_read && !self.loader.survey(file).names.is_empty() {
                let reason = format!("`{file}` was not used: there is no root module for it.");
                let remedy = "Name a folder that holds its root module too.";
                let entry = Unchecked::new(UncheckedKind::UnusedFile, reason, remedy);
                self.loader.skipped.insert(entry.of_file(file));
            }
        }
    }

    fn file(&mut self, file: &str) {
        let Some(loaded) = self.loader.file(file) else { return };
        let role = self.loader.engine.frontends.role(file, &loaded.text);
        let is_placed = match role {
            // Such as standard input, or a pipe.
            _ if self.loader.files.size(file).is_none() => false,
            Role::Configuration | Role::Record => {
                !self.loader.module(&name::parent(file)).is_empty()
            }
            Role::Template => self.template(file),
            Role::Parameters => self.listers_of(file) || self.templates_of(file),
            Role::Plan => false,
            Role::Variables => self.holder_of(file) || self.readers_of(file),
            Role::Unit | Role::Other => self.readers_of(file),
        };
        let is_placed = self.functions_reading(file, role) || is_placed;
        if !is_placed {
            self.add(Unit::new(Kind::Single, file, [file]));
        }
    }

    /// The modules around a file, as naming its repository would find them. Without a repository,
    /// a `reach` takes the module that is so many folders above the file instead.
    fn modules_near(&mut self, file: &str, reach: usize) -> &Modules {
        let folder = name::parent(file);
        let (top, depth) = match surroundings(&folder) {
            (_, Some(_)) if reach > 0 => (name::join(&folder, &"../".repeat(reach)), Some(1)),
            all => all,
        };
        let (scout, mut key) = (&mut self.scout, ((top.clone(), depth), None));
        let short = scout.shortest(file.to_owned());
        // What git ignores, or a link leads to, is not met on the way down from the top.
        if self.near.get(&key).is_some_and(|it| !it.has_met(&short))
            && !scout.is(file, &[Role::Other])
        {
            key.1 = Some(short.clone());
        }
        self.near.entry(key).or_insert_with(|| {
            let mut listing = Listing::new();
            scout.walk(&top, Walk::by_name(depth), &mut listing);
            scout.walk(&folder, Walk::by_name(Some(NEARBY)), &mut listing);
            scout.list([short], &mut listing);
            Modules::among(scout, &listing)
        })
    }

    /// Adds the roots and templates whose functions may read a file, such as `file` does.
    fn functions_reading(&mut self, file: &str, role: Role) -> bool {
        let (folder, scout) = (name::parent(file), &mut self.scout);
        let is_data = match scout.role_of_name(file) {
            _ if role == Role::Other => true,
            // Most templates have no Terraform around them, and are spared the search.
            None => above(&folder).0.iter().any(|it| !scout.module(it).is_empty()),
            Some(_) => false,
        };
        if !is_data || role == Role::Plan || scout.files.size(file).is_none() {
            return false;
        }
        let units = self.reads.entry(surroundings(&folder)).or_insert_with(|| {
            let units = scout.units_around(&[(folder, Some(Role::Other))], false);
            let with_files = |unit: Unit| {
                let files = scout.request(&unit, &Options::default()).ok()?.files;
                Some((unit, files.iter().map(|it| scout.absolute(&it.name)).collect()))
            };
            units.into_iter().filter_map(with_files).collect()
        });
        let absolute = scout.absolute(file);
        let readers = units.iter().filter(|(_, files)| files.contains(&absolute));
        let readers = readers.map(|(unit, _)| unit.clone()).collect();
        self.add_all(readers)
    }

    /// Adds the roots that take values from a file, or the unit that it is.
    fn readers_of(&mut self, file: &str) -> bool {
        let short = self.loader.shortest(file.to_owned());
        let is_alone = name::repository(&name::parent(file)).is_none();
        let climbs = is_alone && self.loader.is(file, &[Role::Variables]);
        let mut readers = (0..if climbs { NEARBY } else { 1 })
            .map(|reach| self.modules_near(file, reach).readers_of(&short));
        let readers = readers.find(|it| !it.is_empty()).unwrap_or_default();
        self.add_all(readers) | self.listers_of(file)
    }

    /// Adds the roots that the settings list a file for.
    fn listers_of(&mut self, file: &str) -> bool {
        let unit = |root: &String| match name::path(root).is_dir() {
            true => Unit::new(Kind::Module, root, [file]),
            false => Unit::new(Kind::Templates, &name::parent(root), [root, file]),
        };
        let roots = self.loader.listers_of(file);
        self.add_all(roots.iter().map(unit).collect())
    }

    /// Adds one template with the parameter files near it, but not those named after another.
    fn template(&mut self, template: &str) -> bool {
        let folder = name::parent(template);
        let ((top, walk), mut listing) = (vicinity(&folder), Listing::new());
        self.scout.walk(&top, walk, &mut listing);
        self.scout.walk(&folder, Walk::by_content(Some(NEARBY)), &mut listing);
        let short = self.loader.shortest(folder.clone());
        let siblings =
            listing.get(&short).into_iter().flat_map(|files| names(files, Role::Template));
        let others: BTreeSet<_> = siblings.map(stem).collect();
        let mut files =
            templates::owners(&mut self.scout, &listing, &[top]).remove(&short).unwrap_or_default();
        files.retain(|file| stem(file) == stem(template) || !others.contains(stem(file)));
        files.push(template.to_owned());
        self.add(Unit::new(Kind::Templates, &folder, files));
        true
    }

    /// Adds the templates that a parameter file would go to if its repository were named.
    fn templates_of(&mut self, file: &str) -> bool {
        let (short, mut listing) = (self.loader.shortest(file.to_owned()), Listing::new());
        listing.entry(name::parent(&short)).or_default().insert(short.clone(), Role::Parameters);
        let (line, depth) = above(&name::parent(file));
        let direct = line.iter().map(|folder| (folder, Some(1)));
        let top = self.loader.absolute(&surroundings(&line[0]).0);
        let inside =
            line.iter().filter(|it| name::within(&self.loader.absolute(it), &top).is_some());
        let walks: Vec<_> = direct.chain(inside.map(|folder| (folder, depth))).collect();
        for (folder, depth) in walks {
            self.scout.walk(folder, Walk::by_content(depth), &mut listing);
            let top = [self.loader.shortest(folder.clone())];
            let mut owners = templates::owners(&mut self.scout, &listing, &top);
            owners.retain(|_, files| files.contains(&short));
            for place in owners.keys() {
                let all = listing.get(place).into_iter().flat_map(|it| names(it, Role::Template));
                let mut all: Vec<_> = all.collect();
                if all.iter().any(|template| stem(template) == stem(file)) {
                    all.retain(|template| stem(template) == stem(file));
                }
                let used = self.scout.used_by(&short);
                all = if used.is_empty() { all } else { used.iter().map(String::as_str).collect() };
                self.add(Unit::new(Kind::Templates, place, all.into_iter().chain([&*short])));
            }
            if !owners.is_empty() {
                return true;
            }
        }
        false
    }

    /// A named module that another named one calls is checked through that caller, with real inputs.
    fn drop_called_modules(&mut self, named_files: &[String]) {
        if named_files.is_empty() {
            return;
        }
        let mut listing = Listing::new();
        for ((place, _), files) in self.found.iter().filter(|(key, _)| key.1 == Kind::Module) {
            let own = self.loader.module(place);
            self.loader.list(own.into_iter().chain(files.clone()), &mut listing);
        }
        let modules = Modules::among(self.loader, &listing);
        let roots: BTreeSet<_> = modules.roots().map(|unit| unit.place).collect();
        self.found.retain(|(place, kind), _| *kind != Kind::Module || roots.contains(place));
    }

    /// So is one whose folder a caller computes, unless it is deployed by itself.
    fn drop_computed_callees(&mut self) {
        let mut called = BTreeSet::new();
        for ((place, kind), files) in self.found.iter().filter(|(key, _)| key.1 == Kind::Module) {
            let sources = self.loader.configuration_below(place);
            if !sources.iter().any(|it| self.loader.references(it).computes_modules) {
                continue;
            }
            let unit = Unit::new(*kind, place, files);
            let request = self.loader.request(&unit, &Options::default()).unwrap_or_default();
            let parts =
                request.files.iter().filter(|it| self.loader.is(&it.name, &[Role::Configuration]));
            if !called.contains(place) {
                called.extend(parts.map(|it| name::parent(&it.name)).filter(|it| it != place));
            }
        }
        self.found.retain(|(place, kind), files| {
            *kind != Kind::Module
                || !called.contains(place)
                || self.loader.is_deployed(place, files)
        });
    }

    fn add(&mut self, Unit { kind, place, files }: Unit) {
        self.found.entry((place, kind)).or_default().extend(files);
    }

    /// Tells whether there was any.
    fn add_all(&mut self, units: Vec<Unit>) -> bool {
        let is_any = !units.is_empty();
        units.into_iter().for_each(|unit| self.add(unit));
        is_any
    }
}
