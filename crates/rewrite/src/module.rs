use std::ops::RangeBounds;

use rustc_hash::FxHashSet;
use vmsslint_source::{FileId, Sources, paths};
use vmsslint_terraform::rewrite::expression::literal;
use vmsslint_terraform::rewrite::{Item, Outline, address, traversals};

use crate::provider::{Releases, Version};

/// The files of one Terraform module.
pub(super) struct Module<'a> {
    pub(super) sources: &'a Sources,
    pub(super) files: Vec<(FileId, &'a Outline)>,
    /// The texts of those that are written in JSON, which a rewrite cannot edit.
    pub(super) json: Vec<&'a str>,
}

impl<'a> Module<'a> {
    pub(super) fn around(sources: &'a Sources, member: FileId) -> Self {
        let folder = |id| paths::folder_of(&sources.file(id).name);
        let mut module = Self { sources, files: Vec::new(), json: Vec::new() };
        for id in sources.ids().filter(|&id| folder(id) == folder(member)) {
            let file = sources.file(id);
            let is_part = vmsslint_terraform::is_configuration(&file.name);
            if is_part && file.name.ends_with(".json") {
                module.json.push(&file.text);
            } else if id == member || is_part {
                let outline = file.reading(|| Outline::read(&file.text));
                module.files.extend(outline.map(|outline| (id, outline)));
            }
        }
        // The state before a change is read later, under the same names.
        let mut names = FxHashSet::default();
        module.files.retain(|(id, _)| names.insert(&sources.file(*id).name));
        module
    }

    /// How many blocks have a type and labels, such as `resource.azurerm_image.base`.
    pub(super) fn count(&self, header: &str) -> usize {
        self.files.iter().map(|(_, outline)| outline.declarations(header).len()).sum()
    }

    /// The text of the block or local that an expression calls `address`.
    pub(super) fn declaration(&self, address: &str) -> Option<String> {
        self.declarations(address).next().map(|text| text.replace("\r\n", "\n"))
    }

    fn declarations(&self, address: &str) -> impl Iterator<Item = &'a str> {
        let headers = [address.to_owned(), format!("resource.{address}")];
        self.files.iter().flat_map(move |&(id, outline)| {
            let places = headers.iter().flat_map(|header| outline.declarations(header));
            places.map(|place| &self.sources.file(id).text[place.clone()]).collect::<Vec<_>>()
        })
    }

    /// Whether Terraform evaluates an expression only after one of some resources.
    pub(super) fn reads(&self, expression: &str, resources: &[String]) -> bool {
        let (mut pending, mut seen) = (vec![expression], FxHashSet::default());
        while let Some(text) = pending.pop() {
            for (named, _) in traversals(text).iter().filter_map(|it| address(text, it)) {
                if resources.contains(&named) {
                    return true;
                }
                if seen.insert(named.clone()) {
                    pending.extend(self.declarations(&named).collect::<Vec<_>>());
                }
            }
        }
        false
    }

    /// A label like `wish` that no block has yet. `kind` is such as `resource.azurerm_image`.
    pub(super) fn free_label(&self, kind: &str, wish: &str) -> String {
        vmsslint_source::mentions::unused(wish, &|label| self.count(&format!("{kind}.{label}")) > 0)
    }

    /// Whether `required_version` allows some Terraform among `versions`. It is written in the same
    /// language as a provider's constraint.
    pub(super) fn allows_terraform(&self, versions: impl RangeBounds<Version>) -> bool {
        let constraints = self
            .settings()
            .filter_map(|(_, _, block)| literal(block.value_of("required_version")?));
        let allowed = constraints.filter_map(Releases::parse_constraint);
        !allowed.fold(Releases::all(), |all, one| all & one).within(versions).is_empty()
    }

    /// The `terraform` blocks, each with its file and the offset from which its ranges count.
    pub(super) fn settings(&self) -> impl Iterator<Item = (FileId, usize, &'a Item)> {
        self.files.iter().flat_map(|&(id, outline)| {
            outline.settings.iter().map(move |(offset, block)| (id, *offset, block))
        })
    }
}
