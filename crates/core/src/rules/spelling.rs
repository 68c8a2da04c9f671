use crate::rule::prelude::*;

impl<'a> Resource<'a> {
    /// The text of the expression that is written at a field.
    pub(super) fn spelling(self, field: Field<'_>) -> Option<&'a str> {
        Some(self.stack.context.sources.text(field.origin()?.span))
    }
}
