//! The settings that may have changed although both states read the same.

use vmsslint_source::{Data, Part, Shape, Unknown, Value};

use super::equality::DEEPEST;
use crate::field::Field;

#[derive(Clone, Copy)]
pub struct Uncompared<'a> {
    pub field: Field<'a>,
    pub obstacle: Obstacle<'a>,
}

#[derive(Clone, Copy)]
pub enum Obstacle<'a> {
    /// Azure does not show the deployed value.
    Withheld,
    /// It comes from this file or data source, which was not read.
    Unread(&'a str),
    /// Azure shows the deployed value, and the new one depends on this unknown.
    Unknown(&'a str),
}

/// The results of data sources that render or read text, as opposed to looking a resource up.
const TEXTS: [&str; 4] = [".rendered", ".content", ".content_base64", ".response_body"];

/// The file or data source whose content a value holds, and which can change while the expression
/// that names it stays the same.
pub(super) fn unread_source(value: &Value, depth: usize) -> Option<&str> {
    let inner = |value| unread_source(value, depth + 1);
    if value.is_known() || depth > DEEPEST {
        return None;
    }
    let encoded = value.encodes.as_ref().and_then(|encoded| inner(&encoded.value));
    encoded.or_else(|| match &value.data {
        Data::List(list) => list.items.iter().find_map(inner),
        Data::Object(object) => object.members.iter().find_map(|(_, value)| inner(value)),
        Data::Unknown(unknown) => match &unknown.shape {
            Shape::Text(parts) => parts.iter().find_map(|part| match part {
                Part::Hole(hole) => outside_content(hole),
                Part::Known(_) => None,
            }),
            _ => outside_content(unknown),
        },
        _ => None,
    })
}

fn outside_content(unknown: &Unknown) -> Option<&str> {
    let needs = &*unknown.needs;
    // A file in the home folder, such as a public key, belongs to neither state.
    let is_file = unknown.file().is_some_and(|path| !path.starts_with('~'));
    let is_text = needs.split('.').any(|part| part == "data")
        && TEXTS.iter().any(|attribute| needs.ends_with(attribute));
    (is_file || is_text).then_some(needs)
}
