//! `csvdecode`.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use vmsslint_source::Value;

use super::Arguments;
use crate::values::{Outcome, Stop};

pub(super) fn decode(given: &Arguments<'_>) -> Outcome {
    let text = given.text(0)?.replace("\r\n", "\n");
    given.reserve(text.len().saturating_mul(16))?;
    let mut rows = split_outside_quotes(&text, '\n')
        .filter(|line| !line.is_empty())
        .map(|line| split_outside_quotes(line, ',').map(unquoted).collect::<Outcome<Vec<_>>>());
    let header: Vec<Rc<str>> =
        rows.next().ok_or(Stop::Fails)??.into_iter().map(Into::into).collect();
    if header.iter().collect::<FxHashSet<_>>().len() != header.len() {
        return Err(Stop::Fails);
    }
    let record = |row: Outcome<Vec<String>>| match row? {
        row if row.len() != header.len() => Err(Stop::Fails),
        row => Ok(Value::object(
            header.iter().cloned().zip(row.into_iter().map(Value::from)).collect(),
        )),
    };
    Ok(Value::list(rows.map(record).collect::<Outcome<_>>()?).typed())
}

fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    })
}

fn unquoted(field: &str) -> Outcome<String> {
    match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => Ok(inside.replace("\"\"", "\"")),
        None if field.contains('"') => Err(Stop::Fails),
        None => Ok(field.to_owned()),
    }
}
