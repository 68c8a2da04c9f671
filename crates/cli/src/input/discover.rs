//! Divides what the user named into units that are analysed apart from each other.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_core::{FRONTENDS, Role};

use super::gather::modules_below;
use super::walk::{Listing, walk};
use super::{Loader, name};
use crate::scope::real_path;

/// How far from a file that was named its values files or its templates are looked for.
pub(super) const NEARBY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A root module, whose own files are listed when it is gathered.
    Module,
    /// The templates of one folder.
    Templates,
    /// A plan, standard input, or any other file that stands alone.
    Single,
}

#[derive(Debug)]
pub(crate) struct Unit {
    pub(crate) kind: Kind,
    /// The folder, or for a single file its name.
    pub(crate) place: String,
    /// Its templates, values files or single file.
    pub(crate) files: BTreeSet<String>,
}

/// The units in a stable order, each once however often it was named.
pub(crate) fn discover(loader: &mut Loader, targets: &[String]) -> Vec<Unit> {
    let mut search = Search::new(loader);
    for target in targets {
        if name::path(target).is_dir() { search.folder(target) } else { search.file(target) }
    }
    search.drop_called_modules();
    search.units()
}

impl Unit {
    /// Whether checking this one checks the other too.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let real = |unit: &Self| unit.files.iter().map(|it| real_path(it)).collect::<BTreeSet<_>>();
        self.kind == other.kind
            && real_path(&self.place) == real_path(&other.place)
            && real(self).is_superset(&real(other))
    }
}

pub(super) struct Search<'a> {
    pub(super) loader: &'a mut Loader,
    found: BTreeMap<(String, Kind), BTreeSet<String>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(loader: &'a mut Loader) -> Self {
        Self { loader, found: BTreeMap::new() }
    }

    /// A module that has variable files of its own is deployed by itself too.
    pub(super) fn roots_even_if_called(mut self) -> Vec<Unit> {
        let mut deployed = self.found.clone();
        deployed
            .retain(|(place, _), files| files.iter().any(|it| name::within(it, place).is_some()));
        self.drop_called_modules();
        self.found.append(&mut deployed);
        self.units()
    }

    fn units(self) -> Vec<Unit> {
        self.found.into_iter().map(|((place, kind), files)| Unit { kind, place, files }).collect()
    }

    fn folder(&mut self, folder: &str) {
        let keep = |name: &str| FRONTENDS.role_of_name(name) != Some(Role::Other) || is_bicep(name);
        let listing = walk(self.loader, folder, None, keep);
        self.add_all(&listing, folder);
        let files = || listing.values().flatten();
        let mut singles: Vec<_> = files().filter(|(_, role)| *role == Role::Plan).collect();
        if self.found.is_empty() && singles.is_empty() {
            // The engine says how Bicep is compiled, which helps more than "nothing found".
            singles.extend(files().find(|(name, _)| is_bicep(name)));
        }
        for (name, _) in singles {
            self.add(Kind::Single, name, [name.as_str()]);
        }
    }

    /// Adds the modules and templates below a folder.
    pub(super) fn add_all(&mut self, listing: &Listing, folder: &str) {
        for (place, files) in owners(listing, folder, Role::Configuration, Role::Variables) {
            self.add(Kind::Module, place, files);
        }
        for (place, files) in owners(listing, folder, Role::Template, Role::Parameters) {
            self.add(
                Kind::Templates,
                place,
                files.into_iter().chain(names(&listing[place], Role::Template)),
            );
        }
    }

    fn file(&mut self, file: &str) {
        let Some(loaded) = self.loader.file(file) else { return };
        let is_placed = match FRONTENDS.role(&loaded.name, &loaded.text) {
            Role::Configuration => self.module_at(&name::parent(file), file),
            Role::Variables => above(file).any(|folder| self.module_at(&folder, file)),
            Role::Template => self.template(file),
            Role::Parameters => above(file).any(|folder| self.templates_at(&folder, file)),
            _ => false,
        };
        if !is_placed {
            self.add(Kind::Single, file, [file]);
        }
    }

    /// Adds the module in a folder, if there is one, with a file that was named.
    fn module_at(&mut self, folder: &str, named: &str) -> bool {
        if !self.found.contains_key(&(folder.to_owned(), Kind::Module)) {
            if self.loader.module(folder).is_empty() {
                return false;
            }
            let keep =
                |name: &str| FRONTENDS.role_of_name(name).is_some_and(|role| role != Role::Other);
            let listing = walk(self.loader, folder, Some(NEARBY), keep);
            let mut owners = owners(&listing, folder, Role::Configuration, Role::Variables);
            self.add(Kind::Module, folder, owners.remove(folder).unwrap_or_default());
        }
        self.add(Kind::Module, folder, [named]);
        true
    }

    /// Adds one template with the parameter files near it, but not those named after another.
    fn template(&mut self, template: &str) -> bool {
        let folder = name::parent(template);
        let keep = |name: &str| FRONTENDS.role_of_name(name).is_none() || is_bicep(name);
        let listing = walk(self.loader, &folder, Some(NEARBY), keep);
        let siblings = listing.get(&folder).map(Vec::as_slice).unwrap_or_default();
        let others: BTreeSet<_> = names(siblings, Role::Template).map(stem).collect();
        let mut owners = owners(&listing, &folder, Role::Template, Role::Parameters);
        let mut files = owners.remove(folder.as_str()).unwrap_or_default();
        files.retain(|file| stem(file) == stem(template) || !others.contains(stem(file)));
        self.add(Kind::Templates, &folder, files.into_iter().chain([template]));
        true
    }

    /// Adds the templates in a folder, if it has any, with a parameter file that was named.
    fn templates_at(&mut self, folder: &str, named: &str) -> bool {
        let mut templates = self.loader.files_in(folder);
        templates.retain(|file| self.loader.role(file) == Role::Template);
        if templates.iter().any(|template| stem(template) == stem(named)) {
            templates.retain(|template| stem(template) == stem(named));
        }
        if !templates.is_empty() {
            self.add(Kind::Templates, folder, templates.iter().map(String::as_str).chain([named]));
        }
        !templates.is_empty()
    }

    /// A module that another one calls is checked through that caller, with real inputs.
    fn drop_called_modules(&mut self) {
        let modules = self.found.keys().filter(|(_, kind)| *kind == Kind::Module);
        for key in modules.cloned().collect::<Vec<_>>() {
            // Asking only those that are left keeps one of a circle of callers.
            if !self.found.contains_key(&key) {
                continue;
            }
            for called in modules_below(self.loader, &key.0) {
                self.found.remove(&(called, Kind::Module));
            }
        }
    }

    fn add<'n>(&mut self, kind: Kind, place: &str, files: impl IntoIterator<Item = &'n str>) {
        let unit = self.found.entry((place.to_owned(), kind)).or_default();
        unit.extend(files.into_iter().map(str::to_owned));
    }
}

/// Each folder that holds a `subject`, with the `values` files that may belong to it. A values
/// file goes to the nearest such folder above it, or else to those that are its nearest relatives.
fn owners<'a>(
    listing: &'a Listing,
    top: &str,
    subject: Role,
    values: Role,
) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut owners: BTreeMap<_, _> = (listing.iter())
        .filter(|(_, files)| names(files, subject).next().is_some())
        .map(|(folder, _)| (folder.as_str(), Vec::new()))
        .collect();
    // The parameter files of Bicep are its own, however well they fit a template elsewhere.
    let has_bicep =
        |folder: &str| listing.get(folder).into_iter().flatten().any(|it| is_bicep(&it.0));
    let is_boundary =
        |folder: &String| folder == top || (values == Role::Parameters && has_bicep(folder));
    for (folder, files) in listing.iter().filter(|(_, f)| names(f, values).next().is_some()) {
        let up = |folder: &String| (!is_boundary(folder)).then(|| name::parent(folder));
        let line: Vec<_> = std::iter::successors(Some(folder.clone()), up).collect();
        let nearest = line.iter().find(|above| owners.contains_key(above.as_str()));
        if let Some(owned) = nearest.and_then(|above| owners.get_mut(above.as_str())) {
            owned.extend(names(files, values));
            continue;
        }
        let holds = |above: &str, owner: &str| name::within(owner, above).is_some();
        let shared = line.iter().find(|above| owners.keys().any(|owner| holds(above, owner)));
        for (owner, owned) in &mut owners {
            if shared.is_some_and(|above| holds(above, owner)) {
                owned.extend(names(files, values));
            }
        }
    }
    owners
}

fn is_bicep(name: &str) -> bool {
    name.ends_with(".bicep")
}

fn names(files: &[(String, Role)], wanted: Role) -> impl Iterator<Item = &str> {
    files.iter().filter(move |(_, role)| *role == wanted).map(|(name, _)| name.as_str())
}

/// A file's folder and the next few above it.
fn above(file: &str) -> impl Iterator<Item = String> + use<> {
    std::iter::successors(Some(name::parent(file)), |folder| Some(name::parent(folder)))
        .take(NEARBY)
}

/// What `main.json` and `main.parameters.prod.json` have in common.
fn stem(file: &str) -> &str {
    name::base(file).split('.').next().unwrap_or_default()
}
