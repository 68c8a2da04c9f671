//! The few facts that only the text holds. Rules ask for them here, and never read it themselves.

use vmsslint_source::{Form, Function, New, Origin, Restated, Restatement, Span, Value};

use super::Stack;
use crate::field::Field;
use crate::fix::Fix;
use crate::logic::Truth;

impl<'a> Stack<'a> {
    pub fn form(&self, origin: &Origin) -> Form<'a> {
        let speller = self.context.frontends.speller(origin.syntax);
        speller.map_or(Form::Other, |it| it.form(self.context.sources, origin))
    }

    /// Whether the text at a place is plain data, with no expression in it.
    pub fn is_literal(&self, origin: &Origin) -> bool {
        let speller = self.context.frontends.speller(origin.syntax);
        speller.is_some_and(|it| it.is_literal(self.context.sources, origin))
    }

    /// What the text at a place calls a function. `None` if it has none, or is not to be edited.
    pub fn function(&self, at: &Origin, purpose: Function) -> Option<&'static str> {
        self.context.frontends.speller(at.syntax)?.function(purpose)
    }

    /// Another way to write the value at a place.
    pub fn restated(&self, at: &Origin, how: Restatement<'_>) -> Option<New> {
        match self.restate(at, how)? {
            Restated::Value(value) => Some(value),
            Restated::Edits(_) => None,
        }
    }

    fn restate(&self, at: &Origin, how: Restatement<'_>) -> Option<Restated> {
        self.context.frontends.speller(at.syntax)?.restate(self.context.sources, at, how)
    }

    pub fn has_comment_in(&self, span: Span) -> bool {
        let all = &self.reading.comments;
        all.get(all.partition_point(|comment| *comment < span)).is_some_and(|it| span.contains(*it))
    }

    pub fn is_in_variable_file(&self, span: Span) -> bool {
        self.context.frontends.is_variable_file(&self.context.sources.file(span.file).name)
    }

    /// Adds to a fix another way to write a field, which stands `at` a place. `None` where the text
    /// does not allow it.
    pub fn restating(
        &self,
        fix: Fix<'a>,
        (field, at): (Field<'a>, &Origin),
        how: Restatement<'_>,
    ) -> Option<Fix<'a>> {
        Some(match self.restate(at, how)? {
            Restated::Value(value) => fix.set_here(field, value),
            Restated::Edits(edits) => fix.edits(edits),
        })
    }

    /// Adds to a fix that a field reads the attribute `to` of the resource whose `from` it reads.
    pub fn reading_instead(
        &self,
        fix: Fix<'a>,
        field: Field<'a>,
        from: &str,
        to: &str,
    ) -> Option<Fix<'a>> {
        self.restating(fix, (field, field.origin()?), Restatement::Attribute { from, to })
    }

    /// The list of plain values that opens with the item at `first` and closes with that at `last`.
    pub fn list_around(&self, first: &Origin, last: &Origin) -> Option<Origin> {
        let text = &self.context.sources.file(first.span.file).text;
        let before = text.get(..first.span.start as usize)?.trim_end().strip_suffix('[')?;
        let after = text.get(last.span.end as usize..)?.trim_start().strip_prefix(']')?;
        let range = before.len()..text.len() - after.len();
        let is_one_list = first.span.file == last.span.file
            && !text.get(range.start + 1..range.end)?.contains('[');
        is_one_list.then(|| Origin { span: Span::new(first.span.file, range), ..first.clone() })
    }

    /// Whether a field's string stands in the expression that it comes from, rather than being put
    /// together or read from a file.
    pub fn is_spelled_out(&self, field: Field<'a>) -> Truth<'a> {
        let code = || field.value().and_then(|value| self.code_of(value));
        field.text().is(|text| code().is_some_and(|code| code.contains(text)))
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
