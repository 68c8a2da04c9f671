use std::cmp::Ordering;

use vmsslint_source::{Data, Encoding, Part, Shape, Unknown, Value};

use crate::values::{boolean, counted, defaulted, is_closed};

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Value> {
    let result = match (name, arguments) {
        ("null", []) => return Some(Value::NULL),
        ("true", []) => true,
        ("false", []) => false,
        ("bool", [value]) => boolean(value).or_else(|| Some(value.as_number()? != 0.0))?,
        ("not", [value]) => !boolean(value)?,
        ("and", [_, ..]) => !any_is(false, arguments)?,
        ("or", [_, ..]) => any_is(true, arguments)?,
        ("equals", [a, b]) => equal(a, b)?,
        ("less", [a, b]) => order(a, b)?.is_lt(),
        ("lessorequals", [a, b]) => order(a, b)?.is_le(),
        ("greater", [a, b]) => order(a, b)?.is_gt(),
        ("greaterorequals", [a, b]) => order(a, b)?.is_ge(),
        _ => return None,
    };
    Some(result.into())
}

/// What is known of `if` when its condition is not.
pub(crate) fn either(condition: &Value, yes: &Value, no: &Value) -> Value {
    let marks = defaulted(condition.marks) | yes.all_marks() | no.all_marks();
    if yes.as_list().is_none() && yes.as_object().is_none() && yes.same(no) {
        return yes.clone().marked(marks);
    }
    let nullable = yes.may_be_null() || no.may_be_null();
    let result = Value::from(Unknown { nullable, ..Unknown::derived("if", [condition, yes, no]) });
    match yes.encodes.as_ref().zip(no.encodes.as_ref()) {
        Some((yes, no)) if yes.encoding == Encoding::Base64 && no.encoding == Encoding::Base64 => {
            result
                .encoding(Encoding::Base64, either(condition, &yes.value, &no.value))
                .marked(marks)
        }
        _ => result.marked(marks),
    }
}

/// Whether any is `wanted`, which one argument can decide though others are unknown.
fn any_is(wanted: bool, arguments: &[Value]) -> Option<bool> {
    any(arguments.iter().map(|argument| Some(boolean(argument)? == wanted)))
}

/// Whether any verdict is true; `None` if that hangs on one that is unknown.
pub(super) fn any(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for verdict in verdicts {
        match verdict {
            Some(true) => return verdict,
            Some(false) => {}
            None => result = None,
        }
    }
    result
}

pub(super) fn equal(a: &Value, b: &Value) -> Option<bool> {
    match (&a.data, &b.data) {
        (Data::Unknown(_), _) | (_, Data::Unknown(_)) if a.same(b) => Some(true),
        (Data::Unknown(unknown), _) => cannot_be(unknown, b).then_some(false),
        (_, Data::Unknown(unknown)) => cannot_be(unknown, a).then_some(false),
        (Data::Object(_), Data::Object(_)) if !is_closed(a) || !is_closed(b) => None,
        _ if a.same(b) => Some(true),
        _ if a.is_known() && b.is_known() => Some(false),
        (Data::List(_), Data::List(_)) => (counted(a)?.len() != counted(b)?.len()).then_some(false),
        (Data::Object(_), Data::Object(_)) => {
            (a.members().len() != b.members().len()).then_some(false)
        }
        _ => Some(false),
    }
}

fn cannot_be(unknown: &Unknown, other: &Value) -> bool {
    match (&unknown.shape, &other.data) {
        (_, Data::Null) => !unknown.nullable,
        (Shape::Text(parts), Data::String(text)) => {
            parts.iter().any(|part| matches!(part, Part::Known(known) if !text.contains(&**known)))
        }
        _ => false,
    }
}

/// Text is ordered as in a dictionary, so only plain text is compared here.
fn order(a: &Value, b: &Value) -> Option<Ordering> {
    if let Some((a, b)) = a.as_number().zip(b.as_number()) {
        return a.partial_cmp(&b);
    }
    let (a, b) = (a.as_str()?, b.as_str()?);
    let is_plain =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    (is_plain(a) && is_plain(b))
        .then(|| a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase()).then(b.cmp(a)))
}
