//! Finds the object of a scale set that some members are from.

use std::cmp::Reverse;
use std::rc::Rc;

use vmsslint_source::{Cause, Extent, Origin, Syntax, Unknown, Value};

use super::output::{as_request, is_declaration, with_data};
use crate::data::arm_schema::{Kind, Member, scale_set};
use vmsslint_source::LEFT_OUT;

/// Names that all kinds of JSON have, and that so say nothing.
const COMMON: [&str; 22] = [
    "apiVersion",
    "content",
    "dependsOn",
    "enable",
    "enabled",
    "extensions",
    "id",
    "identity",
    "image",
    "location",
    "mode",
    "name",
    "order",
    "path",
    "properties",
    "rules",
    "secrets",
    "settings",
    "sku",
    "tags",
    "type",
    "version",
];

/// Members that a single virtual machine has where a scale set has others.
const OF_A_MACHINE: [(&str, &str); 3] = [
    ("osProfile", "computerName"),
    ("networkProfile", "networkInterfaces"),
    ("hardwareProfile", "vmSize"),
];

/// A body without a type as a scale set, of which the rest is unknown.
pub(super) fn placed(body: &Value) -> Option<Value> {
    let root = scale_set();
    let has = |value: &Value, key| value.get_ignoring_case(key).is_some();
    let properties = body.get_ignoring_case("properties").unwrap_or(body);
    let is_whole = has(body, "location") || is_declaration(body);
    if has(properties, "virtualMachineProfile") || has(properties, "upgradePolicy") {
        let is_request = is_whole || has(body, "properties");
        return Some(as_request(root, &if is_request { body.clone() } else { partial(body) }));
    }
    if OF_A_MACHINE
        .iter()
        .any(|(profile, key)| body.get_ignoring_case(profile).is_some_and(|it| has(it, key)))
    {
        return None;
    }
    let mut paths = if is_whole { Vec::new() } else { root.paths() };
    paths.retain(|path| {
        path.last().is_some_and(|last| last.kind == Kind::Object && last.name != "properties")
    });
    paths.push(Vec::new());
    let owner = |path: &[&'static Member]| path.last().copied().unwrap_or(root);
    let mut ranked: Vec<_> = paths.iter().map(|path| (likeness(owner(path), body), path)).collect();
    ranked.sort_by_key(|(likeness, _)| Reverse(*likeness));
    match ranked[..] {
        [(best, _), ..] if best <= 0 => None,
        // A wrong guess would bring wrong findings.
        [(best, _), (next, _), ..] if best == next => Some(around(body, Vec::new())),
        [(_, path), ..] => Some(wrapped(path, as_request(owner(path), &partial(body)))),
        [] => None,
    }
}

/// How many names and values speak for an object of this schema, less those that speak against.
fn likeness(schema: &Member, value: &Value) -> isize {
    if let Some(first) = value.as_list().and_then(<[_]>::first) {
        return if first.as_list().is_some() { 0 } else { likeness(schema, first) };
    }
    if let Some(text) = value.as_str() {
        return schema.values().any(|known| known.eq_ignore_ascii_case(text)).into();
    }
    let Some(object) = value.as_object().filter(|_| schema.kind == Kind::Object) else { return 0 };
    let of_member = |key: &str, value| {
        let flattened = || schema.member("properties")?.member(key);
        let is_telling = !COMMON.iter().any(|common| common.eq_ignore_ascii_case(key));
        match schema.member(key).or_else(flattened) {
            Some(member) => isize::from(is_telling) + likeness(member, value),
            None => -1,
        }
    };
    object.members.iter().map(|(key, value)| of_member(key, value)).sum()
}

/// People put braces around the members that they paste, so these may not be all.
fn partial(body: &Value) -> Value {
    let members = body.members().to_vec();
    with_data(body, Value::object_of_extent(members, Extent::Partial))
}

fn wrapped(path: &[&Member], body: Value) -> Value {
    path.iter().rev().fold(body, |inner, member| {
        let others = Unknown::named(LEFT_OUT, Cause::Unread);
        let value = match member.is_list {
            true => with_data(
                &around(&inner, Vec::new()),
                Value::list(vec![inner.clone(), others.into()]),
            ),
            false => inner.clone(),
        };
        around(&inner, vec![(member.name.into(), value)])
    })
}

/// An object that the text does not show. Findings about it point at `inner`, but no fix can.
fn around(inner: &Value, members: Vec<(Rc<str>, Value)>) -> Value {
    let origin = inner.origin.as_ref().map(|origin| Origin::new(origin.span, Syntax::GENERATED));
    Value { origin, ..Value::object_of_extent(members, Extent::Partial) }
}
