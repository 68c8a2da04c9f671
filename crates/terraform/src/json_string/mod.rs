//! Reads the JSON that a string holds, such as the settings of an extension.

mod holes;
mod places;
#[cfg(test)]
mod tests;

use vmsslint_source::json::JsonError;
use vmsslint_source::{Encoding, Part, Sources, Unknown, Value};

use self::holes::Stencil;

/// The data in a string that holds JSON, with origins inside the `jsonencode` argument, heredoc or
/// quoted string that it came from. What cannot be told is unknown, and an empty string is null.
pub fn decode_json(sources: &Sources, text: &Value) -> Result<Value, JsonError> {
    if let Some(encoded) = text.encodes.as_ref().filter(|e| e.encoding == Encoding::Json) {
        return Ok(encoded.value.clone().marked(text.marks));
    }
    // Terraform writes a number or a boolean as the text that JSON has for it.
    let Some(parts) = text.parts() else { return Ok(text.clone()) };
    let unknown = || Value::from(Unknown::derived("jsondecode", [text])).marked(text.marks);
    let (mut stencil, mut holes) = (Stencil::default(), Vec::new());
    for part in parts {
        match part {
            Part::Known(known) => known.chars().for_each(|c| stencil.push(c)),
            Part::Hole(hole) => {
                stencil.push_hole();
                holes.push(hole);
            }
        }
    }
    if stencil.text.is_empty() {
        return Ok(Value::NULL.marked(text.marks));
    }
    // Without an origin there is nothing to place, and any file will do for the parser's spans.
    let Some(file) = sources.ids().next() else { return Ok(unknown()) };
    let Some(data) = stencil.parse(file)? else { return Ok(unknown()) };
    let places = text.origin.as_ref().and_then(|origin| places::of(sources, origin.root()));
    Ok(holes::fill(&data, &holes, places.as_ref()).marked(text.marks))
}
