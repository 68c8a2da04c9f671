//! Sorts files into modules and variable files, and finds the root modules and their environments.

mod environments;
mod file;
mod graph_size;
mod module;
mod pasted;
mod roots;
mod unit;
mod values;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{FileId, Mode, Options, Sources, Value, paths};

use crate::{names, syntax};
pub(crate) use environments::{Environment, environments};
use file::File;
pub(crate) use file::Notes;
pub(crate) use module::Module;
pub(crate) use unit::{Config, Unit, UnitInputs};
pub(crate) use values::ValueFile;

/// Where `terraform init` puts remote modules, below a root module.
const DOWNLOADS: &str = ".terraform/modules";

pub(crate) struct Project<'a> {
    pub sources: &'a Sources,
    pub options: Options<'a>,
    pub value_files: Vec<ValueFile>,
    /// Each `terragrunt.hcl`.
    pub unit_files: Vec<FileId>,
    /// The size of everything that may be read.
    pub bytes: usize,
    pub graph_size: graph_size::GraphSize,
    /// The folders that were given to be checked, in order.
    given: Vec<String>,
    folders: FxHashMap<String, Folder>,
    /// The files that may be Terragrunt's, parsed when a unit first leads to them.
    configs: FxHashMap<FileId, OnceCell<Config>>,
    by_path: FxHashMap<String, FileId>,
}

/// A folder that is parsed when a module block first leads to it.
#[derive(Default)]
struct Folder {
    files: Vec<FileId>,
    module: OnceCell<Rc<Module>>,
}

impl<'a> Project<'a> {
    pub(crate) fn new(
        sources: &'a Sources,
        files: &[FileId],
        readable: &[FileId],
        options: Options<'a>,
    ) -> Self {
        let (value_files, unit_files, given, folders, configs, by_path) = Default::default();
        let mut project = Self {
            sources,
            options,
            value_files,
            unit_files,
            bytes: 0,
            graph_size: Default::default(),
            given,
            folders,
            configs,
            by_path,
        };
        let mut all = Vec::new();
        for &id in readable.iter().chain(files) {
            let file = sources.file(id);
            if project.by_path.insert(paths::join("", &file.name), id).is_none() {
                project.bytes += file.text.len();
                all.push(id);
            }
        }
        let has_units = files.iter().any(|&id| names::is_unit(project.name(id)));
        for id in all {
            let name = project.name(id);
            if names::is_configuration(name) && !project.is_replaced(id) {
                project.folders.entry(paths::folder_of(name)).or_default().files.push(id);
            } else if has_units && names::may_be_terragrunt(name) {
                project.configs.insert(id, OnceCell::new());
            }
        }
        project.parse(files);
        project
    }

    fn parse(&mut self, files: &[FileId]) {
        let (sources, Options { mode, value_files, layout, .. }) = (self.sources, self.options);
        let listed = layout.environments.iter().flat_map(|it| &it.files);
        let mut chosen: Vec<_> = listed.filter_map(|name| self.at(name)).collect();
        chosen.extend(value_files);
        let mut parsed = Vec::new();
        for &id in files.iter().filter(|id| !chosen.contains(id)) {
            let name = self.name(id);
            if paths::folder_of(name).contains(DOWNLOADS) || self.is_replaced(id) {
                continue;
            }
            if names::is_variable_file(name) {
                if value_files.is_empty() || names::is_automatic(name) {
                    self.value_files.push(ValueFile::read(sources, id, mode));
                }
            } else if self.configs.contains_key(&id) {
                self.unit_files.extend(names::is_unit(name).then_some(id));
            } else {
                parsed.push(File::configuration(sources, id, mode));
            }
        }
        if mode == Mode::Paste {
            self.value_files.extend(pasted::take_values(sources, &mut parsed));
        }
        for id in chosen {
            if self.value_file(id).is_none() {
                self.value_files.push(ValueFile::read(sources, id, mode));
            }
        }

        let mut by_folder = BTreeMap::<_, Vec<_>>::new();
        for file in parsed {
            by_folder.entry(paths::folder_of(&sources.file(file.id).name)).or_default().push(file);
        }
        if by_folder.is_empty() && self.unit_files.is_empty() && !self.value_files.is_empty() {
            // An empty module carries what is wrong with variable files that came alone.
            by_folder.insert(String::new(), Vec::new());
        }
        for (folder, files) in by_folder {
            let module = Rc::new(Module::new(sources, &folder, files)).into();
            self.folders.entry(folder.clone()).or_default().module = module;
            self.given.push(folder);
        }
    }

    pub(crate) fn module(&self, folder: &str) -> Option<&Rc<Module>> {
        let Folder { files, module } = self.folders.get(folder)?;
        Some(module.get_or_init(|| {
            let read = |&id| File::configuration(self.sources, id, self.options.mode);
            Module::new(self.sources, folder, files.iter().map(read).collect()).into()
        }))
    }

    /// The modules that have been parsed so far.
    pub(crate) fn modules(&self) -> impl Iterator<Item = &Rc<Module>> {
        self.folders.values().filter_map(|it| it.module.get())
    }

    pub(crate) fn config(&self, id: FileId) -> Option<&Config> {
        Some(self.configs.get(&id)?.get_or_init(|| Config::read(self.sources, id)))
    }

    fn value_file(&self, id: FileId) -> Option<&ValueFile> {
        self.value_files.iter().find(|file| file.id == id)
    }

    pub(crate) fn name(&self, id: FileId) -> &'a str {
        &self.sources.file(id).name
    }

    /// The file that has a name, in any spelling.
    pub(crate) fn at(&self, name: &str) -> Option<FileId> {
        self.by_path.get(&paths::join("", name)).copied()
    }

    pub(crate) fn has_folder(&self, folder: &str) -> bool {
        self.by_path.keys().any(|name| paths::holds(folder, name))
    }

    pub(crate) fn file_count(&self) -> usize {
        self.by_path.len()
    }

    /// Whether OpenTofu reads another file in its place.
    fn is_replaced(&self, id: FileId) -> bool {
        names::twin_for_tofu(self.name(id)).is_some_and(|twin| self.at(&twin).is_some())
    }

    /// The folder of each module that `terraform init` fetched for `root`, relative to it, by
    /// the dotted names of the module blocks that lead there.
    pub(crate) fn downloads(&self, root: &Module) -> FxHashMap<Rc<str>, Rc<str>> {
        let manifest = self.at(&paths::join(&root.folder, names::MANIFEST));
        manifest.map(|id| downloads_in(self.sources, id)).unwrap_or_default()
    }

    /// Every file that a function may read.
    pub(crate) fn readable(&self) -> impl Iterator<Item = FileId> {
        self.by_path.values().copied()
    }

    /// The file that a function such as `file` reads, with `root` as the working directory.
    pub(crate) fn file(&self, root: &Module, path: &str) -> Option<FileId> {
        let at = |path| self.by_path.get(&paths::join(&root.folder, path)).copied();
        // The tabs of a paste seldom have folders.
        at(path).or_else(|| at(paths::split(path).1).filter(|_| self.options.mode == Mode::Paste))
    }
}

/// The folders in a manifest of `terraform init`, by their keys.
pub(crate) fn downloads_in(sources: &Sources, manifest: FileId) -> FxHashMap<Rc<str>, Rc<str>> {
    let manifest = syntax::parse_json(sources, manifest).ok();
    let entries = manifest.as_ref().and_then(|json| json.get("Modules")?.as_list());
    let entry = |entry: &Value| {
        Some((entry.get("Key")?.as_str()?.into(), entry.get("Dir")?.as_str()?.into()))
    };
    entries.unwrap_or_default().iter().filter_map(entry).collect()
}
