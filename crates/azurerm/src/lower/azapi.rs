//! Puts an `azapi_resource` together as the request that its provider sends.

use std::rc::Rc;

use vmsslint_source::json::Decode;
use vmsslint_source::{Extent, Value};

use super::azurerm::first_block;

/// The resource type in lower case, and the request's body with its name and `apiVersion`.
pub fn lower_azapi(decode: Decode<'_>, resource: &Value) -> Option<(String, Value)> {
    let typed = resource.get("type")?;
    let (kind, api_version) = typed.as_str()?.split_once('@')?;
    let data = |name| {
        let written = resource.get(name).filter(|value| !value.is_null())?;
        // Before its release 2.0 the provider took a string of JSON.
        let decoded = || decode(written).ok();
        if written.as_object().is_some() { Some(written.clone()) } else { decoded() }
    };
    let body = data("body").unwrap_or_else(|| Value::object(Vec::new()));
    let body = data("sensitive_body").map_or(body.clone(), |secret| merged(&body, &secret));

    let mut members = vec![("apiVersion".into(), Value { origin: None, ..api_version.into() })];
    let beside = ["name", "location", "tags"].into_iter();
    members.extend(beside.filter_map(|key| Some((key.into(), resource.get(key)?.clone()))));
    members.extend(identity(resource).map(|identity| ("identity".into(), identity)));
    members.retain(|(key, value): &(Rc<str>, Value)| !value.is_null() && body.get(key).is_none());
    let extent = body.as_object().map_or(Extent::Partial, |object| {
        members.extend(object.members.iter().cloned());
        object.extent
    });
    let origin = body.origin.clone().or_else(|| resource.origin.clone());
    let request = Value { origin, marks: body.marks, ..Value::object_of_extent(members, extent) };
    Some((kind.to_ascii_lowercase(), request))
}

fn identity(resource: &Value) -> Option<Value> {
    let block = first_block(resource.get("identity")?);
    if block.as_unknown().is_some() {
        return Some(block.clone());
    }
    block.as_object()?;
    let renamed = [("type", "type"), ("identity_ids", "userAssignedIdentities")].into_iter();
    let members = renamed.filter_map(|(from, to)| Some((to.into(), block.get(from)?.clone())));
    Some(Value { origin: block.origin.clone(), ..Value::object(members.collect()) })
}

/// `body` with the members of `secret` laid over it. What an unknown may add is unknown.
fn merged(body: &Value, secret: &Value) -> Value {
    let Some(object) = body.as_object() else { return secret.clone() };
    let mut members = object.members.clone();
    let mut extent = object.extent;
    match secret.as_object() {
        Some(additions) => {
            for (key, addition) in &additions.members {
                match members.iter_mut().find(|(name, _)| name == key) {
                    Some((_, value)) => *value = merged(value, addition),
                    None => members.push((key.clone(), addition.clone())),
                }
            }
        }
        None if secret.as_unknown().is_some() => {
            extent = Extent::Partial;
            let objects = members.iter_mut().filter(|(_, value)| value.as_object().is_some());
            objects.for_each(|(_, value)| *value = merged(value, secret));
        }
        None => {}
    }
    Value { data: Value::object_of_extent(members, extent).data, ..body.clone() }
}
