//! Spells the ID of a Terraform resource from its names, so that references, written IDs and
//! data sources all link in the same way.

use vmsslint_source::{HOLE_END, HOLE_START, Reference, Shape, Unknown, Value};

use super::Stack;
use super::resource::Entry;
use crate::lower::{Naming, resource_type};

/// How many references are followed to spell one ID. Real ones need two; a cycle needs an end.
const DEEPEST: usize = 4;

impl<'a> Stack<'a> {
    /// A string's symbolic text, with each reference to an `id` spelled out.
    pub(super) fn spell(&self, value: &Value, depth: usize) -> Option<String> {
        value.symbolic_with(&|hole| self.spell_reference(id_reference(hole)?, depth))
    }

    pub(super) fn spell_entry(&self, entry: &Entry<'a>, depth: usize) -> Option<String> {
        let Some(terraform) = entry.terraform else { return entry.arm_id?.symbolic() };
        let text = |name: &str| {
            let spelled = terraform.body.get(name).and_then(|value| self.spell(value, depth));
            spelled.filter(|text| !text.is_empty()).unwrap_or_else(|| hole(entry.address))
        };
        let known = entry.azurerm.and_then(|azurerm| resource_type(azurerm.kind));
        let parent = match known.map_or(Naming::Below("parent_id"), |known| known.naming) {
            Naming::Names(names) => {
                let name = |level: usize| text(names.get(level).copied().unwrap_or_default());
                return Some(id_text(entry.kind, &text("resource_group_name"), name));
            }
            Naming::Below(attribute) => text(attribute),
        };
        let (parent_kind, own_kind) = entry.kind.rsplit_once('/')?;
        let is_spelled = parent.contains("/providers/") && parent_kind.contains('/');
        let parent = if is_spelled { parent } else { id_text(parent_kind, "", |_| hole(&parent)) };
        Some([&parent, "/", own_kind, "/", &text("name")].concat())
    }

    fn spell_reference(&self, reference: &Reference, depth: usize) -> Option<String> {
        match self.entry_at(&reference.address) {
            Some(entry) if depth < DEEPEST => self.spell_entry(entry, depth + 1),
            _ => {
                Some(id_text(resource_type(&reference.kind)?.arm, "", |_| hole(&reference.address)))
            }
        }
    }
}

pub(super) fn id_reference(unknown: &Unknown) -> Option<&Reference> {
    match &unknown.shape {
        Shape::Attribute(reference) if &*reference.attribute == "id" => Some(reference),
        _ => None,
    }
}

/// The ID of a resource of a type, whose names are asked for level by level.
fn id_text(kind: &str, group: &str, name: impl Fn(usize) -> String) -> String {
    let mut types = kind.split('/');
    let namespace = types.next().unwrap_or_default();
    let start = ["/resourcegroups/", group, "/providers/", namespace].concat();
    types.enumerate().fold(start, |id, (level, kind)| [&id, "/", kind, "/", &name(level)].concat())
}

/// A name of which nothing is known but that it belongs to `owner`.
fn hole(owner: &str) -> String {
    format!("{HOLE_START}{}{HOLE_END}", owner.replace('/', " "))
}
