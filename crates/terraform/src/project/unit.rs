//! Terragrunt's files, and the root module that it puts together for a unit.

use std::rc::Rc;

use vmsslint_source::{FileId, Mode, Origin, Product, Sources, Value, Wanted, paths};

use super::file::{File, Notes};
use super::{Module, Project, ValueFile};
use crate::names::LOCK_FILE;
use crate::tree::{Attribute, Item};

/// One of Terragrunt's files: a unit's own, or one that it includes or reads.
pub(crate) struct Config {
    pub id: FileId,
    /// Its blocks and locals.
    pub module: Rc<Module>,
    pub inputs: Option<Attribute>,
}

/// A folder that Terragrunt deploys, with its configuration evaluated.
pub(crate) struct Unit {
    pub file: FileId,
    pub folder: String,
    /// What Terraform is run on. It is empty if the source is not in the input.
    pub module: Rc<Module>,
    pub inputs: UnitInputs,
    /// The object in the unit's own file that a new input can be added to.
    pub vacancy: Option<Origin>,
    /// The files that it passes with `-var-file`.
    pub value_files: Vec<ValueFile>,
    /// The files that it includes.
    pub included: Vec<FileId>,
    /// Every file that its values may come from.
    pub files: Vec<FileId>,
    /// In a whole view, what it decides that its module does not show.
    pub products: Vec<Product>,
    pub notes: Notes,
    /// The names of the expressions that fail.
    pub failures: Vec<String>,
    /// The folder of its source, if that is a local one.
    pub source: Option<String>,
    /// The files that it looked for, whether they are in the input or not.
    pub wanted: Vec<Wanted>,
}

/// What a unit passes to its module.
#[derive(Clone, Default)]
pub(crate) struct UnitInputs {
    pub known: Vec<(Rc<str>, Value)>,
    /// An unknown map that may hold any other input.
    pub rest: Option<Value>,
}

impl Config {
    pub(super) fn read(sources: &Sources, id: FileId) -> Self {
        // A paste would take the attributes at the top for a part of a resource.
        let mut file = File::configuration(sources, id, Mode::Project);
        let inputs =
            std::mem::take(&mut file.attributes).into_iter().rfind(|it| &*it.name == "inputs");
        let folder = paths::folder_of(&sources.file(id).name);
        Self { id, module: Module::new(sources, &folder, vec![file]).into(), inputs }
    }
}

impl Project<'_> {
    /// The module in `source`, with the files of a unit's folder copied over it, and with the
    /// blocks that the unit generates under these names.
    pub(crate) fn assemble(
        &self,
        unit: FileId,
        source: &str,
        generated: Vec<(Rc<str>, Vec<Item>)>,
    ) -> Rc<Module> {
        let folder = paths::folder_of(self.name(unit));
        let files_in = |folder: &str| {
            let mut files = self.folders.get(folder).map_or(Vec::new(), |it| it.files.clone());
            files.extend(self.at(&paths::join(folder, LOCK_FILE)));
            files
        };
        let own = if folder == source { Vec::new() } else { files_in(&folder) };
        if let Some(module) = self.module(source).filter(|_| own.is_empty() && generated.is_empty())
        {
            return module.clone();
        }
        let base = |id: FileId| paths::split(self.name(id)).1;
        let mut ids = files_in(source);
        ids.retain(|&id| !own.iter().any(|&it| base(it) == base(id)));
        ids.extend(own);
        ids.retain(|&id| !generated.iter().any(|(name, _)| **name == *base(id)));
        let read = |&id: &FileId| File::configuration(self.sources, id, self.options.mode);
        let mut module = Module::new(self.sources, source, ids.iter().map(read).collect());
        for (name, items) in generated {
            module.generate(&name, items);
        }
        module.into()
    }
}
