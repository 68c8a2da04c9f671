//! Variable files.

use vmsslint_source::{FileId, Mode, Origin, Sources, Span};

use super::Module;
use super::file::{File, Notes, is_json};
use crate::kinds;
use crate::names;
use crate::tree::Attribute;

/// Values for the variables of a root module.
#[derive(Debug)]
pub(crate) struct ValueFile {
    pub id: FileId,
    pub entries: Vec<Attribute>,
    pub notes: Notes,
    /// Whether Terraform loads it without being asked, when it lies in the root module.
    pub is_automatic: bool,
    /// Whether its name says that it holds secrets.
    pub has_secrets_name: bool,
}

impl ValueFile {
    pub(crate) fn read(sources: &Sources, id: FileId, mode: Mode) -> Self {
        let File { attributes: entries, notes, .. } = File::values(sources, id, mode);
        let name = &sources.file(id).name;
        let has_secrets_name = names::words(name).iter().any(|word| names::is_secrets(word));
        Self { id, entries, notes, is_automatic: names::is_automatic(name), has_secrets_name }
    }

    /// What holds its entries.
    pub(crate) fn body(&self, sources: &Sources) -> Origin {
        let text = &sources.file(self.id).text;
        let start = text.len() - text.trim_start().len();
        match is_json(sources, self.id) {
            true => Origin::new(Span::new(self.id, start..text.trim_end().len()), kinds::JSON),
            false => Origin::new(Span::new(self.id, 0..text.trim_end().len()), kinds::BLOCK),
        }
    }

    /// Whether it looks like a file for `-backend-config`. Those have the same extension, and
    /// often a name or two in common with a module.
    pub(crate) fn is_for_backend(&self) -> bool {
        let has = |name| self.entries.iter().any(|entry| &*entry.name == name);
        has("container_name") && has("key")
    }

    /// Whether it sets a variable that has neither a default nor a value in the other files.
    pub(super) fn is_required(&self, module: &Module, others: &[&Self]) -> bool {
        self.entries.iter().any(|entry| {
            let declared = module.find("variable", &[&entry.name]);
            declared.is_none_or(|it| it.attribute("default").is_none())
                && module.variables.contains(&entry.name)
                && !others.iter().flat_map(|it| &it.entries).any(|it| it.name == entry.name)
        })
    }

    /// How many of its names a module knows.
    pub(super) fn matches_in(&self, module: &Module) -> usize {
        if self.is_for_backend() && !module.variables.contains("key") {
            return 0;
        }
        self.entries.iter().filter(|entry| module.variables.contains(&entry.name)).count()
    }
}
