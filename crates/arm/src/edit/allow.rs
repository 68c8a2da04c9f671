//! Keeps a parameter's `allowedValues` in step with a new value for it.

use vmsslint_source::{Change, New, Origin, Sources, Value};

use super::document;
use super::scopes::scopes_around;
use crate::values::field;

/// The change that lets the parameter which is read at `reading` take `value`, if it needs one.
pub fn allowing(sources: &Sources, reading: &Origin, value: &New) -> Option<Change> {
    let name = reading.via.as_ref()?.name.strip_prefix("parameters('")?.strip_suffix("')")?;
    let (template, _) =
        scopes_around(document(sources, reading.span.file)?, reading.span)?.pop()?;
    let allowed = ["parameters", name, "allowedValues"].into_iter().try_fold(template, field)?;
    let is_it = |choice: &Value| match value {
        New::String(text) => choice.as_str().is_some_and(|it| it.eq_ignore_ascii_case(text)),
        New::Number(number) => choice.as_number() == Some(*number),
        New::Bool(flag) => choice.as_bool() == Some(*flag),
        _ => true,
    };
    let is_new = !allowed.as_list()?.iter().any(is_it);
    Some(Change::Append { to: allowed.origin.clone().filter(|_| is_new)?, item: value.clone() })
}
