//! Terraform's `==`, which never converts: a list does not equal a tuple, nor a map an object.

use vmsslint_source::{Data, Part, Shape, Unknown, Value};

use super::{Outcome, Stop, sorted_members};

/// Whether an unknown is bound to be a string with something in it.
pub(crate) fn is_filled_string(value: &Value) -> bool {
    value.as_unknown().is_some_and(|unknown| cannot_be(unknown, &Data::String("".into())))
}

pub(crate) fn equal(a: &Value, b: &Value) -> Outcome<bool> {
    match (&a.data, &b.data) {
        (Data::Unknown(unknown), other) | (other, Data::Unknown(unknown)) => {
            if cannot_be(unknown, other) { Ok(false) } else { Err(Stop::Undecided) }
        }
        (Data::Null, Data::Null) => Ok(true),
        (Data::Bool(a), Data::Bool(b)) => Ok(a == b),
        (Data::Number(a), Data::Number(b)) => Ok(a == b),
        (Data::String(a), Data::String(b)) => Ok(a == b),
        _ if a.is_typed() != b.is_typed() => Ok(false),
        (Data::List(x), Data::List(y)) if x.is_set == y.is_set => {
            if x.is_set && !(a.is_known() && b.is_known()) {
                return Err(Stop::Undecided);
            }
            if x.items.len() != y.items.len() {
                return Ok(false);
            }
            all_equal(a, &mut x.items.iter().zip(&y.items))
        }
        (Data::Object(_), Data::Object(_)) => {
            let (x, y) = (sorted_members(a)?, sorted_members(b)?);
            if !x.iter().map(|member| &member.0).eq(y.iter().map(|member| &member.0)) {
                return Ok(false);
            }
            all_equal(a, &mut x.iter().zip(&y).map(|(x, y)| (&x.1, &y.1)))
        }
        _ => Ok(false),
    }
}

fn all_equal(of: &Value, pairs: &mut dyn Iterator<Item = (&Value, &Value)>) -> Outcome<bool> {
    // Two empty lists or maps are equal only with the same element type, which is not tracked.
    let mut result = if of.is_typed() && of.depth() == 0 { Err(Stop::Undecided) } else { Ok(true) };
    for (a, b) in pairs {
        match equal(a, b) {
            Ok(true) => {}
            Ok(false) => return Ok(false),
            undecided => result = undecided,
        }
    }
    result
}

fn cannot_be(unknown: &Unknown, other: &Data) -> bool {
    match (other, &unknown.shape) {
        (Data::Null, _) => !unknown.nullable,
        (Data::String(text), Shape::Text(parts)) => parts.iter().enumerate().any(|(at, part)| {
            let Part::Known(known) = part else { return false };
            !if at == 0 { text.starts_with(&**known) } else { text.contains(&**known) }
        }),
        (Data::String(text), Shape::Attribute(of)) => {
            text.is_empty() && of.attribute.rsplit('.').next() == Some("id")
        }
        _ => false,
    }
}
