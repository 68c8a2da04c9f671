//! Finds the type that several values can all be converted to, as a conditional and `tolist` do.

use std::rc::Rc;

use vmsslint_source::{Data, Value};

use super::{Outcome, Stop, flag, map_children, number, set, text};

#[derive(Clone)]
enum Type {
    /// Of null, an unknown, or the elements of an empty collection.
    Open,
    Primitive {
        string: bool,
        number: bool,
        flag: bool,
    },
    Tuple(Vec<Type>),
    List(Box<Type>),
    Set(Box<Type>),
    /// Sorted by key.
    Object(Vec<(Rc<str>, Type)>),
    Map(Box<Type>),
}

/// `value` in the type that it has in common with `other`.
pub(crate) fn unify_with(value: &Value, other: &Value) -> Outcome {
    convert(value, &merge(type_of(value)?, type_of(other)?)?)
}

/// The same collection, with its children converted to their common type.
pub(crate) fn unify_children(collection: &Value) -> Outcome {
    let common = element_type(collection)?;
    map_children(collection, &mut |child| convert(child, &common))
}

/// Whether the children of a collection are all of one type as they stand.
pub(crate) fn is_uniform(collection: &Value) -> bool {
    unify_children(collection).is_ok_and(|unified| unified.same(collection))
}

/// The default of a `lookup`, which takes the element type of a map but not of an object.
pub(crate) fn as_element_of(map: &Value, default: &Value) -> Outcome {
    let first = map.as_object().and_then(|object| object.members.first());
    let data = match first.map(|(_, first)| &first.data) {
        _ if !map.is_typed() || matches!(default.data, Data::Null | Data::Unknown(_)) => None,
        Some(Data::String(_)) => Some(Data::String(text(default)?)),
        Some(Data::Number(_)) => Some(Data::Number(number(default)?)),
        Some(Data::Bool(_)) => Some(Data::Bool(flag(default)?)),
        _ => None,
    };
    Ok(Value { data: data.unwrap_or_else(|| default.data.clone()), ..default.clone() })
}

fn type_of(value: &Value) -> Outcome<Type> {
    let primitive = |string, number, flag| Type::Primitive { string, number, flag };
    Ok(match &value.data {
        Data::Null | Data::Unknown(_) => Type::Open,
        Data::String(_) => primitive(true, false, false),
        Data::Number(_) => primitive(false, true, false),
        Data::Bool(_) => primitive(false, false, true),
        Data::List(list) if list.is_set => Type::Set(element_type(value)?.into()),
        Data::List(_) if value.is_typed() => Type::List(element_type(value)?.into()),
        Data::List(list) => Type::Tuple(list.items.iter().map(type_of).collect::<Outcome<_>>()?),
        Data::Object(_) if value.is_typed() => Type::Map(element_type(value)?.into()),
        Data::Object(object) => {
            let fields = object.members.iter().map(|(key, v)| Ok((key.clone(), type_of(v)?)));
            let mut fields: Vec<_> = fields.collect::<Outcome<_>>()?;
            fields.sort_by(|a, b| a.0.cmp(&b.0));
            Type::Object(fields)
        }
    })
}

fn element_type(collection: &Value) -> Outcome<Type> {
    collection.children().try_fold(Type::Open, |common, child| merge(common, type_of(child)?))
}

/// The types of nulls and unknowns are not tracked, so a clash is never taken as certain.
fn merge(a: Type, b: Type) -> Outcome<Type> {
    use Type::{List, Map, Object, Open, Primitive, Set, Tuple};
    Ok(match (a, b) {
        (Open, other) | (other, Open) => other,
        (Primitive { string, number, flag }, Primitive { string: s, number: n, flag: f }) => {
            Primitive { string: string || s, number: number || n, flag: flag || f }
        }
        (Tuple(a), Tuple(b)) if a.len() == b.len() => {
            Tuple(a.into_iter().zip(b).map(|(a, b)| merge(a, b)).collect::<Outcome<_>>()?)
        }
        (Object(a), Object(b)) if a.iter().map(|f| &f.0).eq(b.iter().map(|f| &f.0)) => {
            let fields = a.into_iter().zip(b).map(|((key, a), (_, b))| Ok((key, merge(a, b)?)));
            Object(fields.collect::<Outcome<_>>()?)
        }
        (a @ Set(_), b @ (Set(_) | Tuple(_))) | (b @ Tuple(_), a @ Set(_)) => Set(elements(a, b)?),
        (a @ (Tuple(_) | List(_) | Set(_)), b @ (Tuple(_) | List(_) | Set(_))) => {
            List(elements(a, b)?)
        }
        (a @ (Object(_) | Map(_)), b @ (Object(_) | Map(_))) => Map(elements(a, b)?),
        _ => return Err(Stop::Undecided),
    })
}

/// The type that all elements of two collections have in common.
fn elements(a: Type, b: Type) -> Outcome<Box<Type>> {
    let inside = |collection| match collection {
        Type::Tuple(types) => types,
        Type::Object(fields) => fields.into_iter().map(|(_, field)| field).collect(),
        Type::List(element) | Type::Set(element) | Type::Map(element) => vec![*element],
        Type::Open | Type::Primitive { .. } => Vec::new(),
    };
    inside(a).into_iter().chain(inside(b)).try_fold(Type::Open, merge).map(Box::new)
}

fn convert(value: &Value, to: &Type) -> Outcome {
    let converted = match (to, &value.data) {
        (_, Data::Null | Data::Unknown(_) | Data::String(_)) | (Type::Open, _) => {
            return Ok(value.clone());
        }
        (Type::Primitive { string: true, .. }, _) => Data::String(text(value)?).into(),
        (Type::Primitive { number: true, flag: true, .. }, _) => return Err(Stop::Undecided),
        (Type::Primitive { .. }, _) => return Ok(value.clone()),
        (Type::Tuple(types), _) => {
            let mut types = types.iter();
            map_children(value, &mut |item| convert(item, types.next().unwrap_or(&Type::Open)))?
        }
        (Type::Object(fields), Data::Object(object)) => {
            let mut types = object.members.iter().map(|(key, _)| {
                fields
                    .binary_search_by(|field| field.0.cmp(key))
                    .map_or(&Type::Open, |at| &fields[at].1)
            });
            map_children(value, &mut |member| convert(member, types.next().unwrap_or(&Type::Open)))?
        }
        (Type::List(element) | Type::Set(element), Data::List(list)) => {
            let items =
                list.items.iter().map(|item| convert(item, element)).collect::<Outcome<_>>()?;
            if matches!(to, Type::Set(_)) { set(items) } else { Value::list(items).typed() }
        }
        (Type::Map(element), _) => {
            map_children(value, &mut |member| convert(member, element))?.typed()
        }
        _ => return Err(Stop::Undecided),
    };
    Ok(Value { data: converted.data, ..value.clone() })
}
