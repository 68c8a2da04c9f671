//! Lists, sets and maps as Terraform walks them.

use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use vmsslint_source::{Data, Extent, Shape, Value};

use super::primitive::mismatch;
use super::{Outcome, Stop};

/// The items of a list, tuple or set. Unknowns leave the order and size of a set undecided.
pub(crate) fn items(value: &Value) -> Outcome<&[Value]> {
    match value.as_list() {
        Some([_, _, ..]) if is_set(value) && !value.is_known() => Err(Stop::Undecided),
        items => items.ok_or_else(|| mismatch(value)),
    }
}

pub(crate) fn is_set(value: &Value) -> bool {
    matches!(&value.data, Data::List(list) if list.is_set)
}

/// For an unknown collection of items that are alike: another one with the same items.
pub(crate) fn still_unknown(value: &Value, operation: &str) -> Option<Value> {
    let unknown =
        value.as_unknown().filter(|unknown| matches!(unknown.shape, Shape::Repeated(_)))?;
    Some(Value::from(unknown.clone().scoped(operation)).marked(value.marks))
}

/// The members of an object of which the text shows all.
pub(crate) fn members(value: &Value) -> Outcome<&[(Rc<str>, Value)]> {
    match value.as_object() {
        Some(object) if object.extent == Extent::Closed => Ok(&object.members),
        Some(_) => Err(Stop::Undecided),
        None => Err(mismatch(value)),
    }
}

pub(crate) fn sorted_members(value: &Value) -> Outcome<Vec<&(Rc<str>, Value)>> {
    let mut members: Vec<_> = members(value)?.iter().collect();
    members.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(members)
}

/// The keys and values that a loop goes through, with the collection's marks.
pub(crate) fn entries(collection: &Value) -> Outcome<Vec<(Value, Value)>> {
    let entry = |key: Value, value: &Value| {
        (key.marked(collection.marks), value.clone().marked(collection.marks))
    };
    Ok(match &collection.data {
        Data::List(list) if list.is_set => list.items.iter().map(|v| entry(v.clone(), v)).collect(),
        Data::List(list) => {
            list.items.iter().zip(0..).map(|(v, at)| entry(f64::from(at).into(), v)).collect()
        }
        _ => (sorted_members(collection)?.into_iter())
            .map(|(key, value)| entry(Data::String(key.clone()).into(), value))
            .collect(),
    })
}

/// A set of these items, in Terraform's order, with unknowns last.
pub(crate) fn set(mut items: Vec<Value>) -> Value {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(item.fingerprint()));
    items.sort_by(order);
    Value::set(items)
}

fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value.data {
        Data::Bool(_) => 0,
        Data::Number(_) => 1,
        Data::String(_) => 2,
        Data::List(_) => 3,
        Data::Object(_) => 4,
        Data::Unknown(_) => 5,
        Data::Null => 6,
    };
    match (&a.data, &b.data) {
        (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
        (Data::Number(a), Data::Number(b)) => a.total_cmp(b),
        (Data::String(a), Data::String(b)) => a.cmp(b),
        (Data::List(_), Data::List(_)) | (Data::Object(_), Data::Object(_)) => {
            let [mut first, mut second] = [String::new(), String::new()];
            spell(a, &mut first);
            spell(b, &mut second);
            first.cmp(&second)
        }
        _ => rank(a).cmp(&rank(b)),
    }
}

/// Terraform orders collections in a set by a text like this one.
fn spell(value: &Value, text: &mut String) {
    let children: Vec<&Value> = match &value.data {
        Data::List(list) => list.items.iter().collect(),
        Data::Object(_) => {
            sorted_members(value).unwrap_or_default().into_iter().map(|(_, v)| v).collect()
        }
        Data::String(string) => return text.extend(["\"", string, "\""]),
        Data::Number(number) => return text.push_str(&number.to_string()),
        Data::Bool(flag) => return text.push(if *flag { 'T' } else { 'F' }),
        Data::Null => return text.push('~'),
        Data::Unknown(_) => return text.push('?'),
    };
    text.push('[');
    for child in children {
        spell(child, text);
        text.push(';');
    }
    text.push(']');
}

/// `result` as a list or map if `source` is one, and as a tuple or object otherwise.
pub(crate) fn like(source: &Value, result: Value) -> Value {
    if source.is_typed() { result.typed() } else { result }
}

/// The same collection at the same place, with each child changed. Any other value is kept.
pub(crate) fn map_children(value: &Value, change: &mut dyn FnMut(&Value) -> Outcome) -> Outcome {
    let changed = match &value.data {
        Data::List(list) => {
            let items = list.items.iter().map(change).collect::<Outcome<_>>()?;
            if list.is_set { set(items) } else { Value::list(items) }
        }
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, v)| Ok((key.clone(), change(v)?)));
            Value::object_of_extent(members.collect::<Outcome<_>>()?, object.extent)
        }
        _ => return Ok(value.clone()),
    };
    Ok(Value { data: like(value, changed).data, ..value.clone() })
}
