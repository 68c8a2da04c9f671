//! Lays a request over the scale set that is deployed, as Azure does on an update.

use std::rc::Rc;

use vmsslint_source::{Data, Extent, Origin, Span, Syntax, Value};

use super::equality::{DEEPEST, identity};
use super::pairing::{Pair, pair_scale_sets, pair_stacks};
use crate::field::Field;
use crate::model::{Resource, Stack};
use crate::property::{Fact, facts};

/// Completes each scale set that a template or an `azapi` body updates with what it has already.
pub fn laid_over<'a>(before: &[Stack<'a>], now: Vec<Stack<'a>>) -> Vec<Stack<'a>> {
    let of_stack = |(new, old)| pair_scale_sets(old, new).into_iter().filter_map(updated).collect();
    let bodies: Vec<Vec<_>> = now.iter().zip(pair_stacks(before, &now)).map(of_stack).collect();
    now.into_iter().zip(bodies).map(|(stack, bodies)| stack.updating(bodies)).collect()
}

/// Whether Azure keeps the value of a setting that a request leaves out.
pub(super) fn is_kept<'a>(set: Resource<'a>, omitted: Field<'a>) -> bool {
    let is_own = omitted.ancestry().last() == Some(set.request());
    is_own && omitted.value().is_none_or(Value::is_null) && {
        let kept = omitted.path().into_iter().fold(set.model, Field::follow);
        kept.value().is_some() && set.inherits(kept)
    }
}

/// The place of a scale set in its reading, and its body after the update.
fn updated(pair: Pair<'_>) -> Option<(usize, Value)> {
    let Pair::Same(old, new) = pair else { return None };
    let is_other = old.get("name").text().zip(new.get("name").text()).value();
    let is_other = is_other.is_some_and(|(old, new)| !old.eq_ignore_ascii_case(new));
    new.model.value()?.as_object().filter(|body| body.extent == Extent::Closed)?;
    if is_other || old.azurerm.is_some() || new.azurerm.is_some() || new.is_planned() {
        return None;
    }
    Some((new.index, merged("", old.model, new.model, old.header, 0)?))
}

fn merged<'a>(key: &str, old: Field<'a>, new: Field<'a>, at: Span, depth: usize) -> Option<Value> {
    let sent = new.value()?;
    let data = match &sent.data {
        _ if depth > DEEPEST || Fact::Verbatim.is_of(key) || Fact::SentWhole.is_of(key) => {
            sent.data.clone()
        }
        Data::Object(object) if object.extent == Extent::Closed => {
            let mut members: Vec<(Rc<str>, Value)> = Vec::new();
            for (key, member) in new.members() {
                members.push((key.into(), merged(key, old.member(key), member, at, depth + 1)?));
            }
            for (key, member) in old.members().filter(|(key, _)| stays(key, new, depth)) {
                if let Some(value) = member.value().filter(|value| !value.is_null()) {
                    members.retain(|(own, _)| !own.eq_ignore_ascii_case(key));
                    members.push((key.into(), inherited(value, at, depth)));
                }
            }
            Value::object(members).data
        }
        Data::List(_) if merges_items(key, old) && new.count().value().is_some() => {
            let item = |item: Field<'a>| {
                let name = identity(item);
                let was = old.items().find(|was| name.is_some() && identity(*was) == name);
                was.map_or(item.value().cloned(), |was| merged("", was, item, at, depth + 1))
            };
            Value::list(new.items().map(item).collect::<Option<_>>()?).data
        }
        other => other.clone(),
    };
    Some(Value { data, ..sent.clone() })
}

/// Whether the items of a list keep what they omit. For extensions, that is on record only of the
/// secrets that a client reads back without, and so cannot send again.
fn merges_items(key: &str, old: Field<'_>) -> bool {
    let is_live = |root: Field<'_>| root.get("properties.provisioningState").value().is_some();
    key.eq_ignore_ascii_case("dataDisks")
        || (key.eq_ignore_ascii_case("extensions") && old.ancestry().last().is_some_and(is_live))
}

/// Whether a deployed member stays in an object that the request sends.
fn stays<'a>(key: &'a str, sent: Field<'a>, depth: usize) -> bool {
    let has = |key: &'a str| sent.member(key).value().is_some_and(|value| !value.is_null());
    let gives_way = |fact: &Fact| matches!(*fact, Fact::GivesWayTo(other) if has(other));
    (depth > 0 || Fact::KeptWhenOmitted.is_of(key))
        && !has(key)
        && !Fact::ReadOnly.is_of(key)
        && !facts(key).iter().any(gives_way)
}

/// A deployed value, which a finding can point at and no fix can edit.
fn inherited(value: &Value, at: Span, depth: usize) -> Value {
    let origin = value.origin.as_ref();
    let span = origin.map_or(at, |origin| origin.span);
    let inner = &mut |value: &Value| inherited(value, span, depth + 1);
    let data = if depth > DEEPEST { Data::Null } else { value.with_children(inner).data };
    let key = origin.and_then(|origin| origin.key);
    let origin = Some(Origin { key, ..Origin::new(span, Syntax::GENERATED) });
    Value { data, origin, marks: value.marks, encodes: None }
}
