//! The few facts that only the text of an expression holds. Comments are no part of it.

use vmsslint_source::{Span, Value};

use super::{Resource, Stack};
use crate::field::Field;

impl Stack<'_> {
    /// Whether some text stands in the expression that a field's value comes from.
    pub fn is_written_in(&self, field: Field<'_>, text: &str) -> bool {
        field.value().and_then(|value| self.code_of(value)).is_some_and(|code| code.contains(text))
    }

    /// The expression that a value comes from, without its comments.
    pub fn code_of(&self, value: &Value) -> Option<String> {
        let (mut rest, all) = (value.origin.as_ref()?.root().span, &self.reading.comments);
        let mut code = String::new();
        for &comment in &all[all.partition_point(|comment| *comment < rest)..] {
            if !rest.contains(comment) {
                break;
            }
            code += self.context.sources.text(Span { end: comment.start, ..rest });
            rest.start = comment.end;
        }
        Some(code + self.context.sources.text(rest))
    }
}

impl<'a> Resource<'a> {
    /// The text of the expression that is written at a field.
    pub fn spelling(self, field: Field<'_>) -> Option<&'a str> {
        Some(self.stack.context.sources.text(field.origin()?.span))
    }
}
