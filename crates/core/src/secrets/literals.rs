//! Picks the literals and files that secrets are made from, and the passwords among them.

use rustc_hash::FxHashSet;
use vmsslint_source::notation::Use;
use vmsslint_source::{SourceFile, paths};

use super::copies::is_ordinary;
use super::names::{Meaning, meaning};
use super::outline::{Literal, Outline};
use super::shapes::is_public;
use super::spread::Spread;
use super::words::{is_like_name, looks_made_up, looks_random};
use super::{Found, Password, assigned_in};
use crate::{FRONTENDS, Role};

/// An ordinary word that is shorter is too common to be looked for elsewhere.
const SHORTEST_WORD: usize = 8;

/// Adds to each file's places, and returns the passwords whose copies are secret too.
pub(super) fn add(
    outline: &Outline<'_>,
    files: &[&SourceFile],
    found: &mut [Vec<Found>],
) -> Vec<Password> {
    let texts: Vec<_> =
        outline.literals.iter().map(|it| &files[it.file].text[it.range.clone()]).collect();
    let folders: Vec<_> = files.iter().map(|file| paths::split(&file.name).0).collect();
    let spread = Spread::over(outline, files, &texts, &folders);
    for literal in &outline.literals {
        found[literal.file].extend(assigned_in(&files[literal.file].text, &literal.range));
    }
    let mut passwords = Vec::new();
    // Such as the `storage_account_key` that picks one of several accounts.
    let is_item = |name: &str, text: &str| {
        name.trim_end_matches('s').ends_with("_key") && outline.meanings.contains_key(text)
    };
    for (file, found) in files.iter().zip(&mut *found) {
        found.retain(|(range, what)| !is_item(what, &file.text[range.clone()]));
        for (range, what) in found {
            passwords.extend(password(&file.text[range.clone()], what, meaning(what)));
        }
    }
    let readers = readers(outline, files, &texts, &spread);
    for (literal, text) in outline.literals.iter().zip(texts) {
        let file = files[literal.file];
        let reader = readers[literal.file].filter(|_| FRONTENDS.role_of_name(base(file)).is_none());
        let reason = spread.reasons[literal.entry].map(|reason| reason.source).or(reader);
        let Some(source) = spread.passwords[literal.entry].or(reason) else { continue };
        let source = &outline.entries[source];
        let is_whole = spread.reasons[literal.entry].is_some_and(|reason| reason.is_whole);
        let is_name = outline.meanings.contains_key(text);
        let is_spared = match source.meaning {
            Meaning::Key => !is_whole && (is_like_name(text) || is_name),
            Meaning::Document => is_number(file, literal),
            _ => is_item(source.name, text),
        };
        if !is_spared {
            found[literal.file].push((literal.range.clone(), source.name.into()));
            // A word among the arguments of a call, or in a template, is seldom the password.
            let is_value = !outline.entries[literal.entry].name.is_empty() || looks_made_up(text);
            let is_password = spread.passwords[literal.entry].is_some() && is_value;
            let kind = if is_password { source.meaning } else { Meaning::Document };
            passwords.extend(password(text, source.name, kind));
        }
    }
    for ((file, found), reader) in files.iter().zip(found).zip(readers) {
        if let Some(reader) =
            reader.filter(|_| FRONTENDS.role_of_name(base(file)) == Some(Role::Other))
        {
            let (text, reader) = (file.text.trim_end(), &outline.entries[reader]);
            found.push((0..text.len(), reader.name.into()));
            passwords.extend(password(text, reader.name, reader.meaning));
        }
    }
    passwords
}

/// For each file that is read into a secret, the entry of that secret.
fn readers(
    outline: &Outline<'_>,
    files: &[&SourceFile],
    texts: &[&str],
    spread: &Spread<'_>,
) -> Vec<Option<usize>> {
    // A computed path has the file's name, or the end of that, among the texts that it is made of.
    let mut pieces = spread.files.clone();
    for (literal, text) in outline.literals.iter().zip(texts) {
        pieces.extend(spread.reasons[literal.entry].map(|it| (paths::split(text).1, it.source)));
    }
    let uses = outline.entries.iter().flat_map(|entry| &entry.uses);
    let named: FxHashSet<_> = uses
        .filter_map(|it| if let Use::File(path) = it.0 { Some(paths::split(path).1) } else { None })
        .collect();
    let reader = |name: &str| {
        // A file that is read by its whole name is there for that.
        let ends = name.match_indices(['.', '-', '_']).map(|(at, _)| &name[at..]);
        let ends = ends.filter(|_| !named.contains(name));
        let computed = [name].into_iter().chain(ends).find_map(|end| pieces.get(end));
        let is_data = FRONTENDS.role_of_name(name) == Some(Role::Other);
        spread.files.get(name).or(computed.filter(|_| is_data)).copied()
    };
    files.iter().map(|file| reader(base(file))).collect()
}

/// A secret as a password to look for, unless it would be met by chance.
fn password(text: &str, what: &str, kind: Meaning) -> Option<Password> {
    let text = text.trim();
    let is_telling = match kind {
        Meaning::Secret | Meaning::Neutral if is_ordinary(text) => {
            text.len() >= SHORTEST_WORD && !is_word_for_secret(text)
        }
        Meaning::Secret | Meaning::Neutral => true,
        // The parts of a script are mostly names and commands.
        _ => looks_random(text) && !text.contains([' ', '_', '.', '/']),
    };
    (is_telling && !text.contains('\n') && !is_public(text)).then(|| (text.into(), what.into()))
}

/// Such as the `password` of `authentication = "password"`, or the name of a secret in a vault.
fn is_word_for_secret(text: &str) -> bool {
    meaning(text) != Meaning::Neutral
        && !text.get(1..).is_some_and(|it| it.contains(char::is_uppercase))
}

fn is_number(file: &SourceFile, literal: &Literal) -> bool {
    file.text[literal.range.clone()].bytes().all(|byte| byte.is_ascii_digit())
        && file.text[..literal.range.start].ends_with([' ', ':', '='])
}

fn base(file: &SourceFile) -> &str {
    paths::split(&file.name).1
}
