//! The vocabulary of the tables that map Terraform attributes to ARM properties.
//!
//! One table gives the lowering, the names in messages, and the place that a fix edits.

use vmsslint_source::Value;

use crate::provider::{Version, v};

pub struct Row {
    /// The attribute or block. Empty in a row that only nests, or that is constant.
    pub terraform: &'static str,
    /// The path below the enclosing row, with dots. Empty to stay in the same object.
    pub arm: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    Attribute(Attribute),
    /// A single block.
    Block(&'static [Row]),
    /// Repeated blocks, which become a list in the same order.
    Blocks(&'static [Row]),
    /// An ARM object that has no block of its own. It is sent only when the row's attribute or
    /// block, if it names one, is there.
    Within(&'static [Row]),
    Constant(Literal),
    /// Made from the whole body. The row's attribute only lends its name.
    Computed(fn(&Value) -> Option<Value>),
}

#[derive(Clone, Copy)]
pub struct Attribute {
    /// The name that it has in other releases.
    pub alias: Option<&'static str>,
    /// What the provider sends when it is not written, and since which release.
    pub default: Option<(Literal, Version)>,
    pub conversion: Conversion,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Literal {
    Flag(bool),
    Number(f64),
    Text(&'static str),
    /// The value of another attribute of the resource's own body.
    Root(&'static str),
}

#[derive(Clone, Copy)]
pub enum Conversion {
    None,
    Negated,
    /// A flag that chooses between two words: the first for true.
    Words(&'static str, &'static str),
    /// A list of IDs becomes a list of objects with this key.
    Objects(&'static str),
    /// One value becomes a list of it.
    Listed,
    /// A string of JSON becomes its data.
    Json,
    /// The provider encodes it.
    Base64,
    /// Sent here only when the function says so.
    When(fn(&Value) -> bool),
    /// Changed in a way that a fix cannot undo.
    With(fn(&Value) -> Value),
}

pub(super) const fn attribute(terraform: &'static str, arm: &'static str) -> Row {
    let plain = Attribute { alias: None, default: None, conversion: Conversion::None };
    Row { terraform, arm, kind: Kind::Attribute(plain) }
}

/// An attribute that has the same name in both formats.
pub(super) const fn same(name: &'static str) -> Row {
    attribute(name, name)
}

pub(super) const fn ids(terraform: &'static str, arm: &'static str) -> Row {
    attribute(terraform, arm).converted(Conversion::Objects("id"))
}

pub(super) const fn block(terraform: &'static str, arm: &'static str, rows: &'static [Row]) -> Row {
    Row { terraform, arm, kind: Kind::Block(rows) }
}

pub(super) const fn blocks(name: &'static str, arm: &'static str, rows: &'static [Row]) -> Row {
    Row { terraform: name, arm, kind: Kind::Blocks(rows) }
}

pub(super) const fn within(arm: &'static str, rows: &'static [Row]) -> Row {
    only_with("", arm, rows)
}

pub(super) const fn only_with(name: &'static str, arm: &'static str, rows: &'static [Row]) -> Row {
    Row { terraform: name, arm, kind: Kind::Within(rows) }
}

/// Rows that several tables share.
pub(super) const fn including(rows: &'static [Row]) -> Row {
    within("", rows)
}

pub(super) const fn constant(arm: &'static str, value: Literal) -> Row {
    Row { terraform: "", arm, kind: Kind::Constant(value) }
}

pub(super) const fn computed(
    terraform: &'static str,
    arm: &'static str,
    compute: fn(&Value) -> Option<Value>,
) -> Row {
    Row { terraform, arm, kind: Kind::Computed(compute) }
}

impl Row {
    pub(super) const fn or(self, default: Literal) -> Self {
        self.or_since(v(0, 0, 0), default)
    }

    pub(super) const fn or_since(mut self, release: Version, default: Literal) -> Self {
        if let Kind::Attribute(attribute) = &mut self.kind {
            attribute.default = Some((default, release));
        }
        self
    }

    pub(super) const fn alias(mut self, name: &'static str) -> Self {
        if let Kind::Attribute(attribute) = &mut self.kind {
            attribute.alias = Some(name);
        }
        self
    }

    pub(super) const fn converted(mut self, conversion: Conversion) -> Self {
        if let Kind::Attribute(attribute) = &mut self.kind {
            attribute.conversion = conversion;
        }
        self
    }
}
