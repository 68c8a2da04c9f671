//! Carries a written value over to an argument's other name.

use vmsslint_source::{Change, Form, Origin, Restatement, Value};

use super::Kind::{Inverted, Listed, Nested, Same, Unrolled, Worded};
use super::{Rename, counterparts};
use crate::model::Stack;
use crate::provider::schema::blocks_in;
use crate::rule::prelude::*;

impl<'a> Rename<'a> {
    /// `None` when both names are written, or the value cannot be carried over.
    pub(crate) fn fix(self) -> Option<Fix<'a>> {
        let (field, to) = (self.written.field, self.to.name);
        let path = match (self.kind, self.forward) {
            (Same, _) => Some(to.to_owned()),
            (Nested(inner), true) => Some(format!("{to}[0].{inner}")),
            _ => None,
        };
        let own = (*field.keys().last()?, path.as_deref().unwrap_or(to));
        let inside = self.renamed_inside().into_iter().map(|(_, from, to)| (from, to));
        let names: Vec<_> = std::iter::once(own).chain(inside).collect();
        self.rewritten()?.redirecting((self.written.body.resource, field), &names, path.is_some())
    }

    fn rewritten(self) -> Option<Fix<'a>> {
        let (field, to) = (self.written.field, self.to.name);
        let target = Some(self.written.body.field.member(to)).filter(|to| to.value().is_none())?;
        let fix = Fix::safe(format!("Replace it with `{to}`"));
        let value = match (self.kind, self.forward) {
            (Same, _) => {
                let rename = |fix: Fix<'a>, (at, _, to): (_, _, &str)| {
                    fix.change(Change::Rename { at, to: to.into() })
                };
                return Some(self.renamed_inside().into_iter().fold(fix.rename(field, to), rename));
            }
            (Inverted, _) if self.literal().is_some() => (!field.flag().value()?).into(),
            (Inverted, _) => return self.computing(fix.rename(field, to), Restatement::Negation),
            (Worded(yes, no), true) if self.literal().is_some() => {
                if field.flag().value()? { yes } else { no }.into()
            }
            (Worded(yes, no), true) => {
                return self.computing(fix.rename(field, to), Restatement::Choice(yes, no));
            }
            (Worded(yes, no), false) => {
                let word = self.literal()?.as_str().filter(|word| [yes, no].contains(word))?;
                (word == yes).into()
            }
            (Listed, true) => New::List(vec![copy(field).filter(|_| field.is_set().holds())?]),
            (Listed, false) => copy(only(self.spelled_out()?)?)?,
            (Nested(inner), true) => {
                return Some(
                    fix.remove(field).set_here(target, New::block([(inner, copy(field)?)])),
                );
            }
            (Unrolled(inner), true) => return self.unroll(fix.remove(field), target, inner),
            (Nested(inner), false) => {
                return Some(fix.remove(field).set_here(target, only(self.gathered(inner)?)?));
            }
            (Unrolled(inner), false) => {
                return Some(fix.remove(field).set_here(target, New::List(self.gathered(inner)?)));
            }
        };
        Some(fix.rename(field, to).set_here(field, value))
    }

    /// The arguments of a block that changed with it, each with its old and its new name.
    fn renamed_inside(self) -> Vec<(Origin, &'a str, &'static str)> {
        let blocks = self.written.field.value().into_iter().flat_map(blocks_in);
        let members = blocks.filter_map(Value::as_object).flat_map(|block| &block.members);
        let mut renamed: Vec<_> = members
            .filter_map(|(name, value)| {
                let (to, ..) = counterparts(name).find(|(to, ..)| self.to.get(to).is_some())?;
                Some((value.origin.clone()?, &**name, to))
            })
            .collect();
        // The blocks that one `dynamic` generates share their text.
        renamed.sort_by_key(|(at, ..)| at.span);
        renamed.dedup_by_key(|(at, ..)| at.span);
        renamed
    }

    /// Has the new argument computed from the expression that is written.
    fn computing(self, fix: Fix<'a>, how: Restatement<'_>) -> Option<Fix<'a>> {
        let field = self.written.field;
        let at = hcl_origin(field).filter(|_| !field.is_set().is_no())?;
        self.stack().restating(fix, (field, at), how)
    }

    fn unroll(self, fix: Fix<'a>, target: Field<'a>, inner: &str) -> Option<Fix<'a>> {
        if let Some(items) = self.spelled_out() {
            return items.into_iter().try_fold(fix, |fix, item| {
                Some(fix.push(target, New::block([(inner, copy(item)?)])))
            });
        }
        // `for_each` takes no null, which the list was allowed to be.
        let fix = Fix::review(fix.title()).note("The list must not be null.");
        self.computing(fix, Restatement::Blocks { block: self.to.name, argument: inner })
    }

    /// The items of a list that is written out where it is used.
    fn spelled_out(self) -> Option<Vec<Field<'a>>> {
        let field = self.written.field;
        let is_plain = self.stack().form(field.origin()?) == Form::WrittenOut
            && field.count().value().is_some();
        is_plain.then(|| field.items().collect())
    }

    /// The one argument of each block, if they are written out and hold nothing else.
    fn gathered(self, inner: &'a str) -> Option<Vec<New>> {
        let blocks = self.written.field;
        let value = |block: Field<'a>| {
            let is_plain = self.stack().form(block.origin()?) == Form::Block;
            copy(block.member(inner)).filter(|_| is_plain && block.members().count() == 1)
        };
        blocks.count().value()?;
        blocks.items().map(value).collect()
    }

    /// The written value, if it is a flag or a word that is spelled out.
    fn literal(self) -> Option<&'a Value> {
        let field = self.written.field;
        let is_plain = self.stack().is_literal(field.origin()?) && field.text().value().is_some();
        field.value().filter(|_| is_plain)
    }

    fn stack(self) -> &'a Stack<'a> {
        self.written.body.resource.stack
    }
}

fn hcl_origin(field: Field<'_>) -> Option<&Origin> {
    field.origin().filter(|origin| origin.syntax.is_expression())
}

fn copy(field: Field<'_>) -> Option<New> {
    hcl_origin(field).cloned().map(New::Copy)
}

fn only<T>(items: Vec<T>) -> Option<T> {
    let [item] = items.try_into().ok()?;
    Some(item)
}
