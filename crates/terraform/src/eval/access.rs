//! Attributes, indexes and splats.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Awaited, Data, Extent, Object, Reference, Shape, Unknown, Value};

use super::{Evaluator, Scope};
use crate::tree::{Expr, Step};
use crate::values::{self, Members, Outcome, Stop};

/// The places of the keys of large objects, so that a loop of look-ups is not quadratic. An entry
/// holds its object, which keeps the address from being used again.
#[derive(Default)]
pub(super) struct Indexes(FxHashMap<*const Object, Index>);

type Index = (Rc<Object>, FxHashMap<Rc<str>, usize>);

impl Evaluator<'_> {
    pub(super) fn traversal(&mut self, start: &Expr, steps: &[Step], scope: Scope<'_>) -> Outcome {
        let start = self.evaluate(start, scope)?;
        self.follow(start, steps, scope)
    }

    pub(super) fn follow(
        &mut self,
        mut value: Value,
        mut steps: &[Step],
        scope: Scope<'_>,
    ) -> Outcome {
        self.spend(steps.len() / 4)?;
        while let Some((step, rest)) = steps.split_first() {
            steps = rest;
            value = match step {
                Step::Splat(length) => {
                    let (each, rest) = steps.split_at(steps.len().min(*length));
                    steps = rest;
                    self.descend()?;
                    let outcome = self.splat(&value, each, scope);
                    self.depth -= 1;
                    outcome?
                }
                _ => {
                    let key = self.key(step, scope)?;
                    self.index(&value, &key)?
                }
            };
        }
        Ok(value)
    }

    /// What a step other than a splat selects.
    pub(super) fn key(&mut self, step: &Step, scope: Scope<'_>) -> Outcome {
        match step {
            Step::Attribute(name) => Ok(Data::String(name.clone()).into()),
            Step::Index(index) => self.evaluate(index, scope),
            Step::Splat(_) => Err(Stop::Fails),
        }
    }

    pub(super) fn index(&mut self, target: &Value, key: &Value) -> Outcome {
        self.defaults_read += usize::from(target.marks.defaulted);
        let found = match &target.data {
            _ if key.is_null() => Err(Stop::Fails),
            Data::Unknown(unknown) => self.index_unknown(target, unknown, key),
            Data::Object(object) => values::text(key).and_then(|key| self.member(object, &key)),
            Data::List(list) if !list.is_set => values::whole(key).and_then(|at| {
                let item = usize::try_from(at).ok().and_then(|at| list.items.get(at));
                item.cloned().ok_or(Stop::Fails)
            }),
            _ => Err(Stop::Fails),
        };
        // In an object that is known only in part, such a member may not be there at all.
        let is_partial = target.as_object().is_some_and(|it| it.extent == Extent::Partial);
        self.doubts +=
            usize::from(is_partial && found.as_ref().is_ok_and(|it| it.as_unknown().is_some()));
        match found {
            Err(Stop::Undecided) => self.derive_value("[]", &[key, target], true),
            found => Ok(found?.marked(target.marks | key.marks)),
        }
    }

    fn member(&mut self, object: &Rc<Object>, key: &str) -> Outcome {
        let members = &object.members;
        let at = if members.len() <= Members::SEARCHED {
            members.iter().position(|(name, _)| &**name == key)
        } else {
            let index = || (object.clone(), members.iter().map(|m| m.0.clone()).zip(0..).collect());
            self.indexes.0.entry(Rc::as_ptr(object)).or_insert_with(index).1.get(key).copied()
        };
        match at {
            Some(at) => Ok(members[at].1.clone()),
            None if object.extent == Extent::Closed => Err(Stop::Fails),
            None => Ok(self.unread()),
        }
    }

    fn index_unknown(&mut self, target: &Value, unknown: &Unknown, key: &Value) -> Outcome {
        match &unknown.shape {
            Shape::Attribute(reference) => return self.resource_member(unknown, reference, key),
            Shape::Text(_) => return Err(Stop::Fails),
            Shape::Repeated(item) => {
                self.doubts += 1;
                return self.one_of_many(item, key.fingerprint());
            }
            Shape::Any => self.doubts += 1,
        }
        let is_name = Unknown::named(unknown.needs.clone(), unknown.cause).symbol == unknown.symbol;
        match key.as_str() {
            Some(word) if is_name && !key.marks.sensitive && values::is_word(word) => {
                self.spend_on(unknown.needs.len())?;
                Ok(Unknown::named([&unknown.needs, word].join("."), unknown.cause).into())
            }
            _ => {
                let part = self.derive("[]", &[target, key])?;
                let awaits = item_of_list(unknown, key).unwrap_or(part.awaits);
                Ok(Unknown { awaits, ..part }.into())
            }
        }
    }

    /// One of the values that `pattern` stands for: its unknowns may differ from the others'.
    pub(super) fn one_of_many(&mut self, pattern: &Value, which: u64) -> Outcome {
        self.spend_on(pattern.weight())?;
        Ok(distinguished(pattern, which))
    }

    fn splat(&mut self, source: &Value, each: &[Step], scope: Scope<'_>) -> Outcome {
        let items = match &source.data {
            Data::Null => &[],
            Data::List(list) => &list.items[..],
            Data::Unknown(unknown) if !self.is_one_resource(unknown) => {
                let item = self.any_item(source, "*")?;
                let item = self.follow(item, each, scope)?;
                return self.repeated("*", &[source], item);
            }
            _ => std::slice::from_ref(source),
        };
        self.spend(items.len())?;
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            results.push(self.follow(item.clone(), each, scope)?);
        }
        Ok(values::like(source, Value::list(results)).marked(source.marks))
    }
}

fn distinguished(value: &Value, which: u64) -> Value {
    if value.is_known() {
        return value.clone();
    }
    let Data::Unknown(unknown) = &value.data else {
        let changed = values::map_children(value, &mut |child| Ok(distinguished(child, which)));
        return changed.unwrap_or_else(|_| value.clone());
    };
    let shape = match &unknown.shape {
        Shape::Text(_) => Shape::Any,
        shape => shape.clone(),
    };
    let unknown = Unknown::clone(unknown).shaped(shape).scoped(which);
    Value { data: Data::Unknown(unknown.into()), ..value.clone() }
}

/// Follows `tolist(resource.blocks)[1].id`, by which an item of a set is read.
fn item_of_list(from: &Unknown, key: &Value) -> Option<Awaited> {
    let of = from.reads().filter(|_| !key.marks.sensitive)?;
    let step = match (from.operation.as_deref()?, &key.data) {
        ("tolist", Data::Number(index)) => format!("[{index}]"),
        ("[]", Data::String(name)) if of.attribute.ends_with(']') => format!(".{name}"),
        _ => return None,
    };
    let attribute = [&*of.attribute, &step].concat().into();
    Some(Awaited::Attribute(Reference { attribute, ..of.clone() }))
}
