//! Finds where inputs are named, so that a thousand fixes do not each search every file.

use std::cell::{Cell, OnceCell};

use crate::{Sources, Span};

/// How a reference to a variable, local, output or parameter starts.
const INPUTS: [&str; 5] = ["var.", "local.", "module.", "parameters(", "variables("];
/// What else is searched for: a variable's header.
const OTHERS: [&str; 1] = ["variable \""];

/// The bytes of a mention that it is sorted by, which keeps each comparison cheap.
const SORTED_BY: usize = 100;

/// Making the index costs about as much as this many searches, and most inputs need fewer.
const SEARCHES_WITHOUT_INDEX: usize = 16;

#[derive(Default)]
struct Index {
    searches: Cell<usize>,
    sorted: OnceCell<Vec<Span>>,
}

/// Each place that has `wanted`, which starts in one of the ways above, to the end of its file.
/// They come in no fixed order.
pub fn places<'s>(sources: &'s Sources, wanted: &'s str) -> impl Iterator<Item = Span> {
    let index = sources.index(Index::default).filter(|index| {
        index.searches.set(index.searches.get() + 1);
        index.searches.get() > SEARCHES_WITHOUT_INDEX
    });
    let (all, found): (&[Span], _) = match index {
        Some(index) => (index.sorted.get_or_init(|| mentions(sources)), Vec::new()),
        None => (&[], search(sources, wanted)),
    };
    let start = key(wanted);
    let first = all.partition_point(|&span| key(sources.text(span)) < start);
    let near = all[first..].iter().copied();
    near.take_while(move |&span| key(sources.text(span)).starts_with(start))
        .filter(move |&span| sources.text(span).starts_with(wanted))
        .chain(found)
}

/// `wish`, with a number if a file has the `sign` of an input of that name.
pub fn unused(sources: &Sources, wish: &str, sign: &dyn Fn(&str) -> String) -> String {
    let is_free = |name: &String| places(sources, &sign(name)).next().is_none();
    let numbered = (2..).map(|number| format!("{wish}{number}"));
    std::iter::once(wish.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
}

/// The text after each of those places.
#[cfg(test)]
fn after<'s>(sources: &'s Sources, wanted: &'s str) -> impl Iterator<Item = &'s str> {
    places(sources, wanted).map(move |span| &sources.text(span)[wanted.len()..])
}

fn search(sources: &Sources, wanted: &str) -> Vec<Span> {
    let mut found = Vec::new();
    for id in sources.ids() {
        let text = &sources.file(id).text;
        for (start, _) in text.match_indices(wanted) {
            found.push(Span::new(id, start..text.len()));
        }
    }
    found
}

/// Each runs from a mention to the end of its file.
fn mentions(sources: &Sources) -> Vec<Span> {
    let mut all = Vec::new();
    for id in sources.ids() {
        let text = sources.file(id).text.as_bytes();
        for (at, &byte) in text.iter().enumerate() {
            let end = at + 1;
            if !matches!(byte, b'.' | b'(') && (byte != b'"' || !text[..at].ends_with(b"e ")) {
                continue;
            }
            let start = |word: &&str| {
                let start = end.checked_sub(word.len())?;
                (word.as_bytes().last() == Some(&byte)).then_some(())?;
                text[start..end].eq_ignore_ascii_case(word.as_bytes()).then_some(start)
            };
            let start = INPUTS.iter().chain(&OTHERS).find_map(start);
            all.extend(start.map(|start| Span::new(id, start..text.len())));
        }
    }
    all.sort_by_key(|&span| key(sources.text(span)));
    all
}

fn key(text: &str) -> &[u8] {
    &text.as_bytes()[..text.len().min(SORTED_BY)]
}

#[test]
fn mentions_are_found_in_every_file_with_and_without_the_index() {
    let mut sources = Sources::default();
    sources.add("a", "var.b var.ab é var.a");
    sources.add("b", "variable \"a\" [Parameters('a')]");
    let found = |wanted| {
        let mut found: Vec<_> = after(&sources, wanted).collect();
        found.sort();
        found
    };
    for _ in 0..=SEARCHES_WITHOUT_INDEX {
        assert_eq!(found("var.a"), ["", "b é var.a"]);
        assert_eq!(found("Parameters('a')"), ["]"]);
        assert_eq!((found("variable \"a\"").len(), found("var.c").len()), (1, 0));
    }
}
