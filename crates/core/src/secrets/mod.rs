//! Finds the places that hold secrets, so that they can be left out of links, logs and tickets.
//!
//! A place is literal text without its quotes, so the file still parses with a placeholder there.
//! Where it is in doubt, a place is reported: hiding too much does less harm than leaking.
//! All that is particular to a format comes from its front end, as a [`Notation`].

mod assignments;
mod audience;
mod commands;
mod conceal;
mod copies;
mod declared;
mod joined;
mod literals;
mod names;
mod outline;
mod reader;
mod report;
mod shapes;
mod spread;
mod stray;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod words;
mod yaml;

use std::ops::Range;

use vmsslint_api::{Position, Request, Secret, build};
use vmsslint_source::looks::{extension, is_yaml_name};
use vmsslint_source::notation::Notation;
use vmsslint_source::{SourceFile, Sources, json};

use assignments::{Context, assigned};
pub use conceal::Concealer;
use copies::Copies;
use declared::Declared;
use outline::Outline;
use reader::Subject;
pub(crate) use report::Wording;

/// A secret's bytes in a file, and the name of what it is.
type Found = (Range<usize>, String);

/// One place that holds a secret.
struct Hidden {
    place: Secret,
    text: String,
    /// Whether it is in the request's `files`.
    is_current: bool,
}

/// The text of a password, key or token, and the name of what it is.
type Password = (String, String);

/// The places in a request's `files` that hold secrets, in order and without overlap.
pub fn secrets(request: &Request) -> Vec<Secret> {
    hidden_in(request).0.into_iter().filter(|it| it.is_current).map(|it| it.place).collect()
}

/// The secrets of a request: in its files, in those from before, and in its options.
fn hidden_in(request: &Request) -> (Vec<Hidden>, Vec<Password>) {
    let mut sources = Sources::default();
    for file in request.files.iter().chain(&request.before) {
        sources.add(&file.name, &file.text);
    }
    let given = request.options.variables.iter();
    let given =
        given.map(|(name, value)| format!("{}: {},\n", json::quoted(name), json::quoted(value)));
    sources.add("options.json", &given.collect::<String>());
    let files: Vec<_> = sources.ids().map(|id| sources.file(id)).collect();
    let documents: Vec<_> = sources.ids().map(|id| yaml::document(&sources, id)).collect();
    let (mut outline, mut found) = (Outline::default(), Vec::new());
    for (index, file) in files.iter().enumerate() {
        let mut own = shapes::unmistakable(&file.text);
        own.extend(commands::arguments(&file.text));
        if is_yaml_name(&file.name) || matches!(&*extension(&file.name), "sh" | "ps1" | "conf") {
            own.extend(assigned(&file.text, Context::Text));
        } else {
            for notation in crate::input::notations_in(file, request.options.mode) {
                own.extend(scan(&mut outline, index, &file.text, notation));
            }
        }
        documents[index].iter().for_each(|it| outline.add_yaml(index, it, &file.text));
        found.push(own);
    }
    let passwords = literals::add(&outline, &files, &mut found);
    let copies = Copies::of(passwords.iter().map(|(text, what)| (&**text, &**what)));
    let mut hidden = Vec::new();
    for (index, (file, mut found)) in files.iter().zip(found).enumerate() {
        found.extend(copies.find(&file.text).into_iter().map(|(at, what)| (at, what.to_owned())));
        hidden.extend(publish(file, found, index < request.files.len()));
    }
    (hidden, passwords)
}

/// Outlines a file and its comments, and returns what follows a secret's name in loose text.
fn scan<'a>(
    outline: &mut Outline<'a>,
    file: usize,
    text: &'a str,
    notation: &Notation,
) -> Vec<Found> {
    let declared = Declared::of(text, notation);
    let subject = Subject { file, text, notation, declared: declared.as_ref() };
    let is_code = |range: &Range<usize>| {
        let before = &text[..range.start];
        // The string in a heading may follow a name such as `secret`.
        let heading = || {
            let mut words = before.split_whitespace().rev().skip(1);
            let (name, keyword) = words.next().zip(words.next())?;
            (notation.heading)(&[keyword, name, &text[range.clone()]])
        };
        declared.as_ref().is_some_and(|it| match before.ends_with(['\'', '"', '`']) {
            true => heading().is_some_and(|(name, _)| name.is_empty()),
            false => it.is_reference(&text[range.clone()]),
        })
    };
    let mut found = assigned(text, Context::Code);
    found.retain(|(range, _)| !is_code(range));
    outline.settings.extend(notation.is_settings.then_some(file));
    let first = outline.literals.len();
    let comments = outline.add(subject, 0, text);
    found.extend(joined::across_pieces(outline, first, text));
    // A comment of several lines often holds a whole block that was switched off.
    let is_next = |a: &Range<usize>, b: &Range<usize>| text[a.end..b.start].trim().len() <= 2;
    for run in comments.chunk_by(is_next) {
        let mut inside = String::new();
        for comment in run {
            let gap = &text[run[0].start + inside.len()..comment.start];
            inside.extend(gap.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            inside.push_str(&text[comment.clone()]);
            found.extend(assigned_in(text, comment));
        }
        outline.add(subject, run[0].start, &inside);
    }
    found
}

fn assigned_in(text: &str, range: &Range<usize>) -> impl Iterator<Item = Found> + use<> {
    let offset = range.start;
    let found = assigned(&text[range.clone()], Context::Text).into_iter();
    found.map(move |(range, what)| (offset + range.start..offset + range.end, what))
}

/// Joins the places that overlap, and turns offsets into lines and columns.
fn publish(file: &SourceFile, mut found: Vec<Found>, is_current: bool) -> Vec<Hidden> {
    found.retain(|(range, _)| !shapes::is_public(&file.text[range.clone()]));
    found.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
    found.dedup_by(|(next, _), (kept, _)| {
        let overlaps = next.start < kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    let position = |offset| {
        let (line, column) = file.position(offset);
        Position::new(line as u32, column as u32)
    };
    let secret = |(range, what): Found| {
        let text = file.text[range.clone()].to_owned();
        let range = vmsslint_api::Range::new(position(range.start), position(range.end));
        Hidden { place: build!(Secret { file: file.name.clone(), range, what }), text, is_current }
    };
    found.into_iter().map(secret).collect()
}
