//! Decides which entries hold secrets: those whose name or declaration says so, and then all that
//! they are made from. Following names rather than values also reaches an overridden default, a
//! branch that is not taken, and text that does not parse.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Meaning, meaning};
use super::outline::{Outline, Use};
use crate::words::is_among;

/// Members that describe a declaration, and are not its value.
#[rustfmt::skip]
const DESCRIPTIVE: &[&str] = &[
    "$ref", "allowedValues", "depends_on", "description", "for_each", "metadata", "reference",
    "references", "type", "validation",
];
/// Blocks and members whose own members are declarations.
const SCOPES: &[&str] =
    &["inputs", "locals", "module", "output", "parameters", "variable", "variables"];
/// Members of a plan that mirror a resource, with `true` for each sensitive value.
const MIRRORS: &[&str] = &["after_sensitive", "before_sensitive", "sensitive_values"];

/// Why an entry is secret.
#[derive(Clone, Copy)]
pub(super) struct Reason {
    /// The entry whose name says what the secret is.
    pub(super) source: usize,
    /// Whether even members with harmless names are secret.
    is_whole: bool,
}

pub(super) struct Spread<'a> {
    outline: &'a Outline,
    /// For each entry.
    pub(super) reasons: Vec<Option<Reason>>,
    /// The base names of files that are read into a secret, each with its source.
    pub(super) files: FxHashMap<&'a str, usize>,
    /// The entries that no secret has referred to yet, by name and whether they are declarations.
    by_name: FxHashMap<(String, bool), Vec<usize>>,
    pending: Vec<(usize, Reason)>,
}

impl<'a> Spread<'a> {
    /// `texts` holds each literal's text.
    pub(super) fn over(outline: &'a Outline, texts: &[&str]) -> Self {
        let mut spread = Self {
            outline,
            reasons: vec![None; outline.entries.len()],
            files: FxHashMap::default(),
            by_name: FxHashMap::default(),
            pending: Vec::new(),
        };
        let named = outline.entries.iter().enumerate().filter(|(_, entry)| entry.is_value());
        for (index, entry) in named {
            let key = (entry.name.to_ascii_lowercase(), is_declaration(outline, index));
            spread.by_name.entry(key).or_default().push(index);
        }
        spread.start_from_names();
        spread.start_from_declarations(texts);
        // The first reason that reaches an entry names it, so start with its own name.
        spread.pending.reverse();
        while let Some((entry, reason)) = spread.pending.pop() {
            spread.mark(entry, reason);
        }
        spread
    }

    fn start_from_names(&mut self) {
        let outline = self.outline;
        for (index, entry) in outline.entries.iter().enumerate() {
            // In JSON, the labels of resources and modules are names too.
            let holder = |member: &usize| outline.entries[outline.entries[*member].parent?].parent;
            let holders = std::iter::successors(holder(&index), holder).take(2);
            let above: Vec<_> = holders.map(|holder| &*outline.entries[holder].name).collect();
            let is_label = matches!(
                above[..],
                ["resource" | "resources" | "module_calls", ..] | [_, "resource"] | ["module"]
            );
            match meaning(&entry.name) {
                _ if is_label => {}
                _ if entry.name == "sensitive()" => {
                    self.start(outline.owner(index).unwrap_or(index), true)
                }
                Meaning::Secret => self.start(index, false),
                Meaning::Document => self.start(index, true),
                _ => {}
            }
        }
    }

    fn start_from_declarations(&mut self, texts: &[&str]) {
        let outline = self.outline;
        // A Key Vault secret, or a pair of a secret's name and its value.
        let mut holders = FxHashSet::default();
        for (literal, text) in outline.literals.iter().zip(texts) {
            let entry = &outline.entries[literal.entry];
            let is_type =
                |types: &[&str]| entry.name.eq_ignore_ascii_case("type") && is_among(text, types);
            if is_type(&["secureString", "secureObject"]) {
                self.declare_secret(outline.owner(literal.entry));
            } else if is_type(&["Microsoft.KeyVault/vaults/secrets"])
                || (entry.name.eq_ignore_ascii_case("name") && meaning(text) == Meaning::Secret)
            {
                holders.extend(entry.parent);
            }
        }
        let holds = |up| holders.contains(&up) || outline.entries[up].block.ends_with("_secret");
        for (index, entry) in outline.entries.iter().enumerate().filter(|(_, it)| it.is_value()) {
            let names_above = || outline.above(index).map(|up| &outline.entries[up].name);
            match entry.name.as_str() {
                "value" if outline.above(index).take(3).any(holds) => self.start(index, true),
                // Windows answer files hold the password for automatic logon.
                "content" if names_above().any(|name| name.to_lowercase().contains("unattend")) => {
                    self.start(index, true);
                }
                "sensitive" | "ephemeral" if entry.is_true => {
                    self.declare_secret(outline.owner(index))
                }
                name if entry.is_true && names_above().any(|name| is_among(name, MIRRORS)) => {
                    self.reach(name, &[true, false], Reason { source: index, is_whole: true });
                }
                _ => {}
            }
        }
    }

    fn start(&mut self, entry: usize, is_whole: bool) {
        self.pending.push((entry, Reason { source: entry, is_whole }));
    }

    /// Marks a declaration, and the values that other files and callers give for it.
    fn declare_secret(&mut self, declaration: Option<usize>) {
        let Some(source) = declaration else { return };
        self.start(source, true);
        self.reach(&self.outline.entries[source].name, &[true], Reason { source, is_whole: true });
    }

    /// Marks the entries of a name that are declarations, or are not, or both.
    fn reach(&mut self, name: &str, kinds: &[bool], reason: Reason) {
        for &is_declaration in kinds {
            let found = self.by_name.remove(&(name.to_ascii_lowercase(), is_declaration));
            self.pending.extend(found.into_iter().flatten().map(|entry| (entry, reason)));
        }
    }

    fn mark(&mut self, index: usize, reason: Reason) {
        if self.reasons[index].is_some_and(|known| known.is_whole || !reason.is_whole) {
            return;
        }
        self.reasons[index] = Some(reason);
        let entries = &self.outline.entries;
        for &child in &entries[index].children {
            let name = &entries[child].name;
            let is_spared =
                !reason.is_whole && matches!(meaning(name), Meaning::Plain | Meaning::Harmless);
            if !(entries[child].is_aside || is_among(name, DESCRIPTIVE) || is_spared) {
                self.pending.push((child, reason));
            }
        }
        for used in &entries[index].uses {
            self.follow(used, index, reason);
        }
    }

    fn follow(&mut self, used: &'a Use, user: usize, reason: Reason) {
        // A script mentions locations and names, which the rest of the configuration needs.
        let is_spared = |name| reason.is_whole && meaning(name) == Meaning::Plain;
        match used {
            Use::Declared(name) if !is_spared(name) => self.reach(name, &[true], reason),
            Use::Member(name) if !is_spared(name) && name != "value" => {
                self.reach(name, &[true, false], reason);
            }
            Use::Item => {
                let entries = &self.outline.entries;
                let collection = self.outline.above(user).find_map(|up| entries[up].collection);
                self.pending.extend(collection.map(|collection| (collection, reason)));
            }
            Use::File(path) => {
                self.files.insert(path.rsplit('/').next().unwrap_or(path), reason.source);
            }
            _ => {}
        }
    }
}

fn is_declaration(outline: &Outline, index: usize) -> bool {
    let is_scope = |word: &str| is_among(word, SCOPES);
    let entry = &outline.entries[index];
    let Some(owner) = outline.owner(index) else { return true };
    let is_argument = outline.owner(owner).is_some_and(|up| outline.entries[up].name == "module");
    let owner = &outline.entries[owner];
    is_scope(&entry.block) || is_scope(&owner.name) || owner.block == "module" || is_argument
}
