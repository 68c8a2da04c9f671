//! Functions on lists and objects. Entries keep their origins, wherever they end up.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use vmsslint_source::{Data, Extent, Marks, Part, Shape, Unknown, Value};

use super::logic::{any, equal};
use crate::kinds;
use crate::values::{
    Members, counted, defaulted, grouped, in_place_of, integer, is_closed, items, number, repeated,
    select,
};

/// The functions that give one of their arguments, or a part of one.
pub(super) fn choose(name: &str, arguments: &[Value]) -> Option<Value> {
    match (name, arguments) {
        ("coalesce", _) => Some(coalesce(arguments)),
        ("tryget", [from, keys @ ..]) => Some(keys.iter().fold(from.clone(), try_get)),
        ("first" | "last", [list]) if list.as_list().is_some_and(<[_]>::is_empty) => {
            Some(Value::NULL.marked(list.marks))
        }
        ("first", [list]) => select(list, &number(0)).filter(|_| list.as_list().is_some()),
        ("last", [list]) => from_end(list, 1),
        ("indexfromend", [list, index]) => from_end(list, integer(index)?),
        ("tryindexfromend", [list, index]) if counted(list).is_some() => {
            Some(from_end(list, integer(index)?).unwrap_or(Value::NULL.marked(list.marks)))
        }
        ("array", [list]) => list.as_list().map(|_| list.clone()),
        _ => None,
    }
}

/// The functions that make a list or object of the entries in their arguments.
pub(super) fn build(name: &str, arguments: &[Value]) -> Option<Value> {
    let has_list = arguments.iter().any(|argument| argument.as_list().is_some());
    let list = match (name, arguments) {
        ("createobject", _) => return create_object(arguments),
        ("union", _) if !has_list => return merge(arguments, true),
        ("shallowmerge", [objects]) => return merge(&items(objects)?, false),
        ("intersection", [first, rest @ ..]) if !has_list => return common_members(first, rest),
        ("createarray", _) => arguments.to_vec(),
        ("array", [item]) if item.as_unknown().is_none() => vec![item.clone()],
        ("concat", _) if has_list => chain(arguments)?,
        ("flatten", [lists]) => chain(&items(lists)?)?,
        ("union", _) => distinct(chain(arguments)?)?,
        ("intersection", [first, rest @ ..]) => common_items(first, rest)?,
        ("take", [list, count]) => items(list)?.into_iter().take(at_least_zero(count)?).collect(),
        ("skip", [list, count]) => items(list)?.into_iter().skip(at_least_zero(count)?).collect(),
        ("items", [object]) => sorted_members(object)?.into_iter().map(key_and_value).collect(),
        ("objectkeys", [object]) => {
            let key = |(key, _): (Rc<str>, _)| Value::from(&*key).marked(object.marks);
            sorted_members(object)?.into_iter().map(key).collect()
        }
        _ => return None,
    };
    Some(Value::list(list))
}

/// The functions that tell something about a list or object.
pub(super) fn inspect(name: &str, arguments: &[Value]) -> Option<Value> {
    let size =
        |of: &Value| counted(of).map(<[_]>::len).or(is_closed(of).then(|| of.members().len()));
    Some(match (name, arguments) {
        ("length", [collection]) => number(size(collection)? as i64),
        ("empty", [value]) => match &value.data {
            Data::Null => true,
            Data::String(text) => text.is_empty(),
            Data::Unknown(unknown) if matches!(unknown.shape, Shape::Text(_)) => {
                value.parts()?.iter().find(|part| matches!(part, Part::Known(_))).map(|_| false)?
            }
            _ => size(value)? == 0,
        }
        .into(),
        ("contains", [object, key]) if object.as_object().is_some() => {
            let found = object.get_ignoring_case(key.as_str()?).is_some();
            (found || is_closed(object)).then_some(found)?.into()
        }
        ("contains", [list, wanted]) => {
            any(list.as_list()?.iter().map(|it| equal(it, wanted)))?.into()
        }
        ("indexof" | "lastindexof", [list, wanted]) => {
            let verdicts = counted(list)?.iter().map(|item| equal(item, wanted));
            let mut verdicts = verdicts.collect::<Option<Vec<_>>>()?.into_iter();
            let found = match name {
                "indexof" => verdicts.position(|is_it| is_it),
                _ => verdicts.rposition(|is_it| is_it),
            };
            number(found.map_or(-1, |index| index as i64))
        }
        _ => return None,
    })
}

fn coalesce(arguments: &[Value]) -> Value {
    let skipped = arguments.iter().take_while(|argument| argument.is_null()).count();
    let marks = arguments[..skipped].iter().fold(Marks::NONE, |all, it| all | defaulted(it.marks));
    let rest = &arguments[skipped..];
    let value = match rest {
        [] => Value::NULL,
        [first, others @ ..] if !first.may_be_null() || others.iter().all(Value::is_null) => {
            first.clone()
        }
        _ => {
            let nullable = rest.iter().all(Value::may_be_null);
            let unknown = Value::from(Unknown { nullable, ..Unknown::derived("coalesce", rest) });
            rest.iter().fold(unknown, |unknown, it| unknown.marked(it.all_marks()))
        }
    };
    value.marked(marks)
}

fn try_get(from: Value, key: &Value) -> Value {
    let Some(mut found) = select(&from, key) else {
        return Value::NULL.marked(defaulted(from.marks | key.marks));
    };
    if let Some(unknown) = found.as_unknown().filter(|_| from.as_unknown().is_some()) {
        found.data = Data::Unknown(Rc::new(Unknown { nullable: true, ..unknown.clone() }));
    }
    found
}

fn from_end(list: &Value, position: i64) -> Option<Value> {
    select(list, &number((counted(list)?.len() as i64).checked_sub(position)?))
}

fn at_least_zero(count: &Value) -> Option<usize> {
    usize::try_from(integer(count)?.max(0)).ok()
}

fn create_object(arguments: &[Value]) -> Option<Value> {
    let mut seen = FxHashSet::default();
    let mut members = Members::new();
    for pair in arguments.chunks(2) {
        let [key, value] = pair else { return None };
        let name: Rc<str> = key.as_str().filter(|_| !key.marks.sensitive)?.into();
        let mut value = value.clone();
        if let Some((origin, key)) = value.origin.as_mut().zip(key.origin.as_ref()) {
            origin.key = (key.syntax == kinds::EXPRESSION).then_some(key.span);
        }
        seen.insert(name.clone()).then(|| members.push((name, value)))?;
    }
    Some(Value::object(members))
}

/// The items of several lists. An unknown list gives an item that stands for any number.
fn chain(lists: &[Value]) -> Option<Vec<Value>> {
    let mut all = Vec::new();
    for list in lists {
        match list.as_list() {
            Some(items) => all.extend(items.iter().map(|item| item.clone().marked(list.marks))),
            None if list.is_known() => return None,
            None => all.push(repeated(Unknown::derived("item", [list]).into(), list)),
        }
    }
    Some(all)
}

/// Items that are not known might be repeats, so with any the result is unknown.
fn distinct(mut items: Vec<Value>) -> Option<Vec<Value>> {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(item.fingerprint()));
    (items.len() < 2 || items.iter().all(Value::is_known)).then_some(items)
}

fn common_items(first: &Value, rest: &[Value]) -> Option<Vec<Value>> {
    let mut common = distinct(items(first).filter(|_| first.is_known())?)?;
    for list in rest {
        let others = list.as_list().filter(|_| list.is_known())?;
        let others: FxHashSet<_> = others.iter().map(Value::fingerprint).collect();
        common.retain(|item| others.contains(&item.fingerprint()));
    }
    Some(common)
}

fn common_members(first: &Value, rest: &[Value]) -> Option<Value> {
    let identity = |(key, value): &(Rc<str>, Value)| (key.to_lowercase(), value.fingerprint());
    let is_known = |object: &&Value| object.is_known() && is_closed(object);
    let mut common = Some(first).filter(is_known)?.members().to_vec();
    for object in rest {
        let others: FxHashSet<_> =
            Some(object).filter(is_known)?.members().iter().map(identity).collect();
        common.retain(|member| others.contains(&identity(member)));
    }
    Some(Value::object(common).marked(first.marks))
}

/// Later members win. An object that is not all known may override any member before it.
fn merge(objects: &[Value], is_deep: bool) -> Option<Value> {
    let start = objects.iter().rposition(|object| !is_closed(object) && !object.is_null());
    let extent = if start.is_some() { Extent::Partial } else { Extent::Closed };
    let groups = grouped(objects[start.unwrap_or(0)..].iter().flat_map(marked_members));
    if start.is_some() && groups.is_empty() {
        return None;
    }
    let member = |(key, mut values): (Rc<str>, Vec<_>)| {
        // What is unknown may hold something under this key as well.
        let unseen = |at: usize| Unknown::derived("union()", [&objects[at]]).scoped(&key).into();
        values.splice(..0, start.map(unseen));
        Some((key, if is_deep { united(values)? } else { values.pop()? }))
    };
    Some(Value::object_of_extent(groups.into_iter().map(member).collect::<Option<_>>()?, extent))
}

/// The last value of a member that is not null, or the union of the objects that it ends in.
fn united(values: Vec<Value>) -> Option<Value> {
    let (mut nulls, values): (Vec<_>, Vec<_>) = values.into_iter().partition(Value::is_null);
    let Some(last) = values.last() else { return nulls.pop() };
    let may_be_object =
        |value: &&Value| value.as_object().is_some() || value.as_unknown().is_some();
    let merging = values.iter().rev().take_while(may_be_object).count();
    let value = if merging < 2 || last.as_object().is_none() {
        last.clone()
    } else {
        let unseen = || Value::object_of_extent(Vec::new(), Extent::Partial);
        in_place_of(last, merge(&values[values.len() - merging..], true).unwrap_or_else(unseen))
    };
    Some(nulls.iter().fold(value, |value, null| value.marked(defaulted(null.marks))))
}

fn marked_members(object: &Value) -> impl Iterator<Item = (Rc<str>, Value)> {
    object.members().iter().map(|(key, value)| (key.clone(), value.clone().marked(object.marks)))
}

fn sorted_members(object: &Value) -> Option<Members> {
    let mut sorted: Members = is_closed(object).then(|| marked_members(object).collect())?;
    sorted.sort_by_key(|(key, _)| key.to_ascii_uppercase());
    Some(sorted)
}

fn key_and_value((key, value): (Rc<str>, Value)) -> Value {
    Value::object(vec![("key".into(), (*key).into()), ("value".into(), value)])
}
