//! `jsonencode` and `jsondecode`.

use std::fmt::Write as _;

use vmsslint_source::{Data, Encoding, Value};

use super::Arguments;
use crate::values::{self, Outcome, Stop};

pub(super) fn encode(value: &Value) -> Outcome<String> {
    if !value.is_known() {
        return Err(Stop::Undecided);
    }
    let mut text = String::new();
    write_value(value, &mut text)?;
    Ok(text)
}

fn write_value(value: &Value, text: &mut String) -> Outcome<()> {
    match &value.data {
        Data::Null => text.push_str("null"),
        Data::String(string) => write_string(string, text)?,
        Data::List(list) => {
            text.push('[');
            for (at, item) in list.items.iter().enumerate() {
                text.extend((at > 0).then_some(','));
                write_value(item, text)?;
            }
            text.push(']');
        }
        Data::Object(_) => {
            text.push('{');
            for (at, (key, member)) in values::sorted_members(value)?.into_iter().enumerate() {
                text.extend((at > 0).then_some(','));
                write_string(key, text)?;
                text.push(':');
                write_value(member, text)?;
            }
            text.push('}');
        }
        _ => text.push_str(&values::text(value)?),
    }
    Ok(())
}

/// Like Terraform, this also escapes the characters that mean something in HTML.
fn write_string(string: &str, text: &mut String) -> Outcome<()> {
    // Terraform has short escapes for backspace and form feed, which the shared printer lacks.
    if string.contains(['\u{8}', '\u{c}']) {
        return Err(Stop::Undecided);
    }
    for character in vmsslint_source::json::quoted(string).chars() {
        match character {
            '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(text, "\\u{:04x}", u32::from(character));
            }
            _ => text.push(character),
        }
    }
    Ok(())
}

pub(super) fn decode(given: &Arguments<'_>) -> Outcome {
    let text = &given.values[0];
    if let Some(encoded) = text.encodes.as_ref().filter(|e| e.encoding == Encoding::Json) {
        return Ok(untyped(&encoded.value));
    }
    if !values::is_filled_string(text) && given.text(0)?.is_empty() {
        return Err(Stop::Fails);
    }
    // Two bytes of text can make a whole value.
    given.reserve(text.weight().saturating_mul(8))?;
    crate::decode_json(given.sources, text).map_err(|_| Stop::Fails)
}

/// JSON has only tuples and objects.
fn untyped(value: &Value) -> Value {
    value.with_children(&mut untyped)
}
