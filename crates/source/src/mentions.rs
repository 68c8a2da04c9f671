//! Finds where inputs are named, so that a thousand fixes do not each search every file.

use rustc_hash::FxHashMap;

use crate::looks::is_name_character;
use crate::{Sources, Span};

/// The places of a name, in any letter case, right after an opening such as `input('`.
pub fn places(sources: &Sources, opening: &'static str, name: &str) -> Vec<Span> {
    let mut index = sources.mentions.borrow_mut();
    let names = index.entry(opening).or_insert_with(|| names_after(sources, opening));
    names.get(&name.to_ascii_lowercase()).cloned().unwrap_or_default()
}

/// `wish`, with a number after it if it is taken.
pub fn unused(wish: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wish}{number}"));
    std::iter::once(wish.to_owned()).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

fn names_after(sources: &Sources, opening: &str) -> FxHashMap<String, Vec<Span>> {
    let mut names = FxHashMap::<_, Vec<_>>::default();
    for id in sources.ids() {
        let text = &sources.file(id).text;
        for start in text.match_indices(opening).map(|(at, _)| at + opening.len()) {
            let name = text[start..].split(|c| !is_name_character(c)).next().unwrap_or_default();
            let place = Span::new(id, start..start + name.len());
            names.entry(name.to_ascii_lowercase()).or_default().push(place);
        }
    }
    names
}

#[test]
fn a_name_is_taken_in_any_file_and_letter_case() {
    let mut sources = Sources::default();
    sources.add("a", "in('size') é in('sizes') out('zone')");
    let free = |sources: &_, wish| unused(wish, &|name| !places(sources, "in('", name).is_empty());
    assert_eq!((free(&sources, "size"), free(&sources, "zone")), ("size2".into(), "zone".into()));
    sources.add("b", "in('Size2')");
    assert_eq!(free(&sources, "size"), "size3");
}
