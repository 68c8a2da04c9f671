//! ARM's view of values: keys in any letter case, and numbers and booleans that may be quoted.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{
    Awaited, Cause, Data, Extent, Joiner, Marks, Presence, Shape, Span, Unknown, Value,
};

pub type Members = Vec<(Rc<str>, Value)>;

/// The member with this key, unless it is null, which ARM takes for absent.
pub fn field<'v>(object: &'v Value, key: &str) -> Option<&'v Value> {
    object.get_ignoring_case(key).filter(|value| !value.is_null())
}

pub fn text_field<'v>(object: &'v Value, key: &str) -> Option<&'v str> {
    field(object, key)?.as_str()
}

pub fn lower_case(name: &str) -> Cow<'_, str> {
    let is_lower = name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_lower { name.into() } else { name.to_lowercase().into() }
}

/// The members of the object under a key, such as the `parameters` of a template.
pub fn section<'v>(object: &'v Value, key: &str) -> &'v [(Rc<str>, Value)] {
    field(object, key).map_or(&[], Value::members)
}

pub fn is_closed(value: &Value) -> bool {
    value.as_object().is_some_and(|object| object.extent == Extent::Closed)
}

pub fn span(value: &Value) -> Option<Span> {
    value.origin.as_ref().map(|origin| origin.span)
}

/// Whether a value is written around a place.
pub fn covers(value: &Value, place: Option<Span>) -> bool {
    span(value).zip(place).is_some_and(|(span, place)| span.contains(place))
}

pub fn integer(value: &Value) -> Option<i64> {
    match &value.data {
        // Past this, a float no longer holds every integer.
        Data::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
            Some(*number as i64)
        }
        Data::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

pub fn number(integer: i64) -> Value {
    (integer as f64).into()
}

pub fn boolean(value: &Value) -> Option<bool> {
    match &value.data {
        Data::Bool(flag) => Some(*flag),
        Data::String(text) => text.trim().to_ascii_lowercase().parse().ok(),
        _ => None,
    }
}

/// What the condition of a resource says of it.
pub fn presence_if(condition: &Value) -> Presence {
    boolean(condition)
        .map_or(Presence::Maybe, |holds| if holds { Presence::On } else { Presence::Off })
}

/// Adds a value as it reads inside a string. Gives `None` for a list or an object.
pub fn append<'j>(text: &'j mut Joiner, value: &Value) -> Option<&'j mut Joiner> {
    match &value.data {
        Data::Null => Some(text),
        Data::Bool(flag) => Some(text.text(if *flag { "True" } else { "False" })),
        Data::Number(number) => Some(text.text(&number.to_string())),
        _ => text.value(value),
    }
}

/// Joins values as text, keeping what is known of them.
pub fn concatenated(values: &[Value]) -> Option<Value> {
    let mut text = Joiner::default();
    values.iter().try_fold(&mut text, append)?;
    Some(text.finish())
}

/// The items of a list whose length is known.
pub fn counted(list: &Value) -> Option<&[Value]> {
    let stands_for_many = |item: &Value| {
        item.as_unknown().is_some_and(|unknown| {
            unknown.cause == Cause::Unread || matches!(unknown.shape, Shape::Repeated(_))
        })
    };
    list.as_list().filter(|items| list.is_known() || !items.iter().any(stands_for_many))
}

/// The same, each with the marks that it has from the list.
pub fn items(list: &Value) -> Option<Vec<Value>> {
    Some(counted(list)?.iter().map(|item| item.clone().marked(list.marks)).collect())
}

/// A list item that stands for any number like `item`, because `count` is unknown.
pub(crate) fn repeated(item: Value, count: &Value) -> Value {
    let unknown = Unknown::derived("copy", [count, &item]);
    Value::from(unknown.shaped(Shape::Repeated(item))).marked(count.marks)
}

/// The member or item that a key or index selects; `None` if there is certainly none.
pub fn select(from: &Value, key: &Value) -> Option<Value> {
    let found = match (&from.data, &key.data) {
        (Data::Object(object), Data::String(name)) => match from.get_ignoring_case(name) {
            None if object.extent == Extent::Closed => return None,
            found => found,
        },
        (Data::List(_), Data::Number(_) | Data::String(_)) => match counted(from) {
            Some(items) => Some(items.get(usize::try_from(integer(key)?).ok()?)?),
            None => None,
        },
        (Data::Unknown(_), _) | (_, Data::Unknown(_)) => None,
        _ => return None,
    };
    Some(match found {
        Some(found) => found.clone().marked(from.marks | defaulted(key.marks)),
        None => unknown_member(from, key),
    })
}

fn unknown_member(from: &Value, key: &Value) -> Value {
    let unknown = Unknown::derived("a property that the text does not show", [key, from]);
    let nullable = unknown.cause != Cause::Runtime;
    let awaits = reported_path(from, key).map_or(unknown.awaits, |it| Awaited::Reported(it.into()));
    let member = Unknown { nullable, operation: Some("[]".into()), awaits, ..unknown };
    Value::from(member).marked(from.all_marks() | key.marks)
}

/// The path to a member of what Azure reports, if it is known and of a usual length.
fn reported_path(from: &Value, key: &Value) -> Option<String> {
    let above = from.as_unknown().filter(|it| it.cause == Cause::Runtime)?.path().unwrap_or("");
    let step = match &key.data {
        Data::String(name) => format!(".{name}"),
        Data::Number(index) => format!("[{index}]"),
        _ => return None,
    };
    (above.len() + step.len() < 200 && !key.marks.sensitive).then(|| above.to_owned() + &step)
}

/// The values of each key in any letter case, in the order in which the keys first come.
pub(crate) fn grouped(all: impl Iterator<Item = (Rc<str>, Value)>) -> Vec<(Rc<str>, Vec<Value>)> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::new());
    for (key, value) in all {
        let place = *places.entry(key.to_lowercase()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(value);
    }
    groups
}

/// Only the mark that a choice passes on: what a secret merely chooses is no secret.
pub fn defaulted(marks: Marks) -> Marks {
    Marks { sensitive: false, ..marks }
}

/// A list or object in which `change` has replaced some values; `None` if it replaced none.
pub fn changed(value: &Value, change: &mut dyn FnMut(&Value) -> Option<Value>) -> Option<Value> {
    let rebuilt = match &value.data {
        Data::Object(object) => {
            let mut members = None;
            for (index, (_, member)) in object.members.iter().enumerate() {
                if let Some(new) = change(member) {
                    members.get_or_insert_with(|| object.members.clone())[index].1 = new;
                }
            }
            Value::object_of_extent(members?, object.extent)
        }
        Data::List(list) => {
            let mut items = None;
            for (index, item) in list.items.iter().enumerate() {
                if let Some(new) = change(item) {
                    items.get_or_insert_with(|| list.items.clone())[index] = new;
                }
            }
            Value::list(items?)
        }
        _ => return None,
    };
    Some(in_place_of(value, rebuilt))
}

/// A value with the origin of another, and its marks too.
pub fn in_place_of(old: &Value, new: Value) -> Value {
    Value { origin: old.origin.clone(), ..new.marked(old.marks) }
}
