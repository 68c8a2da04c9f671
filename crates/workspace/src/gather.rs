//! Collects every file that the engine may need for one unit, since it does no I/O of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use vmsslint_api::{File, Options};
use vmsslint_source::{Layout, References, Role, Sources};

use crate::bounds::Bounds;
use crate::surroundings::above;
use crate::unit::Deployment;
use crate::{Kind, Loader, Unit, computed, name};

/// The most text that is added in case a function reads it.
const READABLE_BYTES: usize = 8 << 20;
/// How often a file that a Terragrunt unit reads may name the next.
const MOST_ROUNDS: usize = 16;

impl Loader {
    /// The files of a unit and those that the options name, ordered by name.
    pub fn gather(&mut self, unit: &Unit, options: &Options) -> Vec<File> {
        let listed = options.environments.iter().filter(|it| self.is_root_of(&it.root, unit));
        let chosen = listed.flat_map(|it| &it.files).chain(&options.value_files);
        let known: BTreeSet<_> = chosen.clone().map(|it| self.absolute(it)).collect();
        let own = unit.files.iter().filter(|it| !known.contains(&self.absolute(it)));
        let mut names: BTreeSet<_> = own.chain(chosen).cloned().collect();
        let mut computes_names = false;
        match unit.kind {
            Kind::Module => computes_names = self.add_module(&unit.place, &mut names),
            Kind::Templates => names.extend(unit.files.iter().flat_map(|it| self.parts_below(it))),
            Kind::Single => return names.iter().filter_map(|name| self.file(name)).collect(),
        }
        let parts = [Role::Configuration, Role::Template, Role::Parameters];
        let folders = names.iter().filter(|it| self.is(it, &parts)).map(|it| name::parent(it));
        let bounds = Bounds::around(&unit.place, &self.targets, folders);
        let mut files = self.readable(&unit.place, &names, &bounds);
        files.extend(names.iter().filter_map(|name| Some((name.clone(), self.file(name)?))));
        if unit.kind == Kind::Templates
            && names.iter().any(|it| !self.references(it).settings.is_empty())
        {
            self.add_cached(&mut files);
        }
        let computes = |it: Rc<References>| it.computes_names || it.computes_modules;
        if computes_names || names.iter().any(|it| computes(self.references(it))) {
            computed::add(self, &mut files, options, &bounds);
        }
        files.into_values().collect()
    }

    /// Adds the modules that a format's tool has downloaded to the user's home folder.
    fn add_cached(&mut self, files: &mut BTreeMap<String, File>) {
        let (Some(home), mut sources) = (std::env::home_dir(), Sources::default()) else { return };
        files.values().for_each(|file| _ = sources.add(&file.name, &file.text));
        for path in self.engine.frontends.0.iter().flat_map(|it| it.cached(&sources)) {
            let name = name::join(&name::of(&home), &path);
            if self.files.size(&name).is_some() {
                files.extend(self.file(&name).map(|file| (name, file)));
            }
        }
    }

    /// The variable files of a folder that are loaded unasked, even when git ignores them.
    pub(crate) fn automatic(&mut self, folder: &str) -> Vec<String> {
        let files = self.files_in(folder);
        files.iter().filter(|it| self.engine.frontends.is_automatic(it)).cloned().collect()
    }

    /// Evaluates a unit again and again, each time with the files that it has asked for.
    pub(crate) fn deployment(&mut self, file: &str) -> Rc<Deployment> {
        if let Some(known) = self.known.deployments.get(file) {
            return known.clone();
        }
        let (folder, mut sources) = (name::parent(file), Sources::default());
        let bounds = Bounds::around(&folder, &self.targets, [folder.clone()]);
        let layout = Layout {
            working_directory: Some(self.here.clone()),
            repositories: vec![self.top_of(&folder)],
            ..Layout::default()
        };
        let id = sources.add(file, self.document(file).as_ref().map_or("", |it| &it.text));
        let mut found = Deployment { files: [file.to_owned()].into(), ..Deployment::default() };
        let mut asked = found.files.clone();
        for _ in 0..MOST_ROUNDS {
            let needs = self.engine.frontends.unit_needs(&sources, id, &layout);
            (found.source, found.included) = (needs.source, needs.included);
            found.has_patterns = needs.wanted.iter().any(|it| it.pattern.is_some());
            let count = sources.ids().count();
            for name in
                needs.wanted.into_iter().map(|it| it.path).filter(|it| asked.insert(it.clone()))
            {
                // Without a repository, a unit's other files may lie anywhere, as a module may.
                let is_alike = name::extension(&name) == name::extension(file)
                    || self.is(&name, &[Role::Variables]);
                let is_free = is_alike && name::repository(&folder).is_none();
                if let Some(read) =
                    self.small_text(&name, if is_free { &Bounds::Namesake } else { &bounds })
                {
                    sources.add(&name, &read.text);
                    found.files.insert(name);
                } else if name::path(&name).is_dir() {
                    sources.add(&name, "");
                }
            }
            if sources.ids().count() == count {
                break;
            }
        }
        self.known.deployments.entry(file.to_owned()).or_insert(found.into()).clone()
    }

    /// The top of a folder's repository. Without one, the named folder that holds it.
    pub(crate) fn top_of(&self, folder: &str) -> String {
        let holds = |top: &&String| name::within(folder, top).is_some() && name::path(top).is_dir();
        let is_here = name::within(folder, "").is_some();
        let named = || self.targets.iter().find(holds).filter(|_| !is_here).cloned();
        name::repository(folder).or_else(named).unwrap_or_default()
    }

    /// Adds the files of the root module or unit in a folder. Tells whether it needs more, which
    /// only an evaluation can name.
    fn add_module(&mut self, place: &str, names: &mut BTreeSet<String>) -> bool {
        let unit = self.module(place).into_iter().find(|it| self.is(it, &[Role::Unit]));
        let deployment = unit.map(|file| self.deployment(&file)).unwrap_or_default();
        names.extend(deployment.files.iter().cloned());
        for root in [Some(place), deployment.source.as_deref()].into_iter().flatten() {
            names.extend(self.automatic(root));
            names.extend(self.configuration_below(root));
            for record in self.engine.frontends.records() {
                let Some(record) = self.small_text(&name::join(root, record), &Bounds::Namesake)
                else {
                    continue;
                };
                // Local modules are in the list of downloads too, which may be stale.
                for folder in self.survey(&record.name).downloads {
                    let (folder, frontends) = (name::join(root, &folder), self.engine.frontends);
                    if name::within(&folder, root).is_some_and(|it| frontends.is_generated(it)) {
                        names.extend(self.configuration(&folder));
                    }
                }
                names.insert(record.name);
            }
        }
        deployment.has_patterns
    }

    /// The text files that `file` and its relatives may be asked for, and the settings of formats.
    fn readable(
        &mut self,
        root: &str,
        sources: &BTreeSet<String>,
        bounds: &Bounds,
    ) -> BTreeMap<String, File> {
        let reads_files = sources.iter().any(|source| self.references(source).reads_files);
        let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
        for source in sources {
            let (references, own) = (self.references(source), name::parent(source));
            for base in [root, &own].into_iter().filter(|_| reads_files) {
                files.extend(references.files.iter().map(|path| name::join(base, path)));
                folders.extend(references.folders.iter().map(|path| name::join(base, path)));
            }
            for settings in &references.settings {
                files.extend(above(&own).0.iter().map(|folder| name::join(folder, settings)));
            }
        }
        let guessed: Vec<_> =
            folders.iter().flat_map(|folder| self.files_in(folder).to_vec()).collect();
        let mut names: Vec<_> = files.into_iter().chain(guessed).collect();
        names.retain(|name| self.role_of_name(name).is_none_or(|role| role == Role::Other));
        let mut room = READABLE_BYTES;
        (names.iter().filter_map(|name| self.small_text(name, bounds)))
            .map_while(|file| {
                room = room.checked_sub(file.text.len())?;
                Some((file.name.clone(), file))
            })
            .collect()
    }
}
