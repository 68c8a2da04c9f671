//! The tables of the scale set resources as flat lists, so that one can be joined with another.

use std::sync::LazyLock;

use super::SCALE_SET;
use super::mapping::{ResourceType, TYPES};
use super::row::{Kind, Literal, Row};
use crate::provider::Version;

/// The step of an ARM path that stands for each item of a list.
pub const EACH: &str = "[]";

/// A row with its whole path in both formats. The last Terraform name of a constant is empty.
pub struct Entry {
    pub terraform: Vec<&'static str>,
    pub arm: Vec<&'static str>,
    pub kind: &'static Kind,
}

static TABLES: LazyLock<Vec<(&str, Vec<Entry>)>> = LazyLock::new(|| {
    let scale_sets = TYPES.iter().filter(|known| known.arm == SCALE_SET);
    scale_sets.map(|known| (known.terraform, entries_of(known.terraform))).collect()
});

/// The attributes, blocks and constants of a scale set resource type.
pub fn entries(kind: &str) -> &'static [Entry] {
    TABLES.iter().find(|(known, _)| *known == kind).map_or(&[], |(_, entries)| entries)
}

/// The same for any resource type, worked out anew.
pub fn entries_of(kind: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    flatten(super::resource_type(kind).map_or(&[], |known| known.rows), &[], &[], &mut entries);
    entries
}

/// The rows of every resource type, each with its ARM type.
pub fn all_entries() -> Vec<(&'static str, Entry)> {
    let of = |known: &ResourceType| std::iter::repeat(known.arm).zip(entries_of(known.terraform));
    TYPES.iter().flat_map(of).collect()
}

fn flatten(
    rows: &'static [Row],
    block: &[&'static str],
    object: &[&'static str],
    entries: &mut Vec<Entry>,
) {
    for row in rows {
        let keys = row.arm.split('.').filter(|key| !key.is_empty());
        let each = matches!(row.kind, Kind::Blocks(_)).then_some(EACH);
        let arm: Vec<_> = object.iter().copied().chain(keys).chain(each).collect();
        let path = |name: &'static str| [block, &[name]].concat();
        let entry = |name| Entry { terraform: path(name), arm: arm.clone(), kind: &row.kind };
        match &row.kind {
            Kind::Attribute(attribute) => {
                entries.extend([row.terraform].into_iter().chain(attribute.alias).map(entry));
            }
            Kind::Block(rows) | Kind::Blocks(rows) => {
                entries.push(entry(row.terraform));
                flatten(rows, &path(row.terraform), &arm, entries);
            }
            Kind::Within(rows) => flatten(rows, block, &arm, entries),
            Kind::Constant(_) => entries.push(entry("")),
            Kind::Computed(_) => {}
        }
    }
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.terraform.last().copied().unwrap_or_default()
    }

    /// The path of the block that holds it.
    pub fn parent(&self) -> &[&'static str] {
        self.terraform.split_last().map_or(&[], |(_, parent)| parent)
    }

    pub fn is_block(&self) -> bool {
        matches!(self.kind, Kind::Block(_) | Kind::Blocks(_))
    }

    /// What a release sends when it is not written.
    pub fn default_in(&self, release: Version) -> Option<Literal> {
        match self.kind {
            Kind::Attribute(attribute) => {
                attribute.default.filter(|(_, since)| *since <= release).map(|(value, _)| value)
            }
            Kind::Constant(value) => Some(*value),
            _ => None,
        }
    }
}
