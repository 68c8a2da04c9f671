//! Finds the places that hold secrets, so that they can be left out of links, logs and tickets.
//!
//! A place is literal text without its quotes, so the file still parses with a placeholder there.
//! Where it is in doubt, a place is reported: hiding too much does less harm than leaking.

mod assignments;
mod audience;
mod commands;
mod conceal;
mod copies;
mod joined;
mod literals;
mod names;
mod outline;
mod reader;
mod report;
mod shapes;
mod spread;
mod stray;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod words;
mod yaml;

use std::ops::Range;

use vmsslint_api::{Position, Request, Secret, build};
use vmsslint_source::looks::is_yaml_name;
use vmsslint_source::{SourceFile, Sources, json};

use assignments::{Context, assigned};
pub use conceal::Concealer;
use copies::Copies;
use outline::Outline;
pub(crate) use report::Wording;
use tokens::Dialect;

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
    let given = given.map(|(name, value)| format!("{name} = {}\n", json::quoted(value)));
    sources.add("options.tfvars", &given.collect::<String>());
    let files: Vec<_> = sources.ids().map(|id| sources.file(id)).collect();
    let mut outline = Outline::default();
    let mut found: Vec<_> =
        files.iter().enumerate().map(|(index, file)| scan(&mut outline, index, file)).collect();
    for (index, id) in
        sources.ids().enumerate().filter(|(_, id)| is_yaml_name(&sources.file(*id).name))
    {
        outline.add_yaml((index, id), &files[index].text);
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

/// Outlines a file and its comments, and returns what is secret by its form.
fn scan(outline: &mut Outline, index: usize, file: &SourceFile) -> Vec<Found> {
    let text = &file.text;
    let mut found = shapes::unmistakable(text);
    found.extend(commands::arguments(text));
    let Some(dialect) = dialect(file) else {
        found.extend(assigned(text, Context::Text));
        return found;
    };
    let bicep = (dialect == Dialect::Bicep).then(|| reader::bicep::State::of(text));
    let is_code = |range: &Range<usize>| {
        let before = &text[..range.start];
        let is_header =
            || matches!(before.split_whitespace().nth_back(2), Some("resource" | "module"));
        bicep.as_ref().is_some_and(|it| match before.ends_with(['\'', '"', '`']) {
            true => is_header(),
            false => it.is_reference(&text[range.clone()]),
        })
    };
    found.extend(assigned(text, Context::Code).into_iter().filter(|(range, _)| !is_code(range)));
    let first = outline.literals.len();
    let comments = outline.add((index, 0), text, dialect);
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
        outline.add((index, run[0].start), &inside, dialect);
    }
    found
}

/// `None` for a script or another file that is in none of the languages.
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
    if crate::input::sole_syntax(file).is_some() {
        return Some(Dialect::Bicep);
    }
    // A paste may have any name, so the content decides. Terraform's JSON has templates too.
    let is_json = !(file.name.ends_with(".tf.json") || file.name.ends_with(".tofu.json"))
        && (file.text.trim_start().starts_with('{')
            || (file.text.contains("\":") && !file.text.lines().any(is_attribute)));
    Some(if is_json { Dialect::Json } else { Dialect::Hcl })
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
