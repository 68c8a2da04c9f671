//! Moves a change from text that many read to the input of the one who has the fault.

use vmsslint_source::graph::words;
use vmsslint_source::{Argument, Change, Data, New, Origin, Sources, Value};

use super::losses::is_literal;
use crate::formats::FRONTENDS;
use crate::sighting::Inquiry;

/// The inputs of the module instances around one resource, or those of a template.
#[derive(Default)]
pub(super) struct Callers<'a>(Vec<&'a Argument>);

impl<'a> Callers<'a> {
    pub(super) fn of(inquiry: Inquiry<'a>) -> Self {
        let module = inquiry.subject.and_then(|it| it.terraform).map_or("", |it| &it.module);
        let is_around = |it: &&Argument| {
            let rest = module.strip_prefix(&*it.module);
            it.module.is_empty() || rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
        };
        let all = inquiry.stack.reading.wiring().into_iter().flat_map(|it| &it.arguments);
        Self(all.filter(is_around).collect())
    }

    /// What gives the text at `at` the value `new`, and leaves that text as it is.
    pub(super) fn change(
        &self,
        sources: &Sources,
        at: &Origin,
        old: &Value,
        new: &New,
    ) -> Option<Change> {
        match (old.as_str(), new) {
            _ if self.0.is_empty() => None,
            (Some(old), New::String(new)) if !is_literal(sources, at) => {
                self.piece(sources, at, old, new)
            }
            _ => self.overriding(at, new),
        }
    }

    /// Gives a value to the input whose default is at a place.
    fn overriding(&self, default: &Origin, new: &New) -> Option<Change> {
        let argument = self
            .0
            .iter()
            .find(|it| it.vacancy.is_some() && it.value.origin.as_ref() == Some(default))?;
        let into = argument.vacancy.clone().filter(|_| new.is_literal())?;
        let value = FRONTENDS.speller(into.syntax)?.argument(&into, new.clone());
        Some(Change::Insert { into, key: argument.name.to_string(), value })
    }

    /// Changes the input that seems to make up the wrong part of a computed string. Only a trial
    /// can show that it does.
    fn piece(&self, sources: &Sources, at: &Origin, old: &str, new: &str) -> Option<Change> {
        let mut strings = Vec::new();
        self.0.iter().for_each(|it| add_strings(&it.name, &it.value, &mut strings));
        let candidate = |(name, value): (&str, &'a Value)| {
            let text = value.as_str().filter(|text| !text.is_empty())?;
            let (before, after) = old.split_once(text)?;
            let wanted = new.strip_prefix(before)?.strip_suffix(after)?;
            let source =
                Some(value.origin.as_ref()?.root()).filter(|it| is_literal(sources, it))?;
            let is_named =
                words(sources.text(at.span)).any(|(_, it)| it.eq_ignore_ascii_case(name));
            Some(((is_named, text.len()), source, wanted))
        };
        let (_, source, wanted) =
            strings.into_iter().filter_map(candidate).max_by_key(|it| it.0)?;
        Some(Change::Replace { at: source.clone(), with: wanted.into() })
    }
}

/// Adds the strings in a value, each with the nearest name.
fn add_strings<'v>(name: &'v str, value: &'v Value, found: &mut Vec<(&'v str, &'v Value)>) {
    match &value.data {
        Data::String(_) => found.push((name, value)),
        Data::List(list) => list.items.iter().for_each(|it| add_strings(name, it, found)),
        Data::Object(it) => it.members.iter().for_each(|(key, it)| add_strings(key, it, found)),
        _ => {}
    }
}
