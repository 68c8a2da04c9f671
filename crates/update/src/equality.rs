//! Whether the value of one setting changes.

use rustc_hash::FxHashMap;
use vmsslint_source::{Cause, Data, Value};

use crate::field::Field;
use crate::model::Stack;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Same,
    MayDiffer,
    Differs,
}

use crate::words::is_among;
use Likeness::{Differs, MayDiffer, Same};

/// Settings whose content is the user's own, so that letter case and all their parts count.
#[rustfmt::skip]
const VERBATIM: &[&str] = &[
    "adminPassword", "content", "customData", "forceUpdateTag", "keyData", "protectedSettings",
    "settings", "tags", "userData",
];
/// Lists whose order counts.
const ORDERED: &[&str] = &["dnsServers", "provisionAfterExtensions"];

/// The two states that values are compared in.
#[derive(Clone, Copy)]
pub(super) struct States<'a> {
    pub(super) old: &'a Stack<'a>,
    pub(super) new: &'a Stack<'a>,
}

pub(super) fn is_verbatim(key: &str) -> bool {
    is_among(key, VERBATIM)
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

impl<'a> States<'a> {
    /// Compares two fields that both hold something. `key` is the name of their setting.
    pub(super) fn compare(self, key: &str, from: Field<'a>, to: Field<'a>) -> Likeness {
        let (Some(old), Some(new)) = (from.value(), to.value()) else { return Differs };
        if is_verbatim(key) {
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
            return match (a.is(b), a.differs_from(b)) {
                (true, _) => Same,
                (_, true) => Differs,
                _ => self.values(old, new),
            };
        }
        match (self.entries(self.old, from), self.entries(self.new, to)) {
            (Some(mut a), Some(mut b)) => {
                if !is_among(key, ORDERED) {
                    a.sort();
                    b.sort();
                }
                let is_sure = a.len() != b.len() || (old.is_known() && new.is_known());
                if a == b { Same } else { differs_if(is_sure).max(MayDiffer) }
            }
            _ => self.values(old, new),
        }
    }

    /// The texts or IDs in a list, or the keys of an object, if their number is known.
    fn entries(self, stack: &'a Stack<'a>, field: Field<'a>) -> Option<Vec<String>> {
        let entry = |item: Field<'a>| {
            let is_link = item.value()?.as_object().is_some();
            let item = if is_link { item.get("id") } else { item };
            let id = stack.id(item).value().map(|id| id.path().to_owned());
            let text = || item.text().value().map(String::from).or(item.value()?.symbolic());
            id.or_else(text).map(|text| text.to_ascii_lowercase())
        };
        let key = |(key, _): (&str, _)| {
            key.to_ascii_lowercase().rsplit("/providers/").next().unwrap_or_default().to_owned()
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
