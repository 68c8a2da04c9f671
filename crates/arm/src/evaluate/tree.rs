//! Evaluates JSON: its strings, its keys and its `copy` loops.

use std::rc::Rc;

use vmsslint_source::{
    Budget, Cause, Data, Extent, Object, Part, Problem, ProblemKind, Shape, Unknown, Value, json,
};

use super::{Binding, Context};
use crate::expression::is_bracketed;
use crate::values::{
    Members, changed, defaulted, field, in_place_of, integer, number, span, text_field,
};

/// The most iterations that Azure allows a loop.
pub const LONGEST_LOOP: i64 = 800;

/// One entry of a `copy` list, which makes a list under its name.
pub(super) struct Loop<'v> {
    pub(super) entry: &'v Value,
    pub(super) name: &'v str,
    count: &'v Value,
    input: &'v Value,
}

impl<'v> Loop<'v> {
    pub(super) fn new(entry: &'v Value) -> Option<Self> {
        let (name, count) = (text_field(entry, "name")?, field(entry, "count")?);
        Some(Self { entry, name, count, input: entry.get_ignoring_case("input")? })
    }
}

/// The loops that a member declares, if it is a `copy` list.
pub(super) fn loops<'v>(key: &str, value: &'v Value) -> Option<Vec<Loop<'v>>> {
    let entries = value.as_list().filter(|_| key.eq_ignore_ascii_case("copy"))?;
    entries.iter().map(Loop::new).collect()
}

impl Context<'_> {
    pub(crate) fn value(self, written: &Value) -> Value {
        self.evaluated(written).unwrap_or_else(|| written.clone())
    }

    /// Gives `None` for JSON without expressions, which is then shared instead of copied.
    fn evaluated(self, written: &Value) -> Option<Value> {
        let object = match &written.data {
            Data::String(text) if is_bracketed(text) => return self.string(text, written),
            Data::Unknown(unknown) => return interpolated(written, unknown),
            Data::List(_) => None,
            Data::Object(object) => Some(object),
            _ => return None,
        };
        let size = object.map_or(written.as_list().map_or(0, <[_]>::len), |it| it.members.len());
        let level = self.run.descend().filter(|_| self.run.spend(size / 2));
        if level.is_none() {
            return Some(self.run.too_much(written));
        }
        let value = match object.filter(|object| has_computed_keys(object)) {
            Some(object) => in_place_of(written, self.object(object)),
            None => changed(written, &mut |entry| self.evaluated(entry))?,
        };
        Some(if Budget::admits(&value) { value } else { self.run.too_much(written) })
    }

    fn object(self, object: &Object) -> Value {
        let mut members = Members::new();
        let mut extent = object.extent;
        for (key, written) in &object.members {
            match loops(key, written) {
                Some(all) => {
                    members.extend(all.iter().map(|it| (self.key(it.name), self.expand(it))))
                }
                None if is_copy_list(key, written) => extent = Extent::Partial,
                None => members.push((self.key(key), self.value(written))),
            }
        }
        json::keep_last_of_each_key(&mut members);
        Value::object_of_extent(members, extent)
    }

    /// A key that is not known is spelled as symbolic text, and a secret one stays as written.
    fn key(self, key: &str) -> Rc<str> {
        let value = Some(self.value(&key.into())).filter(|value| !value.marks.sensitive);
        value.and_then(|value| value.symbolic()).map_or(key.into(), Rc::from)
    }

    pub(super) fn expand(self, repetition: &Loop<'_>) -> Value {
        let count = self.value(repetition.count);
        let item = |context: Context<'_>, index: &Value| {
            let local = (Binding::PropertyLoop, repetition.name, index);
            context.bind(local, |context| context.value(repetition.input))
        };
        let items = match self.iterations(&count) {
            Some(count) => (0..count).map(|index| item(self, &number(index))).collect(),
            None => {
                vec![
                    self.run
                        .repeated(item(self.certain_if(false), &self.any_index(&count)), &count),
                ]
            }
        };
        in_place_of(repetition.entry, Value::list(items).marked(defaulted(count.marks)))
    }

    /// How often a loop runs, if that is known and within the limits.
    pub(crate) fn iterations(self, count: &Value) -> Option<i64> {
        let iterations = integer(count)?;
        if !(0..=LONGEST_LOOP).contains(&iterations) {
            let is_sure = self.certain && !count.marks.defaulted;
            let kind = if is_sure { ProblemKind::Evaluation } else { ProblemKind::Budget };
            self.run.report(Problem::new(
                kind,
                span(count)?,
                "A `copy` count must be from 0 to 800.",
            ));
            return None;
        }
        if !self.run.spend(iterations as usize) {
            self.run.give_up(span(count));
            return None;
        }
        Some(iterations)
    }

    /// The index of a loop that is evaluated once for all its iterations.
    pub(crate) fn any_index(self, count: &Value) -> Value {
        let unknown = match count.first_unknown() {
            Some(first) => self.run.stranger(&first.needs, first.cause),
            None => self.run.stranger("copyIndex()", Cause::Input),
        };
        unknown.not_null().into()
    }
}

fn has_computed_keys(object: &Object) -> bool {
    object.members.iter().any(|(key, value)| is_bracketed(key) || is_copy_list(key, value))
}

/// Whether a member is a `copy` list, though perhaps an elided or broken one.
fn is_copy_list(key: &str, value: &Value) -> bool {
    key.eq_ignore_ascii_case("copy")
        && value
            .as_list()
            .is_some_and(|all| !value.is_known() || all.iter().all(|it| Loop::new(it).is_some()))
}

/// An expression into which another format has put unknown text may give anything.
fn interpolated(written: &Value, unknown: &Unknown) -> Option<Value> {
    let Shape::Text(parts) = &unknown.shape else { return None };
    matches!(parts.first()?, Part::Known(start) if start.starts_with('['))
        .then(|| in_place_of(written, Unknown::derived("expression", [written]).into()))
}
