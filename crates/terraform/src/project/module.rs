//! The files of one folder, merged and indexed by name.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::{FileId, Mode, Sources, paths};

use super::file::{File, Notes, into_attributes};
use crate::names::{is_local, is_override};
use crate::tree::{Attribute, Block, Item};

#[derive(Debug, Default)]
pub(crate) struct Module {
    /// In the spelling of [`paths::join`].
    pub folder: String,
    /// The folder as a prefix of its files' names.
    pub prefix: String,
    pub files: Vec<FileId>,
    /// Every top-level block but `locals`, in written order.
    pub blocks: Vec<Block>,
    pub locals: FxHashMap<Rc<str>, Attribute>,
    /// The names of the variables that it declares or uses.
    pub variables: FxHashSet<Rc<str>>,
    pub notes: Notes,
    /// How often it has been evaluated as a root module.
    pub environments: Cell<usize>,
    /// Whether a computed `source` has led to it.
    pub is_reached: Cell<bool>,
    /// Once known: whether it or a module below it may deploy a scale set, or cannot be read.
    pub leads_to_subject: Cell<Option<bool>>,
    /// The place in `blocks` of the first with each [`key`].
    by_name: FxHashMap<String, usize>,
}

impl Module {
    pub(crate) fn new(sources: &Sources, folder: &str, mut files: Vec<File>) -> Self {
        let name_of = |file: &File| paths::split(&sources.file(file.id).name);
        let prefix = files.first().map_or("", |file| name_of(file).0).to_owned();
        let mut module = Self { folder: folder.to_owned(), prefix, ..Self::default() };
        // Overrides come last, in the order of their names.
        files.sort_by_key(|file| Some(name_of(file).1).filter(|name| is_override(name)));
        for file in files {
            let overrides = is_override(name_of(&file).1);
            module.files.push(file.id);
            module.notes.append(file.notes);
            module.variables.extend(file.variables);
            for block in file.blocks {
                module.add(block, overrides);
            }
        }
        module
    }

    /// One file by itself.
    pub(crate) fn of_file(sources: &Sources, id: FileId) -> Self {
        Self::new(sources, "", vec![File::configuration(sources, id, Mode::Project)])
    }

    /// The first block with this type and these labels.
    pub(crate) fn find(&self, kind: &str, labels: &[&str]) -> Option<&Block> {
        self.by_name.get(&key(kind, &mut labels.iter().copied())).map(|&at| &self.blocks[at])
    }

    pub(crate) fn all<'m>(&'m self, kind: &'m str) -> impl Iterator<Item = &'m Block> {
        self.blocks.iter().filter(move |block| &*block.kind == kind)
    }

    /// The folder that a `module` block names with a relative path.
    pub(crate) fn local_source(&self, call: &Block) -> Option<String> {
        call.text("source").filter(|it| is_local(it)).map(|it| paths::join(&self.folder, it))
    }

    /// Whether it neither takes nor deploys anything, as when it holds only a comment.
    pub(crate) fn is_stub(&self) -> bool {
        let deploys = |block: &Block| matches!(&*block.kind, "resource" | "data" | "module");
        self.variables.is_empty() && !self.blocks.iter().any(deploys)
    }

    /// Whether it has a provider or backend block, or a lock file. A provider block without
    /// settings only asks the caller for one.
    pub(crate) fn is_configured(&self) -> bool {
        let has_settings = |it: &Block| it.items.iter().any(|item| &**item.name() != "alias");
        let has_state = |it: &Block| it.blocks("backend").chain(it.blocks("cloud")).count() > 0;
        self.all("provider").any(has_settings) || self.all("terraform").any(has_state)
    }

    /// Adds a file that Terragrunt writes.
    pub(super) fn generate(&mut self, name: &str, items: Vec<Item>) {
        for item in items {
            if let Item::Block(block) = item {
                self.add(block, is_override(name));
            }
        }
    }

    fn add(&mut self, block: Block, overrides: bool) {
        if &*block.kind == "locals" {
            self.locals.extend(into_attributes(block).map(|local| (local.name.clone(), local)));
            return;
        }
        let key = key_of(&block);
        if let Some(&base) = self.by_name.get(&key).filter(|_| overrides) {
            return merge(&mut self.blocks[base], block);
        }
        if &*block.kind == "variable" {
            self.variables.extend(block.labels.iter().cloned());
        }
        self.by_name.entry(key).or_insert(self.blocks.len());
        self.blocks.push(block);
    }
}

fn key(kind: &str, names: &mut dyn Iterator<Item = &str>) -> String {
    let mut key = String::with_capacity(96);
    key.push_str(kind);
    names.for_each(|name| key.extend([" ", name]));
    key
}

/// What tells a block from the others, and so which one an override applies to.
fn key_of(block: &Block) -> String {
    let detail = match &*block.kind {
        "provider" => block.text("alias"),
        "terraform" => block.blocks("required_providers").next().map(|inner| &*inner.kind),
        _ => None,
    };
    key(&block.kind, &mut block.labels.iter().map(|label| &**label).chain(detail))
}

/// An override replaces each attribute that it names, and all nested blocks of each type that it
/// has. Only `lifecycle` and `required_providers` merge by their content.
fn merge(base: &mut Block, with: Block) {
    let mut replacements = Vec::new();
    for item in with.items {
        let merges = matches!(&**item.name(), "lifecycle" | "required_providers");
        let twin = merges.then(|| base.items.iter_mut().find(|old| old.name() == item.name()));
        match (twin.flatten(), item) {
            (Some(Item::Block(old)), Item::Block(new)) => merge(old, new),
            (_, item) => replacements.push(item),
        }
    }
    let replaced: FxHashSet<_> = replacements.iter().map(|item| item.name().clone()).collect();
    base.items.retain(|item| !replaced.contains(item.name()));
    base.items.append(&mut replacements);
    base.extent = base.extent.max(with.extent);
}
