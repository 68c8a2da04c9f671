//! Turns what Azure and its command line print back into a request.

use std::rc::Rc;

use vmsslint_source::{Awaited, Cause, Unknown, Value};

use crate::data::arm_schema::{Kind, Member};
use crate::property::Fact;

type Members = Vec<(Rc<str>, Value)>;

/// What the command line adds beside each ID, and to each object.
const ADDED: [&str; 2] = ["resourceGroup", "additionalProperties"];
/// Its names for an extension's `properties.type`, which would clash with the resource's type.
const RESPELLED_TYPE: [&str; 2] = ["typePropertiesType", "type1"];

#[derive(Clone, Copy)]
struct Output {
    /// Whether the members of each `properties` may stand beside it instead.
    is_flattened: bool,
    withholds_secrets: bool,
}

/// A body as a request would have it. A resource of a template is one already, unless it was exported.
pub(super) fn as_request(schema: &Member, body: &Value) -> Value {
    let properties = body.get_ignoring_case("properties");
    let output = Output {
        is_flattened: properties.is_none() && !is_declaration(body),
        withholds_secrets: properties.unwrap_or(body).get("provisioningState").is_some(),
    };
    if !(output.is_flattened || output.withholds_secrets) {
        return body.clone();
    }
    output.restored(schema, body)
}

/// Whether it has members that only a resource of a template has.
pub(super) fn is_declaration(body: &Value) -> bool {
    ["apiVersion", "dependsOn", "condition"].iter().any(|key| body.get_ignoring_case(key).is_some())
}

impl Output {
    fn restored(self, schema: &Member, value: &Value) -> Value {
        if let Some(items) = value.as_list().filter(|_| schema.is_list) {
            let restored = |item: &Value| self.object(schema, item);
            return with_data(value, Value::list(items.iter().map(restored).collect()));
        }
        self.object(schema, value)
    }

    fn object(self, schema: &Member, value: &Value) -> Value {
        let Some(object) = value.as_object().filter(|_| schema.kind == Kind::Object) else {
            return value.clone();
        };
        let rebuilt = |members| with_data(value, Value::object_of_extent(members, object.extent));
        let mut members = object.members.clone();
        if self.is_flattened {
            members.retain(|(key, value)| !value.is_null() && !ADDED.contains(&&**key));
            let inner = take_properties(schema, &mut members);
            members.extend((!inner.is_empty()).then(|| ("properties".into(), rebuilt(inner))));
        }
        for (key, value) in &mut members {
            if let Some(member) = schema.member(key) {
                *value = self.restored(member, value);
            }
        }
        let withheld = self.withholds_secrets.then(|| Fact::Withheld.properties());
        for name in withheld.into_iter().flatten().filter(|it| schema.member(it).is_some()) {
            if !members
                .iter()
                .any(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_null())
            {
                let needs = format!("{name}, which Azure does not show");
                members.retain(|(key, _)| !key.eq_ignore_ascii_case(name));
                let unknown = Unknown::named(needs, Cause::Runtime);
                members
                    .push((name.into(), Unknown { awaits: Awaited::Withheld, ..unknown }.into()));
            }
        }
        rebuilt(members)
    }
}

/// Takes out the members that belong in a `properties` which is not there.
fn take_properties(schema: &Member, members: &mut Members) -> Members {
    let has_own = members.iter().any(|(key, _)| key.eq_ignore_ascii_case("properties"));
    let Some(properties) = schema.member("properties").filter(|_| !has_own) else {
        return Vec::new();
    };
    let belongs_inside = |(key, value): &mut (Rc<str>, Value)| match &**key {
        "type" => {
            properties.member(key).is_some() && !value.as_str().is_some_and(|it| it.contains('/'))
        }
        _ => schema.member(key).is_none(),
    };
    let respelled = |(key, value): (Rc<str>, Value)| match RESPELLED_TYPE.contains(&&*key) {
        true => ("type".into(), value),
        false => (key, value),
    };
    members.extract_if(.., belongs_inside).map(respelled).collect()
}

/// A value with other data, at the same place.
pub(super) fn with_data(value: &Value, other: Value) -> Value {
    Value { data: other.data, ..value.clone() }
}
