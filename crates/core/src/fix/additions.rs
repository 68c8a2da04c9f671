//! Gathers the values that a fix adds, so that those under one new block or object share it.

use vmsslint_source::{Change, New, Origin, Value};

use crate::field::{Dialect, Field, Step};

#[derive(Default)]
pub(super) struct Additions<'a> {
    /// By the nearest field that is written.
    anchors: Vec<(Field<'a>, Addition<'a>)>,
}

#[derive(Default)]
struct Addition<'a> {
    value: Option<New>,
    parts: Vec<(Step<'a>, Addition<'a>)>,
}

impl<'a> Additions<'a> {
    /// Adds a value at a field that is not written.
    pub(super) fn add(&mut self, field: Field<'a>, value: New) -> Option<()> {
        let anchor = field.ancestry().find(|field| field.origin().is_some())?;
        let missing = field.path().split_off(anchor.path().len());
        let start = entry(&mut self.anchors, anchor);
        missing.into_iter().fold(start, |addition, step| entry(&mut addition.parts, step)).value =
            Some(value);
        Some(())
    }

    pub(super) fn changes(self) -> Option<Vec<Change>> {
        let mut changes = Vec::new();
        for (anchor, addition) in self.anchors {
            let (value, origin) = (anchor.value()?, anchor.origin()?);
            let in_block =
                matches!(anchor.tree().dialect, Dialect::Terraform) && origin.syntax.is_block();
            if value.is_null() || value.as_str() == Some("") {
                changes.push(Change::Replace { at: origin.clone(), with: addition.into_value() });
                continue;
            }
            let literal = container(value, origin)?;
            for (step, part) in addition.parts {
                match step {
                    Step::Index(_) => changes
                        .push(Change::Append { to: literal.clone(), item: part.into_value() }),
                    Step::Key(key) => {
                        let values = if in_block {
                            part.into_block_items()
                        } else {
                            vec![part.into_value()]
                        };
                        let insert = |value| Change::Insert {
                            into: literal.clone(),
                            key: key.into(),
                            value,
                        };
                        changes.extend(values.into_iter().map(insert));
                    }
                }
            }
        }
        Some(changes)
    }
}

/// Where a list or object is spelled out, which may be in a variable or a local.
fn container<'v>(value: &Value, origin: &'v Origin) -> Option<&'v Origin> {
    (value.as_object().is_some() || value.as_list().is_some()).then(|| origin.root())
}

fn entry<K: PartialEq, V: Default>(entries: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = entries.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        entries.push((key, V::default()));
        entries.len() - 1
    });
    &mut entries[index].1
}

impl Addition<'_> {
    fn is_list(&self) -> bool {
        matches!(self.parts.first(), Some((Step::Index(_), _)))
    }

    fn into_value(self) -> New {
        match self.value {
            Some(value) => value,
            None if self.is_list() => {
                New::List(self.parts.into_iter().map(|(_, part)| part.into_value()).collect())
            }
            None => New::Object(self.members(|part| vec![part.into_value()])),
        }
    }

    /// What to write under one name in an HCL block: an attribute, or one or more blocks.
    fn into_block_items(self) -> Vec<New> {
        let is_block =
            |(_, item): &(Step<'_>, Addition<'_>)| matches!(item.value, None | Some(New::Block(_)));
        match self.value {
            Some(value) => vec![value],
            None if !self.is_list() => vec![New::Block(self.members(Self::into_block_items))],
            None if self.parts.iter().all(is_block) => {
                self.parts.into_iter().flat_map(|(_, part)| part.into_block_items()).collect()
            }
            None => vec![self.into_value()],
        }
    }

    fn members(self, values: fn(Self) -> Vec<New>) -> Vec<(String, New)> {
        let named = self.parts.into_iter().filter_map(|(step, part)| match step {
            Step::Key(key) => Some((key, part)),
            Step::Index(_) => None,
        });
        named
            .flat_map(|(key, part)| {
                values(part).into_iter().map(move |value| (key.to_owned(), value))
            })
            .collect()
    }
}
