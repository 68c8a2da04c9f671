//! The settings that may have changed although both states read the same.

use vmsslint_source::{Unknown, Value};

use super::equality::find_unknown;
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
const TEXTS: [&str; 4] = ["rendered", "content", "content_base64", "response_body"];

/// The file or data source whose content a value holds, and which can change while the expression
/// that names it stays the same.
pub(super) fn unread_source(value: &Value) -> Option<&str> {
    find_unknown(value, &outside_content, 0)
}

fn outside_content(unknown: &Unknown) -> Option<&str> {
    // A file in the home folder, such as a public key, belongs to neither state.
    let is_file = unknown.file().is_some_and(|path| !path.starts_with('~'));
    let is_text = unknown.reads().is_some_and(|it| it.is_data() && TEXTS.contains(&it.top()));
    (is_file || is_text).then_some(&unknown.needs)
}
