//! The files of one input, and which of them a path or a registry reference leads to.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_arm::values::{field, text_field};
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{FileId, Mode, Sources, Span, Value, paths};

use crate::registry;
use crate::syntax::{Declaration, File, Role};

pub(crate) struct Project {
    /// The Bicep files, and the templates that they name.
    units: FxHashMap<FileId, Unit>,
    by_path: FxHashMap<String, FileId>,
    /// The registry aliases of each `bicepconfig.json`, by its folder.
    aliases: FxHashMap<String, Value>,
    /// The headers of the modules that lead back to their own file, which Bicep refuses.
    pub(crate) cycles: FxHashSet<Span>,
}

#[derive(Clone)]
pub(crate) enum Unit {
    Bicep(Rc<File>),
    Json(Value),
}

impl Project {
    /// `own` are the Bicep files among `all`.
    pub(crate) fn new(sources: &Sources, own: &[FileId], all: &[FileId], mode: Mode) -> Self {
        let (units, by_path, aliases, cycles) = Default::default();
        let mut project = Self { units, by_path, aliases, cycles };
        for &id in all.iter().chain(own) {
            let source = sources.file(id);
            let path = paths::join("", &source.name);
            if paths::split(&path).1 == registry::SETTINGS {
                let settings = json::data(&source.text, Dialect::Lenient).unwrap_or(Value::NULL);
                let aliases = field(&settings, "moduleAliases").and_then(|it| field(it, "br"));
                project
                    .aliases
                    .insert(paths::folder_of(&path), aliases.cloned().unwrap_or(Value::NULL));
            }
            project.by_path.extend(registry::in_cache(&path).map(|key| (key.to_owned(), id)));
            project.by_path.entry(path.to_lowercase()).or_insert(id);
            project.by_path.insert(path, id);
        }
        let files: Vec<_> = own.iter().map(|&id| File::of(sources, id, mode)).collect();
        project.units.extend(files.iter().map(|file| (file.id, Unit::Bicep(file.clone()))));
        files.iter().for_each(|file| file.callers.borrow_mut().clear());
        for file in &files {
            for module in file.all(Role::Module) {
                let called = project.find(file, module.target()).and_then(|id| project.file(id));
                called.iter().for_each(|it| it.callers.borrow_mut().push(module.header));
            }
            for declaration in file.links() {
                if let Some(id) = project.find(file, declaration.target())
                    && !project.units.contains_key(&id)
                    && let Some(template) = vmsslint_arm::Template::written(sources, id)
                {
                    project.units.insert(id, Unit::Json(template));
                }
            }
        }
        project.cycles = files.iter().flat_map(|file| project.cycles_in(file)).collect();
        project
    }

    fn cycles_in(&self, file: &File) -> Vec<Span> {
        let (mut above, mut pending) = (FxHashSet::default(), vec![file.id]);
        while let Some(id) = pending.pop() {
            if let Some(called) = self.file(id).filter(|_| above.insert(id)) {
                pending.extend(called.callers.borrow().iter().map(|header| header.file));
            }
        }
        let leads_up =
            |it: &&Declaration| self.find(file, it.target()).is_some_and(|id| above.contains(&id));
        file.all(Role::Module).filter(leads_up).map(|it| it.header).collect()
    }

    pub(crate) fn unit(&self, id: FileId) -> Option<&Unit> {
        self.units.get(&id)
    }

    pub(crate) fn file(&self, id: FileId) -> Option<&Rc<File>> {
        if let Unit::Bicep(file) = self.unit(id)? { Some(file) } else { None }
    }

    /// The file at a path that is written in another. Letter case counts only if it has to, as
    /// on the systems of most authors it does not.
    pub(crate) fn find(&self, from: &File, path: &str) -> Option<FileId> {
        let folder = paths::folder_of(&from.name);
        let key = match registry::is_reference(path) {
            true => registry::cached(path, &|name| self.alias(&folder, name))?,
            false => paths::join(&folder, path),
        };
        self.by_path.get(&key).or_else(|| self.by_path.get(&key.to_lowercase())).copied()
    }

    /// The templates in Bicep's cache that its files name.
    pub(crate) fn cached(&self) -> Vec<String> {
        let mut found = Vec::new();
        for file in self.units.keys().filter_map(|&id| self.file(id)) {
            let alias = &|name: &str| self.alias(&paths::folder_of(&file.name), name);
            let references =
                file.links().map(Declaration::target).filter(|it| registry::is_reference(it));
            found.extend(references.filter_map(|it| registry::cached(it, alias)));
        }
        found
    }

    /// The registry and the path in it, from the nearest settings.
    fn alias(&self, folder: &str, name: &str) -> Option<(String, String)> {
        let above = folder.rmatch_indices('/').map(|(at, _)| &folder[..at.max(1)]);
        let nearest =
            [folder].into_iter().chain(above).chain([""]).find_map(|it| self.aliases.get(it));
        let alias = nearest?.get(name)?;
        let path = text_field(alias, "modulePath").unwrap_or_default();
        Some((text_field(alias, "registry")?.to_owned(), path.to_owned()))
    }

    /// What a module, an import, `using` or `extends` names, unless that makes a cycle.
    pub(crate) fn linked(&self, from: &File, link: &Declaration) -> Option<(FileId, &Unit)> {
        let id = self.find(from, link.target()).filter(|_| !self.cycles.contains(&link.header))?;
        Some((id, self.unit(id)?))
    }

    /// Some files, and all that they name or that those do.
    pub(crate) fn reached(&self, start: &[FileId]) -> Vec<FileId> {
        let (mut reached, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = start.to_vec();
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                reached.push(id);
                let Some(file) = self.file(id) else { continue };
                pending.extend(file.links().filter_map(|it| Some(self.linked(file, it)?.0)));
            }
        }
        reached
    }

    /// The declaration in another Bicep file that an import stands for. `member` follows a `*`.
    pub(crate) fn imported(
        &self,
        from: &File,
        import: &Declaration,
        member: Option<&str>,
    ) -> Option<(&Rc<File>, usize)> {
        let Role::Import(name) = &import.role else { return None };
        let file = self.file(self.find(from, import.target())?)?;
        Some((file, file.find(name.as_deref().or(member)?, None)?))
    }
}
