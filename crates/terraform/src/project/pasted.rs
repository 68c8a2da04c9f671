//! Finds variable values in a paste, where file names say nothing.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use vmsslint_source::{Mode, Sources};

use super::ValueFile;
use super::file::{File, Notes, into_attributes, is_headless, is_json};
use crate::tree::{Attribute, Block, Expr, Item, Kind};

/// The variables that a paste declares or uses.
struct Names(FxHashSet<Rc<str>>);

/// A tab of constants that names a variable is a variable file. A run of constants beside other
/// blocks could be a part of a resource, so most of its names must be variables.
pub(super) fn take_values(sources: &Sources, files: &mut Vec<File>) -> Vec<ValueFile> {
    let names = Names::of(files);
    let mut found = Vec::new();
    for mut file in std::mem::take(files) {
        let has_declarations = file.blocks.iter().any(|block| !block.labels.is_empty());
        if is_json(sources, file.id) && !has_declarations {
            let values = ValueFile::read(sources, file.id, Mode::Paste);
            if names.count_in(&mut values.entries.iter()) > 0 {
                found.push(values);
                continue;
            }
        }
        let is_whole = file.blocks.iter().all(is_constant_run);
        let is_values = |block: &mut Block| {
            let matches = names.count_in(&mut block.attributes());
            is_constant_run(block) && matches > 0 && (is_whole || matches * 2 >= block.items.len())
        };
        let mut entries = std::mem::take(&mut file.attributes);
        entries.extend(file.blocks.extract_if(.., is_values).flat_map(into_attributes));
        let id = file.id;
        if names.count_in(&mut entries.iter()) == 0 {
            files.push(file);
        } else if is_whole {
            found.push(ValueFile {
                id,
                entries,
                notes: file.notes,
                is_automatic: false,
                has_secrets_name: false,
            });
        } else {
            found.push(ValueFile {
                id,
                entries,
                notes: Notes::default(),
                is_automatic: true,
                has_secrets_name: false,
            });
            files.push(file);
        }
    }
    found
}

impl Names {
    fn of(files: &[File]) -> Self {
        let blocks = files.iter().flat_map(|file| &file.blocks);
        let declared = blocks.filter(|block| &*block.kind == "variable").flat_map(|b| &b.labels);
        Self(declared.chain(files.iter().flat_map(|file| &file.variables)).cloned().collect())
    }

    fn count_in(&self, entries: &mut dyn Iterator<Item = &Attribute>) -> usize {
        entries.filter(|entry| self.0.contains(&entry.name)).count()
    }
}

fn is_constant_run(block: &Block) -> bool {
    let is_entry =
        |item: &Item| matches!(item, Item::Attribute(entry) if is_constant(&entry.value));
    is_headless(block) && block.items.iter().all(is_entry)
}

fn is_constant(expression: &Expr) -> bool {
    match &expression.kind {
        Kind::Literal(_) | Kind::Unread => true,
        Kind::Tuple(items) => items.iter().all(is_constant),
        Kind::Object(members, _) => members.iter().all(|(_, value)| is_constant(value)),
        _ => false,
    }
}
