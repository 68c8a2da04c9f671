//! Tells a reference from a secret that lacks its quotes, in a format where a name alone is one.

use rustc_hash::FxHashSet;
use vmsslint_source::notation::Notation;

use super::names::{Meaning, meaning};
use super::words::{looks_made_up, run, runs};

/// The names that a text declares.
pub(super) struct Declared<'a>(FxHashSet<&'a str>);

impl<'a> Declared<'a> {
    pub(super) fn of(text: &'a str, notation: &Notation) -> Option<Self> {
        let mut last = "";
        let is_declared =
            |word: &&'a str| notation.keywords.contains(&std::mem::replace(&mut last, word));
        let names = runs(text, is_in_name).map(|(_, word)| word).filter(is_declared);
        (!notation.keywords.is_empty()).then(|| Self(names.collect()))
    }

    pub(super) fn is_reference(&self, value: &str) -> bool {
        let value = value.trim_start_matches(['(', '!']);
        let (name, rest) = value.split_at(run(value, is_in_name));
        self.0.contains(name)
            || (!looks_made_up(name)
                && (rest.starts_with(['.', '('])
                    || (rest.is_empty() && meaning(name) != Meaning::Neutral)))
            || (name.starts_with("base64") && rest.starts_with('('))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
