//! Carries a written value over to an argument's other name.

use vmsslint_source::{Change, Edit, Origin, Syntax, Value};

use super::Kind::{Inverted, Listed, Nested, Same, Unrolled, Worded};
use super::{Rename, counterparts};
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
            (Inverted, _) => self.choice(false.into(), true.into())?,
            (Worded(yes, no), true) => self.choice(yes.into(), no.into())?,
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

    /// One of two values, by the written flag.
    fn choice(self, if_true: New, if_false: New) -> Option<New> {
        let field = self.written.field;
        if self.literal().is_some() {
            return Some(if field.flag().value()? { if_true } else { if_false });
        }
        let text = self.text(hcl_origin(field).filter(|_| !field.is_set().is_no())?);
        let is_simple = text.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        let flag = if is_simple { text.to_owned() } else { format!("({text})") };
        Some(New::Expression(match (if_true, if_false) {
            (New::String(yes), New::String(no)) => format!("{flag} ? \"{yes}\" : \"{no}\""),
            _ => format!("!{flag}"),
        }))
    }

    fn unroll(self, fix: Fix<'a>, target: Field<'a>, inner: &str) -> Option<Fix<'a>> {
        if let Some(items) = self.spelled_out() {
            return items.into_iter().try_fold(fix, |fix, item| {
                Some(fix.push(target, New::block([(inner, copy(item)?)])))
            });
        }
        let (at, to) = (hcl_origin(self.written.field)?, self.to.name);
        let margin = self.margin(at);
        let lines = [
            format!("dynamic \"{to}\" {{"),
            format!("  for_each = {}", self.text(at)),
            "  content {".into(),
            format!("    {inner} = {to}.value"),
            "  }".into(),
            "}".into(),
        ];
        let edit = Edit { span: at.whole(), text: lines.join(&margin) };
        // `for_each` takes no null, which the list was allowed to be.
        Some(Fix::review(fix.title()).note("The list must not be null.").edits([edit]))
    }

    /// The items of a list that is written out where it is used.
    fn spelled_out(self) -> Option<Vec<Field<'a>>> {
        let field = self.written.field;
        let text = self.text(field.origin()?).strip_prefix('[')?.trim_start();
        let is_loop =
            text.strip_prefix("for").is_some_and(|rest| rest.starts_with(char::is_whitespace));
        let is_plain = !is_loop && field.count().value().is_some() && field.origin()?.via.is_none();
        is_plain.then(|| field.items().collect())
    }

    /// The one argument of each block, if they are written out and hold nothing else.
    fn gathered(self, inner: &'a str) -> Option<Vec<New>> {
        let blocks = self.written.field;
        let value = |block: Field<'a>| {
            let is_plain = !self.text(block.origin()?).starts_with("dynamic");
            copy(block.member(inner)).filter(|_| is_plain && block.members().count() == 1)
        };
        blocks.count().value()?;
        blocks.items().map(value).collect()
    }

    /// The written value, if it is a flag or a word that is spelled out.
    fn literal(self) -> Option<&'a Value> {
        let field = self.written.field;
        let text = self.text(field.origin()?).trim_matches('"');
        field.value().filter(|_| field.text().value() == Some(text))
    }

    fn text(self, origin: &Origin) -> &'a str {
        self.written.body.resource.stack.context.sources.text(origin.span)
    }

    /// The line end and the indentation before an attribute.
    fn margin(self, origin: &Origin) -> String {
        let whole = origin.whole();
        let file = self.written.body.resource.stack.context.sources.file(whole.file);
        let before = file.text.get(..whole.range().start).unwrap_or_default();
        let unindented = before.trim_end_matches([' ', '\t']);
        let end = if unindented.ends_with("\r\n") { "\r\n" } else { "\n" };
        format!("{end}{}", &before[unindented.len()..])
    }
}

fn hcl_origin(field: Field<'_>) -> Option<&Origin> {
    field.origin().filter(|origin| origin.syntax == Syntax::Hcl)
}

fn copy(field: Field<'_>) -> Option<New> {
    hcl_origin(field).cloned().map(New::Copy)
}

fn only<T>(items: Vec<T>) -> Option<T> {
    let [item] = items.try_into().ok()?;
    Some(item)
}
