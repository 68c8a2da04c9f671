//! Which references can stand for an entry. Large projects use the same names in every module, so
//! a name alone would lead from one secret to all of their text.

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::notation::{Block, Term};

use super::outline::Outline;
use super::terms::is;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience<'a> {
    /// A value in a variable file or in JSON, or an argument of a module from elsewhere.
    Anyone,
    /// A variable or local, for the module in this folder.
    Module(&'a str),
    /// An argument of a module that is among the files, by the last name of its folder.
    Called(&'a str),
    /// An output.
    Callers,
    /// An argument of a resource.
    Nobody,
}

/// What refers to an entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reference<'a> {
    /// A reference to a variable, local or parameter, in a folder.
    Declared(&'a str),
    Output,
    Member,
    /// The declaration of a member in a type.
    Typed,
}

impl Audience<'_> {
    pub(super) fn includes(self, reference: Reference<'_>) -> bool {
        match (self, reference) {
            (Self::Nobody, _) | (Self::Callers, Reference::Declared(_)) => false,
            (Self::Module(own), Reference::Declared(folder)) => own == folder,
            (Self::Called(source), Reference::Declared(folder)) => last_name(folder) == source,
            (Self::Module(_) | Self::Called(_), Reference::Output) => false,
            _ => true,
        }
    }
}

/// For each entry. `texts` holds each literal's text, and `folders` each file's folder.
pub(super) fn audiences<'a>(
    outline: &Outline<'_>,
    texts: &[&'a str],
    folders: &[&'a str],
) -> Vec<Audience<'a>> {
    let known: FxHashSet<_> = folders.iter().map(|folder| last_name(folder)).collect();
    let mut sources = FxHashMap::default();
    for (literal, text) in outline.literals.iter().zip(texts) {
        let entry = &outline.entries[literal.entry];
        if text.starts_with('.') && is(entry.name, Term::Source) && known.contains(last_name(text))
        {
            sources.extend(entry.parent.map(|block| (block, last_name(text))));
        }
    }
    let mut audiences = Vec::with_capacity(outline.entries.len());
    for (index, entry) in outline.entries.iter().enumerate() {
        let folder = folders[entry.file];
        let inherited = entry.parent.map_or(Audience::Anyone, |parent| audiences[parent]);
        let is_collection =
            entry.parent.is_some_and(|it| outline.entries[it].collection == Some(index));
        audiences.push(match entry.block {
            _ if is_collection => Audience::Module(folder),
            Block::Input | Block::Locals => Audience::Module(folder),
            Block::Output => Audience::Callers,
            Block::Call => sources.get(&index).map_or(inherited, |it| Audience::Called(it)),
            Block::Resource | Block::Secret | Block::Relay => Audience::Nobody,
            // The declarations of a template that a resource deploys, and the values for them.
            _ if inherited == Audience::Nobody && is(entry.name, Term::Scope) => Audience::Anyone,
            _ => inherited,
        });
    }
    audiences
}

fn last_name(folder: &str) -> &str {
    folder.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}
