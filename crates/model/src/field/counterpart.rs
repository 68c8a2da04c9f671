//! Reads the mapping tables backwards: from a field of the model to the Terraform attribute.

use vmsslint_source::New;

use super::{Field, Step};
use crate::lower::{Conversion, Kind, Row};
use crate::provider::{Version, schema};

/// How a lowered model relates to the body that it was lowered from.
#[derive(Clone, Copy)]
pub struct Mapping<'a> {
    pub rows: &'static [Row],
    pub body: Field<'a>,
    /// The Terraform resource type and the release, which choose among an attribute's names.
    pub kind: &'a str,
    pub release: Version,
}

/// The Terraform attribute or block that a field of the model comes from, or would.
pub struct Counterpart<'a> {
    pub field: Field<'a>,
    row: &'static Row,
    /// Whether the model's field holds this one along with others.
    is_within: bool,
    /// The path inside the attribute's value, such as a key of the JSON in `settings`.
    pub inner: Vec<Step<'a>>,
}

impl<'a> Mapping<'a> {
    /// The counterpart that is written, or else the one that this release would take.
    pub fn counterpart(&self, model: Field<'a>) -> Option<Counterpart<'a>> {
        let all = self.counterparts(model);
        // An object that gathers many attributes, such as `osProfile`, is none of them.
        if all.iter().filter(|found| found.is_within).count() > 2 {
            return None;
        }
        all.into_iter().min_by_key(|found| {
            let accepted = || schema::accepts(self.kind, &found.field.keys(), self.release);
            let written = found.field.value().is_some() && !found.field.is_set().is_no();
            (!written, found.is_within, !written && !accepted())
        })
    }

    /// Everything in the Terraform body that goes into a field of the model.
    pub fn counterparts(&self, model: Field<'a>) -> Vec<Counterpart<'a>> {
        let mut found = Vec::new();
        search(self.rows, &model.path(), self.body, &mut found);
        found
    }
}

fn search<'a>(
    rows: &'static [Row],
    path: &[Step<'a>],
    body: Field<'a>,
    found: &mut Vec<Counterpart<'a>>,
) {
    for row in rows {
        let Some((rest, is_within)) = strip(path, row.arm) else { continue };
        let mut add = |field, inner: &[Step<'a>]| {
            found.push(Counterpart { field, row, is_within, inner: inner.to_vec() });
        };
        let field = || body.member(row.terraform);
        match (&row.kind, rest) {
            (Kind::Attribute(attribute), _) => {
                add(field(), rest);
                if let Some(alias) = attribute.alias {
                    add(body.member(alias), rest);
                }
            }
            (Kind::Computed(_), _) => add(field(), rest),
            (Kind::Constant(_), _) => {}
            (Kind::Within(rows), _) => {
                let before = found.len();
                search(rows, rest, body, found);
                found[before..].iter_mut().for_each(|inner| inner.is_within |= is_within);
            }
            (Kind::Block(_) | Kind::Blocks(_), []) => add(field(), rest),
            (Kind::Block(rows), _) => search(rows, rest, field(), found),
            (Kind::Blocks(rows), [Step::Index(index), rest @ ..]) => {
                let lone = field().value().is_some_and(|value| value.as_object().is_some());
                let block = if lone && *index == 0 { field() } else { field().item(*index) };
                if rest.is_empty() { add(block, rest) } else { search(rows, rest, block, found) }
            }
            (Kind::Blocks(_), _) => {}
        }
    }
}

/// What is left of a path after a row's keys, and whether the path ended before they did.
fn strip<'p, 'a>(path: &'p [Step<'a>], arm: &str) -> Option<(&'p [Step<'a>], bool)> {
    // The first letter rules out most rows.
    if let ([Step::Key(step), ..], Some(first)) = (path, arm.bytes().next())
        && !step.bytes().next().is_some_and(|own| own.eq_ignore_ascii_case(&first))
    {
        return None;
    }
    let mut rest = path;
    for key in arm.as_bytes().split(|&byte| byte == b'.').filter(|key| !key.is_empty()) {
        match rest {
            [] => return Some((rest, true)),
            [Step::Key(step), tail @ ..] if step.as_bytes().eq_ignore_ascii_case(key) => {
                rest = tail
            }
            _ => return None,
        }
    }
    Some((rest, false))
}

impl<'a> Counterpart<'a> {
    /// The keys that name it, those inside a string of JSON included.
    pub fn keys(&self) -> Vec<&'a str> {
        let mut keys = self.field.keys();
        if self.is_json() {
            keys.extend(self.inner.iter().filter_map(|step| match step {
                Step::Key(key) => Some(*key),
                Step::Index(_) => None,
            }));
        }
        keys
    }

    /// Whether it is an attribute that holds a string of JSON.
    pub fn is_json(&self) -> bool {
        matches!(self.conversion(), Some(Conversion::Json))
    }

    /// Whether it is an attribute that takes the model's value as a whole.
    pub fn is_attribute(&self) -> bool {
        !self.is_within && self.conversion().is_some()
    }

    /// The place and the value to write, so that the model gets `value`.
    pub fn raise(&self, value: New) -> Option<(Field<'a>, New)> {
        let only_member = |item: New| match item {
            New::Object(mut members) if members.len() == 1 => Some(members.remove(0).1),
            _ => None,
        };
        let raised = match (self.conversion()?, &self.inner[..], value) {
            (Conversion::None | Conversion::When(_), inner, value) => {
                return Some((inner.iter().fold(self.field, |at, step| at.follow(*step)), value));
            }
            (Conversion::Objects(_), [Step::Index(index), rest @ ..], value) => {
                let value = if rest.is_empty() { only_member(value)? } else { value };
                return Some((self.field.item(*index), value));
            }
            (Conversion::Objects(_), [], New::List(items)) => {
                New::List(items.into_iter().map(only_member).collect::<Option<_>>()?)
            }
            (Conversion::Json, inner, value) => {
                let nested = inner.iter().rev().fold(value, |value, step| match step {
                    Step::Key(key) => New::object([(*key, value)]),
                    Step::Index(_) => New::List(vec![value]),
                });
                New::Call("jsonencode", vec![nested])
            }
            (Conversion::Negated, [], New::Bool(flag)) => New::Bool(!flag),
            (Conversion::Words(yes, _), [], New::String(word)) => New::Bool(word == yes),
            (Conversion::Listed, [Step::Index(0)], value) => value,
            _ => return None,
        };
        Some((self.field, raised))
    }

    fn conversion(&self) -> Option<Conversion> {
        if let Kind::Attribute(attribute) = &self.row.kind {
            Some(attribute.conversion)
        } else {
            None
        }
    }
}
