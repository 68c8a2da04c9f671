//! Whether the value of one setting changes.

use rustc_hash::FxHashMap;
use vmsslint_source::{Cause, Data, Part, Shape, Unknown, Value};

use self::Likeness::{Differs, MayDiffer, Same};
use crate::field::Field;
use crate::model::{ResourceId, Stack};
use crate::property::Fact;
use crate::words::is_among;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Same,
    MayDiffer,
    Differs,
}

/// No setting lies deeper, and the stack is small.
pub(super) const DEEPEST: usize = 16;

/// The two states that values are compared in.
#[derive(Clone, Copy)]
pub(super) struct States<'a> {
    pub(super) old: &'a Stack<'a>,
    pub(super) new: &'a Stack<'a>,
}

/// Whether nothing stands in a field, not even an unknown.
pub(super) fn is_blank(field: Field<'_>) -> bool {
    field.value().is_none_or(|value| match &value.data {
        Data::Null => true,
        Data::String(text) => text.is_empty(),
        Data::List(list) => list.items.is_empty(),
        _ => false,
    })
}

pub(super) fn is_default(field: Field<'_>) -> bool {
    field.origin().is_none() && (is_blank(field) || field.text().value().is_some())
}

/// What tells an item from the others of its list.
pub(super) fn identity(item: Field<'_>) -> Option<String> {
    let has = |key: &&str| item.value().is_some_and(|it| it.get_ignoring_case(key).is_some());
    let mut members = Fact::Identifies.properties().filter(has).map(|key| item.member(key));
    let field = members.find(|field| !is_blank(*field))?;
    let field = if field.members().next().is_some() { field.get("id") } else { field };
    match field.text().value() {
        Some(text) => Some(text.trim().to_ascii_lowercase()),
        None => field.value()?.symbolic(),
    }
}

/// Asks about each unknown in a value, or in what it encodes, up to the first answer.
pub(super) fn find_unknown<'v, T>(
    value: &'v Value,
    ask: &dyn Fn(&'v Unknown) -> Option<T>,
    depth: usize,
) -> Option<T> {
    if value.is_known() || depth > DEEPEST {
        return None;
    }
    let inner = |value| find_unknown(value, ask, depth + 1);
    value.encodes.as_ref().and_then(|it| inner(&it.value)).or_else(|| match &value.data {
        Data::Unknown(unknown) => match &unknown.shape {
            Shape::Text(parts) => parts.iter().find_map(|part| match part {
                Part::Hole(hole) => ask(hole),
                Part::Known(_) => None,
            }),
            _ => ask(unknown),
        },
        _ => value.children().find_map(inner),
    })
}

/// An item of a list as text, with the ID that it is.
type Entry<'a> = (String, Option<ResourceId<'a>>);

impl<'a> States<'a> {
    /// Compares two fields that both hold something. `key` is the name of their setting.
    pub(super) fn compare(self, key: &str, from: Field<'a>, to: Field<'a>) -> Likeness {
        let (Some(old), Some(new)) = (from.value(), to.value()) else { return Differs };
        if Fact::Verbatim.is_of(key) {
            return self.values(old, new);
        }
        // A quoted number may be spelled in many ways. Two texts, such as versions, are no numbers.
        if let Some((a, b)) = from.number().zip(to.number()).value()
            && old.as_number().or(new.as_number()).is_some()
        {
            return differs_if(a != b);
        }
        if let (Some(a), Some(b)) = (from.text().value(), to.text().value()) {
            return differs_if(plain(key, a) != plain(key, b));
        }
        // A reference stays the same when what it refers to gets another name, and the reverse.
        if let (Some(a), Some(b)) = (self.old.id(from).value(), self.new.id(to).value()) {
            // A data source that is asked in another way may find another resource.
            let is_asked_anew = from.reference().is_some() && from.reference() == to.reference();
            return match (a.is(b), a.differs_from(b) || a.is_in_other_group(b)) {
                (true, _) if !is_asked_anew => Same,
                (_, true) => Differs,
                _ => self.values(old, new),
            };
        }
        match (self.entries(self.old, from), self.entries(self.new, to)) {
            (Some(mut a), Some(mut b)) => {
                if !Fact::Ordered.is_of(key) {
                    a.sort_by(|a, b| a.0.cmp(&b.0));
                    b.sort_by(|a, b| a.0.cmp(&b.0));
                }
                if a.iter().map(|it| &it.0).eq(b.iter().map(|it| &it.0)) {
                    let mut ids = a.iter().zip(&b).filter_map(|(a, b)| a.1.zip(b.1));
                    return differs_if(ids.any(|(a, b)| a.is_in_other_group(b)));
                }
                differs_if(a.len() != b.len() || (old.is_known() && new.is_known())).max(MayDiffer)
            }
            _ => self.values(old, new),
        }
    }

    /// The texts or IDs in a list, or the keys of an object, if their number is known.
    fn entries(self, stack: &'a Stack<'a>, field: Field<'a>) -> Option<Vec<Entry<'a>>> {
        let entry = |item: Field<'a>| {
            let is_link = item.value()?.as_object().is_some();
            let item = if is_link { item.get("id") } else { item };
            let id = stack.id(item).value();
            let text = || item.text().value().map(String::from).or(item.value()?.symbolic());
            Some((id.map(|id| id.path().to_owned()).or_else(text)?.to_ascii_lowercase(), id))
        };
        let key = |(key, _): (&str, _)| {
            let id = ResourceId::parse(stack.context.arena, key);
            (id.map_or(key, ResourceId::path).to_ascii_lowercase(), id)
        };
        match &field.value()?.data {
            Data::List(_) if field.count().value().is_some() => field.items().map(entry).collect(),
            Data::Object(_) => Some(field.members().map(key).collect()),
            _ => None,
        }
    }

    /// Compares data exactly, apart from the order of an object's members.
    pub(super) fn values(self, old: &Value, new: &Value) -> Likeness {
        if let (Some(a), Some(b)) = (&old.encodes, &new.encodes)
            && a.encoding == b.encoding
            && !(old.is_known() && new.is_known())
        {
            return self.values(&a.value, &b.value);
        }
        match (&old.data, &new.data) {
            (Data::String(a), Data::String(b)) => differs_if(a.trim_end() != b.trim_end()),
            _ if old.same(new) => Same,
            _ if old.is_known() && new.is_known() => Differs,
            (Data::Object(a), Data::Object(b)) if a.members.len() == b.members.len() => {
                let others: FxHashMap<_, _> = b.members.iter().map(|(key, v)| (key, v)).collect();
                let member = |(key, value): &(_, Value)| {
                    others.get(key).map_or(Differs, |other| self.values(value, other))
                };
                a.members.iter().map(member).max().unwrap_or(Same)
            }
            (Data::List(a), Data::List(b)) if a.items.len() == b.items.len() => {
                let pairs = a.items.iter().zip(&b.items);
                pairs.map(|(a, b)| self.values(a, b)).max().unwrap_or(Same)
            }
            (Data::Object(_), Data::Object(_)) => Differs,
            _ if Self::unevaluated(self.old, old)
                .is_some_and(|a| Some(a) == Self::unevaluated(self.new, new)) =>
            {
                Same
            }
            _ => MayDiffer,
        }
    }

    /// The text of an expression that could not be evaluated, which is all that identifies it.
    fn unevaluated(stack: &Stack<'_>, value: &Value) -> Option<String> {
        value.as_unknown().filter(|unknown| unknown.cause == Cause::Unevaluated)?;
        Some(stack.code_of(value)?.split_whitespace().collect())
    }
}

fn differs_if(differs: bool) -> Likeness {
    if differs { Differs } else { Same }
}

/// A text without what Azure ignores: letter case, and the spaces of `West Europe`.
fn plain(key: &str, text: &str) -> String {
    let text = text.to_ascii_lowercase();
    if is_among(key, &["location", "type"]) { text.replace(' ', "") } else { text }
}
