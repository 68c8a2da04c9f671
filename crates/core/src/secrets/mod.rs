//! Finds the places that hold secrets, so that they can be left out of links, logs and tickets.
//!
//! A place is literal text without its quotes, so the file still parses with a placeholder there.
//! Where it is in doubt, a place is reported: hiding too much does less harm than leaking.

mod names;
mod outline;
mod reader;
mod shapes;
mod spread;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use rustc_hash::FxHashMap;
use vmsslint_api::{Position, Request, Secret, build};
use vmsslint_source::{SourceFile, Sources};

use crate::Role;
use outline::Outline;
use shapes::{Context, Found};
use spread::Spread;
use tokens::Dialect;

/// A shorter secret may equal another literal by chance.
const SHORTEST_COPY: usize = 8;

/// The places in a request's `files` that hold secrets, in order and without overlap.
pub fn secrets(request: &Request) -> Vec<Secret> {
    let mut sources = Sources::default();
    let ids: Vec<_> =
        request.files.iter().map(|file| sources.add(&file.name, &file.text)).collect();
    let files: Vec<_> = ids.iter().map(|&id| sources.file(id)).collect();
    let mut outline = Outline::default();
    let mut found: Vec<_> =
        files.iter().enumerate().map(|(index, file)| scan(&mut outline, index, file)).collect();
    add_literals(&outline, &files, &mut found);
    files.iter().zip(found).flat_map(|(file, found)| publish(file, found)).collect()
}

/// Outlines a file and its comments, and returns what is secret by its form.
fn scan(outline: &mut Outline, index: usize, file: &SourceFile) -> Vec<Found> {
    let text = &file.text;
    let mut found = shapes::unmistakable(text);
    let Some(dialect) = dialect(file) else {
        found.extend(shapes::assigned(text, Context::Text));
        return found;
    };
    found.extend(shapes::assigned(text, Context::Code));
    let comments = outline.add((index, 0), text, dialect);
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
        outline.add((index, run[0].start), &inside, dialect);
    }
    found
}

/// `None` for a script or another file that is in neither language.
fn dialect(file: &SourceFile) -> Option<Dialect> {
    const SCRIPTS: [&str; 5] = [".sh", ".ps1", ".yaml", ".yml", ".conf"];
    let is_attribute = |line: &str| {
        let rest =
            line.trim_start_matches(|c: char| c.is_alphanumeric() || c.is_whitespace() || c == '_');
        rest.starts_with('=') && !line.trim_start().starts_with('=')
    };
    if SCRIPTS.iter().any(|ending| file.name.ends_with(ending)) {
        return None;
    }
    // A paste may have any name, so the content decides. Terraform's JSON has templates too.
    let is_json = !file.name.ends_with(".tf.json")
        && (file.text.trim_start().starts_with('{')
            || (file.text.contains("\":") && !file.text.lines().any(is_attribute)));
    Some(if is_json { Dialect::Json } else { Dialect::Hcl })
}

fn assigned_in(text: &str, range: &Range<usize>) -> impl Iterator<Item = Found> + use<> {
    let offset = range.start;
    let found = shapes::assigned(&text[range.clone()], Context::Text).into_iter();
    found.map(move |(range, what)| (offset + range.start..offset + range.end, what))
}

/// Adds the literals and files that a secret is made from, and copies of those literals.
fn add_literals(outline: &Outline, files: &[&SourceFile], found: &mut [Vec<Found>]) {
    let texts: Vec<_> =
        outline.literals.iter().map(|it| &files[it.file].text[it.range.clone()]).collect();
    let spread = Spread::over(outline, &texts);
    let literals = || outline.literals.iter().zip(texts.iter().copied());
    let source_of = |entry: usize| spread.reasons[entry].map(|reason| reason.source);
    // Only a password's copies are looked for: the parts of a script are mostly common words.
    let is_password =
        |source: usize| names::meaning(&outline.entries[source].name) != names::Meaning::Document;
    let copies: FxHashMap<_, _> = (literals().filter(|(_, text)| text.len() >= SHORTEST_COPY))
        .filter_map(|(it, text)| Some((text, source_of(it.entry).filter(|&s| is_password(s))?)))
        .filter(|(text, _)| text.contains(|c: char| !c.is_alphabetic()))
        .collect();
    let what = |source: usize| outline.entries[source].name.clone();
    for (literal, text) in literals() {
        let source = source_of(literal.entry).or(copies.get(text).copied());
        match source {
            Some(source) => found[literal.file].push((literal.range.clone(), what(source))),
            None => {
                found[literal.file].extend(assigned_in(&files[literal.file].text, &literal.range))
            }
        }
    }
    for (file, found) in files.iter().zip(found) {
        let base = file.name.rsplit('/').next().unwrap_or(&file.name);
        if let Some(&source) =
            spread.files.get(base).filter(|_| Role::of_name(base) == Some(Role::Other))
        {
            found.push((0..file.text.trim_end().len(), what(source)));
        }
    }
}

/// Joins the places that overlap, and turns offsets into lines and columns.
fn publish(file: &SourceFile, mut found: Vec<Found>) -> Vec<Secret> {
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
        let range = vmsslint_api::Range::new(position(range.start), position(range.end));
        build!(Secret { file: file.name.clone(), range, what })
    };
    found.into_iter().map(secret).collect()
}
