//! The words that mean something in any of the formats.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use vmsslint_source::notation::Term;

use crate::FRONTENDS;
use crate::words::is_among;

pub(super) fn words(term: Term) -> &'static [&'static str] {
    static WORDS: LazyLock<FxHashMap<Term, Vec<&str>>> = LazyLock::new(|| {
        let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (term, words) in FRONTENDS.0.iter().flat_map(|it| it.notation("").terms) {
            all.entry(*term).or_default().extend(words.split(' '));
        }
        all
    });
    WORDS.get(&term).map_or(&[], Vec::as_slice)
}

pub(super) fn is(word: &str, term: Term) -> bool {
    is_among(word, words(term))
}

pub(super) fn starts_with(text: &str, terms: &[Term]) -> bool {
    terms.iter().flat_map(|term| words(*term)).any(|start| text.starts_with(start))
}
