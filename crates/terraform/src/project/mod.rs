//! Sorts files into modules and variable files, and finds the root modules and their environments.

mod environments;
mod file;
mod module;
mod pasted;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::{FileId, Mode, Sources, Value, paths};

use crate::tree::Block;
use crate::{Options, syntax};
pub(crate) use environments::{Environment, ValueFile, environments};
use file::File;
pub(crate) use file::Notes;
pub(crate) use module::Module;

/// Where `terraform init` puts remote modules, below a root module.
const DOWNLOADS: &str = ".terraform/modules";

pub(crate) struct Project<'a> {
    pub sources: &'a Sources,
    pub options: Options<'a>,
    pub value_files: Vec<ValueFile>,
    /// The size of everything that may be read.
    pub bytes: usize,
    pub graph_size: crate::graph::Size,
    /// The folders that were given to be checked, in order.
    given: Vec<String>,
    folders: FxHashMap<String, Folder>,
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
        let (value_files, given, folders, by_path) = Default::default();
        let mut project = Self {
            sources,
            options,
            value_files,
            bytes: 0,
            graph_size: Default::default(),
            given,
            folders,
            by_path,
        };
        for &id in readable.iter().chain(files) {
            let file = sources.file(id);
            if project.by_path.insert(paths::join("", &file.name), id).is_some() {
                continue;
            }
            project.bytes += file.text.len();
            if file.name.ends_with(".tf") || file.name.ends_with(".tf.json") {
                project.folders.entry(paths::folder_of(&file.name)).or_default().files.push(id);
            }
        }
        project.parse(files);
        project
    }

    fn parse(&mut self, files: &[FileId]) {
        let (sources, Options { mode, variable_files, .. }) = (self.sources, self.options);
        let mut parsed = Vec::new();
        for &id in files.iter().filter(|id| !variable_files.contains(id)) {
            let name = &sources.file(id).name;
            if paths::folder_of(name).contains(DOWNLOADS) {
                continue;
            }
            if sources.file(id).is_variable_file() {
                if variable_files.is_empty() || environments::is_automatic(name) {
                    self.value_files.push(ValueFile::read(sources, id, mode));
                }
            } else {
                parsed.push(File::configuration(sources, id, mode));
            }
        }
        if mode == Mode::Paste {
            self.value_files.extend(pasted::take_values(sources, &mut parsed));
        }
        self.value_files
            .extend(variable_files.iter().map(|&id| ValueFile::read(sources, id, mode)));

        let mut by_folder = BTreeMap::<_, Vec<_>>::new();
        for file in parsed {
            by_folder.entry(paths::folder_of(&sources.file(file.id).name)).or_default().push(file);
        }
        if by_folder.is_empty() && !self.value_files.is_empty() {
            // An empty module carries what is wrong with variable files that came alone.
            by_folder.insert(String::new(), Vec::new());
        }
        for (folder, files) in by_folder {
            let module = Rc::new(Module::new(sources, &folder, files)).into();
            self.folders.insert(folder.clone(), Folder { files: Vec::new(), module });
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

    /// The given modules that no other one calls. Of modules that call only each other, the first.
    pub(crate) fn roots(&self) -> Vec<&Rc<Module>> {
        let given = || self.given.iter().filter_map(|folder| self.module(folder));
        let called: FxHashSet<&str> =
            given().flat_map(|module| self.callees(module)).map(|m| &*m.folder).collect();
        let (uncalled, others): (Vec<_>, Vec<_>) =
            given().partition(|module| !called.contains(&*module.folder));
        let mut reached = FxHashSet::default();
        let mut roots = Vec::new();
        for root in uncalled.into_iter().chain(others) {
            let is_wanted_anyway = self.options.view.has_called_roots && self.is_deployed(root);
            if reached.contains(&*root.folder) && !is_wanted_anyway {
                continue;
            }
            roots.push(root);
            let mut pending = vec![root];
            while let Some(module) = pending.pop() {
                if reached.insert(&*module.folder) {
                    pending.extend(self.callees(module));
                }
            }
        }
        roots
    }

    /// Whether a provider or backend block, a lock file or a variable file shows that a module is
    /// deployed as it is.
    pub(crate) fn is_deployed(&self, module: &Module) -> bool {
        let has_state =
            |block: &Block| block.blocks("backend").chain(block.blocks("cloud")).count();
        let is_beside = |id: FileId| paths::folder_of(&self.sources.file(id).name) == module.folder;
        module.all("provider").next().is_some()
            || module.all("terraform").any(|block| has_state(block) > 0)
            || self.value_files.iter().any(|file| is_beside(file.id))
    }

    fn callees<'p>(&'p self, module: &'p Module) -> impl Iterator<Item = &'p Rc<Module>> {
        let folders = module.all("module").filter_map(|call| module.local_source(call));
        folders.filter(|folder| *folder != module.folder).filter_map(|folder| self.module(&folder))
    }

    /// The folder of each module that `terraform init` fetched for `root`, relative to it, by
    /// the dotted names of the module blocks that lead there.
    pub(crate) fn downloads(&self, root: &Module) -> FxHashMap<Rc<str>, Rc<str>> {
        let manifest =
            self.by_path.get(&paths::join(&root.folder, ".terraform/modules/modules.json"));
        let manifest = manifest.and_then(|&id| syntax::parse_json(self.sources, id).ok());
        let entries = manifest.as_ref().and_then(|json| json.get("Modules")?.as_list());
        let entry = |entry: &Value| {
            Some((entry.get("Key")?.as_str()?.into(), entry.get("Dir")?.as_str()?.into()))
        };
        entries.unwrap_or_default().iter().filter_map(entry).collect()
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
