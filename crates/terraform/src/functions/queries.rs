//! Functions that ask something of a collection, or choose among their arguments.

use vmsslint_source::{Data, Marks, Value};

use super::collections::as_list;
use super::{ANY, Arguments, Function, Gives, strings};
use crate::values::{self, Outcome, Stop};

pub(super) fn find(name: &str) -> Option<Function> {
    let computed = |arity, run| Function::new(arity, Gives::Computed, run);
    Some(match name {
        "length" => Function::new(1..=1, Gives::Part, length),
        "element" => Function::new(2..=2, Gives::Part, element),
        "one" => Function::new(1..=1, Gives::Part, |given| match given.items(0)? {
            [] => Ok(Value::NULL),
            [only] => Ok(only.clone()),
            _ => Err(Stop::Fails),
        }),
        "coalesce" => Function::new(1..=ANY, Gives::Choice, coalesce),
        "coalescelist" => Function::new(1..=ANY, Gives::Choice, coalescelist),
        "contains" => computed(2..=2, contains),
        "index" => computed(2..=2, index),
        "alltrue" => computed(1..=1, |given| Ok((!has_flag(given.items(0)?, false)?).into())),
        "anytrue" => computed(1..=1, |given| Ok(has_flag(given.items(0)?, true)?.into())),
        _ => return None,
    })
}

fn length(given: &Arguments<'_>) -> Outcome {
    let value = &given.values[0];
    let length = match &value.data {
        Data::String(text) => {
            given.reserve(text.len())?;
            strings::characters(text)?.count()
        }
        Data::List(_) => given.items(0)?.len(),
        _ => values::members(value)?.len(),
    };
    Ok((length as f64).into())
}

fn element(given: &Arguments<'_>) -> Outcome {
    let items = given.sequence(0)?;
    let at = given.whole(1)?.checked_rem_euclid(items.len() as i64).ok_or(Stop::Fails)?;
    Ok(items[at as usize].clone())
}

fn coalesce(given: &Arguments<'_>) -> Outcome {
    given.reserve(given.values.iter().map(Value::weight).sum())?;
    let candidates = as_list(given.values.to_vec())?;
    first_that(values::items(&candidates)?, |candidate| match &candidate.data {
        Data::Unknown(_) if !values::is_filled_string(candidate) => Err(Stop::Undecided),
        _ => Ok(!candidate.is_null() && candidate.as_str() != Some("")),
    })
}

fn coalescelist(given: &Arguments<'_>) -> Outcome {
    if given.values.iter().any(values::is_set) {
        return Err(Stop::Fails);
    }
    first_that(given.values, |list| Ok(!list.is_null() && !values::items(list)?.is_empty()))
}

/// The choice also rests on the candidates that were passed over.
fn first_that(candidates: &[Value], is_chosen: fn(&Value) -> Outcome<bool>) -> Outcome {
    let mut marks = Marks::NONE;
    for candidate in candidates {
        if is_chosen(candidate)? {
            return Ok(candidate.clone().marked(marks));
        }
        marks |= candidate.marks;
    }
    Err(Stop::Fails)
}

fn contains(given: &Arguments<'_>) -> Outcome {
    let wanted = Some(&given.values[1]).filter(|wanted| !wanted.is_null()).ok_or(Stop::Fails)?;
    let items = given.values[0].as_list().map_or_else(|| given.items(0), Ok)?;
    any(&mut items.iter().map(|item| values::equal(item, wanted))).map(Value::from)
}

fn index(given: &Arguments<'_>) -> Outcome {
    for (item, at) in given.sequence(0)?.iter().zip(0..) {
        if values::equal(item, &given.values[1])? {
            return Ok(f64::from(at).into());
        }
    }
    Err(Stop::Fails)
}

/// Null counts as false.
fn has_flag(items: &[Value], wanted: bool) -> Outcome<bool> {
    let flag = |item: &Value| if item.is_null() { Ok(false) } else { values::flag(item) };
    if items.iter().any(|item| flag(item) == Err(Stop::Fails)) {
        return Err(Stop::Fails);
    }
    any(&mut items.iter().map(|item| Ok(flag(item)? == wanted)))
}

/// One yes decides, however many answers are undecided.
fn any(answers: &mut dyn Iterator<Item = Outcome<bool>>) -> Outcome<bool> {
    let mut result = Ok(false);
    for answer in answers {
        match answer {
            Ok(true) => return answer,
            Ok(false) => {}
            Err(_) => result = answer,
        }
    }
    result
}
