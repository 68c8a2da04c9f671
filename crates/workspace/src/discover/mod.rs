//! Divides what the user named into units that are analysed apart from each other.

mod data;
mod environments;

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_api::{Options, Unchecked, UncheckedKind};
use vmsslint_source::Role;

use crate::modules::Modules;
use crate::surroundings::{NEARBY, above, surroundings};
use crate::templates::{self, stem};
use crate::walk::{Listing, Walk, names};
use crate::{Kind, Loader, Unit, name};

impl Loader {
    /// The units of what the user named in a stable order, each once however often it was named.
    pub fn discover(&mut self) -> Vec<Unit> {
        let (folders, files): (Vec<_>, Vec<_>) =
            self.targets.iter().cloned().partition(|target| name::path(target).is_dir());
        let mut search = Search {
            scout: self.scout(),
            loader: self,
            found: BTreeMap::new(),
            near: BTreeMap::new(),
            reads: BTreeMap::new(),
        };
        search.folders(&folders);
        files.iter().for_each(|file| search.file(file));
        search.named_modules(&files);
        search.drop_called_modules(&files);
        search.drop_computed_callees();
        search.found.into_iter().map(|((place, kind), files)| Unit { kind, place, files }).collect()
    }
}

struct Search<'a> {
    loader: &'a mut Loader,
    scout: Loader,
    found: BTreeMap<(String, Kind), BTreeSet<String>>,
    /// The modules in the surroundings of named files, by the folders that were searched.
    near: BTreeMap<Vec<String>, Modules>,
    /// What may read a file of data, by the surroundings that were searched.
    reads: BTreeMap<(String, Option<usize>), Vec<data::Reader>>,
}

impl Search<'_> {
    /// Named folders are searched together, since one may hold the values or callers of another.
    fn folders(&mut self, folders: &[String]) {
        let walk = Walk { depth: None, keep: |role| role != Some(Role::Other), has_ignored: false };
        let mut listing = Listing::new();
        folders.iter().for_each(|folder| self.loader.walk(folder, walk, &mut listing));
        self.add_outside(folders, &mut listing);
        let modules = Modules::among(self.loader, &listing);
        for unit in modules.roots().chain(templates::units(self.loader, &listing, folders)) {
            self.add(unit.kind, &unit.place, unit.files.iter().map(String::as_str));
        }
        for plan in listing.values().flat_map(|files| names(files, Role::Plan)) {
            self.add(Kind::Single, plan, [plan]);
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
            self.add(Kind::Single, file, [file]);
        }
    }

    /// The modules around a file, as naming its repository would find them. Without a repository,
    /// a `reach` takes the module that is so many folders above the file instead.
    fn modules_near(&mut self, file: &str, reach: usize) -> &Modules {
        let folder = name::parent(file);
        let (top, depth) = surroundings(&folder);
        let (top, depth) = match depth {
            Some(_) if reach > 0 => (name::join(&folder, &"../".repeat(reach)), Some(1)),
            depth => (top, depth),
        };
        let walk = Walk { depth, ..Walk::MODULES };
        let whole = vec![top.clone(), format!("{depth:?}")];
        let short = self.scout.shortest(file.to_owned());
        // What git ignores, or a link leads to, is not met on the way down from the top.
        let key = match self.near.get(&whole) {
            Some(modules) if modules.has_met(&short) || self.scout.is(file, &[Role::Other]) => {
                whole
            }
            Some(_) => vec![top.clone(), short.clone()],
            None => whole,
        };
        let scout = &mut self.scout;
        self.near.entry(key).or_insert_with(|| {
            let mut listing = Listing::new();
            scout.walk(&top, walk, &mut listing);
            scout.walk(&folder, Walk { depth: Some(NEARBY), ..walk }, &mut listing);
            listing
                .entry(name::parent(&short))
                .or_default()
                .insert(short.clone(), scout.role(&short));
            Modules::among(scout, &listing)
        })
    }

    /// Adds the roots that take values from a file, or the unit that it is.
    fn readers_of(&mut self, file: &str) -> bool {
        let short = self.loader.shortest(file.to_owned());
        let is_alone = name::repository(&name::parent(file)).is_none();
        let climbs = is_alone && self.loader.is(file, &[Role::Variables]);
        let mut readers = (0..if climbs { NEARBY } else { 1 })
            .map(|reach| self.modules_near(file, reach).readers_of(&short));
        let readers = readers.find(|it| !it.is_empty()).unwrap_or_default();
        for (place, values) in &readers {
            self.add(Kind::Module, place, values.iter().map(String::as_str));
        }
        self.listers_of(file) || !readers.is_empty()
    }

    /// Adds the roots that the settings list a file for.
    fn listers_of(&mut self, file: &str) -> bool {
        let roots = self.loader.listers_of(file);
        for root in &roots {
            match name::path(root).is_dir() {
                true => self.add(Kind::Module, root, [file]),
                false => self.add(Kind::Templates, &name::parent(root), [root, file]),
            }
        }
        !roots.is_empty()
    }

    /// Adds one template with the parameter files near it, but not those named after another.
    fn template(&mut self, template: &str) -> bool {
        let folder = name::parent(template);
        let (top, listing) = templates::around(&mut self.scout, &folder);
        let short = self.loader.shortest(folder.clone());
        let siblings =
            listing.get(&short).into_iter().flat_map(|files| names(files, Role::Template));
        let others: BTreeSet<_> = siblings.map(stem).collect();
        let mut files =
            templates::owners(&mut self.scout, &listing, &[top]).remove(&short).unwrap_or_default();
        files.retain(|file| stem(file) == stem(template) || !others.contains(stem(file)));
        self.add(Kind::Templates, &folder, files.iter().map(String::as_str).chain([template]));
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
            self.scout.walk(folder, Walk { depth, ..templates::WALK }, &mut listing);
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
                self.add(Kind::Templates, place, all.into_iter().chain([&*short]));
            }
            if !owners.is_empty() {
                return true;
            }
        }
        false
    }

    /// A named module that another named one calls is checked through that caller, with real inputs.
    fn drop_called_modules(&mut self, named_files: &[String]) {
        if named_files.is_empty() || self.found.len() < 2 {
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
            if self.found.len() < 2 || !self.loader.computes_modules(place) {
                continue;
            }
            let unit = Unit { kind: *kind, place: place.clone(), files: files.clone() };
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

    fn add<'n>(&mut self, kind: Kind, place: &str, files: impl IntoIterator<Item = &'n str>) {
        let unit = self.found.entry((place.to_owned(), kind)).or_default();
        unit.extend(files.into_iter().map(str::to_owned));
    }
}
