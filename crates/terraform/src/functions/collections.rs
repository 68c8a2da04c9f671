//! Functions that build lists and maps from others.

use rustc_hash::FxHashSet;
use vmsslint_source::{Data, Extent, Marks, Value};

use super::{ANY, Arguments, Function, Gives};
use crate::values::{self, Members, Outcome, Stop};

pub(super) fn find(name: &str) -> Option<Function> {
    let collection = |arity, run| Function::new(arity, Gives::Collection, run);
    let computed = |arity, run| Function::new(arity, Gives::Computed, run);
    Some(match name {
        "merge" => collection(0..=ANY, merge),
        "concat" => collection(1..=ANY, concat),
        "flatten" => collection(1..=1, flatten),
        "keys" => collection(1..=1, keys),
        "values" => collection(1..=1, values_of),
        "zipmap" => collection(2..=2, zipmap),
        "slice" => collection(3..=3, slice),
        "chunklist" => collection(2..=2, chunklist),
        "reverse" => collection(1..=1, |given| {
            let items = given.items(0)?.iter().rev().cloned().collect();
            Ok(values::like(&given.values[0], Value::list(items)))
        }),
        // Terraform 0.15 removed these two, which older configurations still use.
        "list" => collection(0..=ANY, |given| as_list(given.values.to_vec())),
        "map" => collection(0..=ANY, map),
        "compact" => computed(1..=1, compact),
        "distinct" => computed(1..=1, distinct),
        "sort" => computed(1..=1, sort),
        "matchkeys" => computed(3..=3, matchkeys),
        "transpose" => computed(1..=1, transpose),
        _ => return None,
    })
}

/// A list of these items, converted to one type.
pub(super) fn as_list(items: Vec<Value>) -> Outcome {
    Ok(values::unify_children(&Value::list(items))?.typed())
}

fn merge(given: &Arguments<'_>) -> Outcome {
    let mut merged = Members::default();
    let mut extent = Extent::Closed;
    let maps = || given.values.iter().filter(|map| !map.is_null());
    if maps().any(|map| !matches!(map.data, Data::Object(_) | Data::Unknown(_))) {
        return Err(Stop::Fails);
    }
    for map in maps() {
        let object = map.as_object().ok_or(Stop::Undecided)?;
        if object.extent == Extent::Partial {
            // What is left out here may replace anything before it.
            merged = Members::default();
        }
        extent = extent.max(object.extent);
        object.members.iter().for_each(|(key, value)| merged.insert(key.clone(), value.clone()));
    }
    let merged = merged.finish(extent);
    let are_maps = maps().next().is_some() && maps().all(Value::is_typed);
    Ok(if are_maps && values::is_uniform(&merged) { merged.typed() } else { merged })
}

fn concat(given: &Arguments<'_>) -> Outcome {
    let mut items = Vec::new();
    for at in 0..given.values.len() {
        items.extend_from_slice(given.sequence(at)?);
    }
    let tuple = Value::list(items);
    if !given.values.iter().all(Value::is_typed) {
        return Ok(tuple);
    }
    Ok(values::unify_children(&tuple).map_or(tuple, Value::typed))
}

fn flatten(given: &Arguments<'_>) -> Outcome {
    fn add(list: &Value, flat: &mut Vec<Value>, marks: &mut Marks) -> Outcome<()> {
        *marks |= list.marks;
        values::items(list)?.iter().try_for_each(|item| match &item.data {
            Data::List(_) => add(item, flat, marks),
            Data::Unknown(_) if !values::is_filled_string(item) => Err(Stop::Undecided),
            _ => {
                flat.push(item.clone());
                Ok(())
            }
        })
    }
    let (mut flat, mut marks) = (Vec::new(), Marks::NONE);
    add(&given.values[0], &mut flat, &mut marks)?;
    Ok(Value::list(flat).marked(marks))
}

fn keys(given: &Arguments<'_>) -> Outcome {
    let members = values::sorted_members(&given.values[0])?;
    let keys = members.into_iter().map(|(key, _)| Data::String(key.clone()).into());
    Ok(values::like(&given.values[0], Value::list(keys.collect())))
}

fn values_of(given: &Arguments<'_>) -> Outcome {
    let map = &given.values[0];
    if let Some(repeated) = values::still_unknown(map, "values") {
        return Ok(repeated);
    }
    let members = values::sorted_members(map)?;
    Ok(values::like(map, Value::list(members.into_iter().map(|(_, v)| v.clone()).collect())))
}

fn zipmap(given: &Arguments<'_>) -> Outcome {
    let (keys, items) = (given.items(0)?, given.items(1)?);
    if keys.len() != items.len() {
        return Err(Stop::Fails);
    }
    let map = object(&mut keys.iter().zip(items))?;
    Ok(values::like(&given.values[1], map))
}

fn map(given: &Arguments<'_>) -> Outcome {
    let (pairs, []) = given.values.as_chunks() else { return Err(Stop::Fails) };
    let map = object(&mut pairs.iter().map(|[key, value]| (key, value)))?;
    Ok(values::unify_children(&map)?.typed())
}

fn object(pairs: &mut dyn Iterator<Item = (&Value, &Value)>) -> Outcome {
    let (mut members, mut marks) = (Members::default(), Marks::NONE);
    for (key, value) in pairs {
        marks |= key.marks;
        members.insert(values::text(key)?, value.clone());
    }
    Ok(members.finish(Extent::Closed).marked(marks))
}

fn slice(given: &Arguments<'_>) -> Outcome {
    let items = given.sequence(0)?.get(given.size(1)?..given.size(2)?).ok_or(Stop::Fails)?;
    Ok(values::like(&given.values[0], Value::list(items.to_vec())))
}

fn chunklist(given: &Arguments<'_>) -> Outcome {
    let (list, size) = (as_list(given.items(0)?.to_vec())?, given.size(1)?);
    let chunks = values::items(&list)?.chunks(if size == 0 { usize::MAX } else { size });
    Ok(Value::list(chunks.map(|chunk| Value::list(chunk.to_vec()).typed()).collect()).typed())
}

fn compact(given: &Arguments<'_>) -> Outcome {
    let mut kept = Vec::new();
    for item in given.items(0)?.iter().filter(|item| !item.is_null()) {
        if values::is_filled_string(item) {
            kept.push(item.clone());
        } else if item.as_str() != Some("") {
            kept.push(Value { data: Data::String(values::text(item)?), ..item.clone() });
        }
    }
    Ok(Value::list(kept).typed())
}

fn distinct(given: &Arguments<'_>) -> Outcome {
    let list = as_list(given.items(0)?.to_vec())?;
    let mut seen = FxHashSet::default();
    let items = values::items(&list)?.iter().filter(|item| seen.insert(item.fingerprint()));
    let items: Vec<_> = items.cloned().collect();
    if items.len() > 1 && !list.is_known() {
        return Err(Stop::Undecided);
    }
    Ok(Value::list(items).typed())
}

fn sort(given: &Arguments<'_>) -> Outcome {
    let mut texts = given.items(0)?.iter().map(values::text).collect::<Outcome<Vec<_>>>()?;
    texts.sort();
    Ok(Value::list(texts.into_iter().map(|text| Data::String(text).into()).collect()).typed())
}

fn matchkeys(given: &Arguments<'_>) -> Outcome {
    let (items, keys, wanted) = (given.items(0)?, given.items(1)?, given.items(2)?);
    if items.len() != keys.len() {
        return Err(Stop::Fails);
    }
    let both = as_list([keys, wanted].concat())?;
    let (keys, wanted) = values::items(known(&both)?)?.split_at(keys.len());
    let wanted: FxHashSet<_> = wanted.iter().map(Value::fingerprint).collect();
    let kept = items.iter().zip(keys).filter(|(_, key)| wanted.contains(&key.fingerprint()));
    as_list(kept.map(|(item, _)| item.clone()).collect())
}

fn transpose(given: &Arguments<'_>) -> Outcome {
    let mut groups = Members::<Vec<Value>>::default();
    for (key, list) in values::sorted_members(&given.values[0])? {
        for item in values::items(list)? {
            groups.entry(values::text(item)?, Vec::new).push(Data::String(key.clone()).into());
        }
    }
    Ok(groups.map(|keys| Value::list(keys).typed()).finish(Extent::Closed).typed())
}

pub(super) fn known(value: &Value) -> Outcome<&Value> {
    if value.is_known() { Ok(value) } else { Err(Stop::Undecided) }
}
