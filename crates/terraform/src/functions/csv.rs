//! `csvdecode`.

use std::rc::Rc;

use csv::{ReaderBuilder, Terminator};
use rustc_hash::FxHashSet;
use vmsslint_source::Value;

use super::Arguments;
use crate::values::{Outcome, Stop};

pub(super) fn decode(given: &Arguments<'_>) -> Outcome {
    let text = given.text(0)?;
    given.reserve(text.len().saturating_mul(16))?;
    // After a line end, a byte order mark stays in the first name, as it does in Terraform.
    let text = format!("\n{text}\n").replace("\r\n", "\n");
    if !quotes_enclose_fields(&text) {
        return Err(Stop::Fails);
    }
    let mut reader =
        ReaderBuilder::new().terminator(Terminator::Any(b'\n')).from_reader(text.as_bytes());
    let names: Vec<Rc<str>> =
        reader.headers().map_err(|_| Stop::Fails)?.iter().map(Into::into).collect();
    if names.is_empty() || names.iter().collect::<FxHashSet<_>>().len() != names.len() {
        return Err(Stop::Fails);
    }
    let rows = reader.records().map(|row| {
        let row = row.map_err(|_| Stop::Fails)?;
        Ok(Value::object(names.iter().cloned().zip(row.iter().map(Value::from)).collect()))
    });
    Ok(Value::list(rows.collect::<Outcome<_>>()?).typed())
}

/// Terraform refuses any other quote, and the `csv` crate would take it as text. The text has to
/// start and end with a line end.
fn quotes_enclose_fields(text: &str) -> bool {
    let is_between_fields =
        |part: &str| part.starts_with([',', '\n']) && part.ends_with([',', '\n']);
    let mut unquoted = text.split('"').step_by(2);
    text.matches('"').count().is_multiple_of(2)
        && unquoted.all(|part| part.is_empty() || is_between_fields(part))
}
