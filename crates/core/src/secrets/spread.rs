//! Decides which entries hold secrets: those whose name or declaration says so, and then all that
//! they are made from. Following names rather than values also reaches an overridden default, a
//! branch that is not taken, and text that does not parse.

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::notation::{Block, Term, Use};
use vmsslint_source::{SourceFile, paths};

use super::audience::{Audience, Reference, audiences};
use super::names::{Meaning, is_near, meaning};
use super::outline::{Entry, Outline};
use super::terms::{self, is};
use crate::words::is_among;
use crate::{FRONTENDS, Role};

/// Why an entry is secret.
#[derive(Clone, Copy)]
pub(super) struct Reason {
    /// The entry whose name says what the secret is.
    pub(super) source: usize,
    /// Whether even members with harmless names are secret.
    pub(super) is_whole: bool,
    /// Whether the entry is the password itself, and not one of the members of something secret.
    is_direct: bool,
    /// Whether what the entry refers to is secret too.
    goes_on: bool,
}

pub(super) struct Spread<'a> {
    outline: &'a Outline<'a>,
    /// For each entry.
    pub(super) reasons: Vec<Option<Reason>>,
    /// For each entry that a password or token is made from, the entry of that.
    pub(super) passwords: Vec<Option<usize>>,
    /// The base names of files that are read into a secret, each with its source.
    pub(super) files: FxHashMap<&'a str, usize>,
    /// The entries that a reference can stand for, by their names in lower case.
    by_name: FxHashMap<String, Vec<usize>>,
    audiences: Vec<Audience<'a>>,
    folders: &'a [&'a str],
    /// Whether there is a unit, whose inputs may be the members of any object in the settings.
    has_units: bool,
    /// The references that have been followed, and how.
    followed: FxHashSet<(String, Reference<'a>, [bool; 3])>,
    pending: Vec<(usize, Reason)>,
}

impl<'a> Spread<'a> {
    /// `texts` holds each literal's text, and `folders` each file's folder.
    pub(super) fn over(
        outline: &'a Outline<'a>,
        files: &[&SourceFile],
        texts: &[&'a str],
        folders: &'a [&'a str],
    ) -> Self {
        let is_unit = |file: &&SourceFile| FRONTENDS.role_of_name(&file.name) == Some(Role::Unit);
        let mut spread = Self {
            outline,
            reasons: vec![None; outline.entries.len()],
            passwords: vec![None; outline.entries.len()],
            files: FxHashMap::default(),
            by_name: FxHashMap::default(),
            audiences: audiences(outline, texts, folders),
            folders,
            has_units: files.iter().any(is_unit),
            followed: FxHashSet::default(),
            pending: Vec::new(),
        };
        let prefixes = terms::words(Term::InputPrefix);
        let named = outline.entries.iter().enumerate().filter(|(_, entry)| entry.is_value());
        for (index, entry) in named {
            let name =
                prefixes.iter().find_map(|it| entry.name.strip_prefix(it)).unwrap_or(entry.name);
            spread.by_name.entry(name.to_lowercase()).or_default().push(index);
        }
        spread.start_from_names();
        spread.start_from_declarations(texts);
        spread.start_from_decorators();
        // The first reason that reaches an entry names it, so start with the surest.
        spread.pending.sort_by_key(|(_, reason)| match outline.entries[reason.source].meaning {
            Meaning::Document => 1,
            Meaning::Key => 2,
            _ => 0,
        });
        spread.pending.reverse();
        while let Some((entry, reason)) = spread.pending.pop() {
            spread.mark(entry, reason);
        }
        spread
    }

    fn start_from_names(&mut self) {
        let outline = self.outline;
        for (index, entry) in outline.entries.iter().enumerate() {
            match entry.meaning {
                _ if entry.block == Block::Concealed => {
                    self.start(outline.owner(index).unwrap_or(index), true)
                }
                Meaning::Secret | Meaning::Key => self.start(index, false),
                Meaning::Document => self.start(index, true),
                _ => {}
            }
        }
    }

    fn start_from_declarations(&mut self, texts: &[&str]) {
        let outline = self.outline;
        // A Key Vault secret, or a pair of a secret's name and its value.
        let mut holders = FxHashSet::default();
        let (mut secret_types, mut links) = (FxHashSet::default(), Vec::new());
        for (literal, text) in outline.literals.iter().zip(texts) {
            let entry = &outline.entries[literal.entry];
            let is_typed = is_near(entry.name, "type", 1);
            let kind = || text.split('@').next().unwrap_or(text);
            let is_type =
                |types: &[&str]| is_typed && types.iter().any(|it| is_near(kind(), it, 2));
            if is_type(terms::words(Term::SecretType)) {
                let declaration = outline.owner(literal.entry);
                secret_types.extend(declaration.map(|it| outline.entries[it].name));
                self.declare_typed(declaration);
            } else if is(entry.name, Term::TypeLink) {
                links.push((outline.owner(literal.entry), paths::split(text).1));
            } else if is_type(&["microsoft.keyvault/vaults/secrets"])
                || (entry.name.eq_ignore_ascii_case("name") && meaning(text).is_password())
                || (entry.name.eq_ignore_ascii_case("key") && meaning(text) == Meaning::Secret)
            {
                holders.extend(entry.parent);
            }
        }
        for (declaration, _) in links.into_iter().filter(|(_, to)| secret_types.contains(to)) {
            self.declare_typed(declaration);
        }
        let flags = terms::words(Term::SecretFlag);
        let holds = |up: usize| {
            let Entry { name, block, .. } = outline.entries[up];
            holders.contains(&up) || block == Block::Secret || name.ends_with("_secret")
        };
        for (index, entry) in outline.entries.iter().enumerate().filter(|(_, it)| it.is_value()) {
            let names_above = || outline.above(index).map(|up| outline.entries[up].name);
            match entry.name {
                "value" | "value_wo" | "content" | "content_base64" | "contents"
                    if outline.above(index).take(5).any(holds) =>
                {
                    self.start(index, true)
                }
                // Windows answer files hold the password for automatic logon.
                "content" if names_above().any(|name| name.to_lowercase().contains("unattend")) => {
                    self.start(index, true);
                }
                name if entry.is_true && flags.iter().any(|it| is_near(name, it, 2)) => {
                    self.declare_secret(outline.owner(index))
                }
                name if entry.is_true && names_above().any(|name| is(name, Term::Mirror)) => {
                    self.reach(name, Reference::Member, self.reason(index, true));
                }
                _ => {}
            }
        }
    }

    /// What a decorator marks: a declaration, a member of a type, or all that is of a type.
    fn start_from_decorators(&mut self) {
        let entries = &self.outline.entries;
        let types: Vec<_> = entries
            .iter()
            .filter(|it| it.is_secure && it.block == Block::Type)
            .map(|it| it.name)
            .collect();
        let is_type = |(used, _): &(Use<'_>, _)| match used {
            Use::Declared(name) | Use::MemberOf(_, name) => types.contains(name),
            _ => false,
        };
        for (index, entry) in entries.iter().enumerate() {
            if entry.is_secure || entry.uses.iter().any(is_type) {
                self.declare_secret(Some(index));
                if self.outline.owner(index).is_some() {
                    self.reach(entry.name, Reference::Typed, self.reason(index, true));
                }
            }
        }
    }

    fn start(&mut self, entry: usize, is_whole: bool) {
        self.pending.push((entry, self.reason(entry, is_whole)));
    }

    fn reason(&self, source: usize, is_whole: bool) -> Reason {
        let meaning = self.outline.entries[source].meaning;
        Reason {
            source,
            is_whole,
            goes_on: true,
            is_direct: !matches!(meaning, Meaning::Document | Meaning::Key),
        }
    }

    /// Marks a declaration, and the values that other files and callers give for it.
    fn declare_secret(&mut self, declaration: Option<usize>) {
        let Some(source) = declaration else { return };
        self.start(source, true);
        let entry = &self.outline.entries[source];
        if entry.block != Block::Output {
            let reference = Reference::Declared(self.folders[entry.file]);
            self.reach(entry.name, reference, self.reason(source, true));
        }
    }

    /// Likewise for what has a secret type, which may be a member of another type.
    fn declare_typed(&mut self, declaration: Option<usize>) {
        self.declare_secret(declaration);
        let (outline, Some(source)) = (self.outline, declaration) else { return };
        let name = outline.entries[source].name;
        let mut above = outline.above(source).skip(2).map(|up| outline.entries[up].name);
        if above.any(|it| is(it, Term::Types)) {
            self.reach(name, Reference::Typed, self.reason(source, true));
        }
    }

    /// Marks the entries of a name that a reference can stand for.
    fn reach(&mut self, name: &str, reference: Reference<'a>, reason: Reason) {
        let name = name.to_lowercase();
        let Some(named) = self.by_name.get(&name) else { return };
        let how = [reason.is_whole, reason.is_direct, reason.goes_on];
        if self.followed.insert((name, reference, how)) {
            let reached = named.iter().copied().filter(|&entry| {
                let may_be_input = self.has_units
                    && reference != Reference::Output
                    && self.outline.settings.contains(&self.outline.entries[entry].file);
                may_be_input
                    || (self.audiences[entry].includes(reference)
                        && match reference {
                            Reference::Member => true,
                            Reference::Typed => !is_wrapper(self.outline, entry),
                            _ => is_declaration(self.outline, entry),
                        })
            });
            self.pending.extend(reached.map(|entry| (entry, reason)));
        }
    }

    /// Marks a member whose name is too common to follow everywhere: under its holder, or else in
    /// the files that the holder may stand for.
    fn reach_within(&mut self, holder: &str, name: &str, reason: Reason) {
        let Some(named) = self.by_name.get(&name.to_lowercase()) else { return };
        let how = [reason.is_whole, reason.is_direct, reason.goes_on];
        if !self.followed.insert((format!("{holder}.{name}"), Reference::Member, how)) {
            return;
        }
        let outline = self.outline;
        let is_held = |entry: &usize| {
            let mut above = outline.above(*entry).map(|up| outline.entries[up].name);
            above.find(|it| !it.is_empty() && !is(it, Term::Default)) == Some(holder)
        };
        let has_holder = named.iter().any(is_held);
        let is_meant = |entry: &usize| match has_holder {
            true => is_held(entry),
            false => outline.settings.contains(&outline.entries[*entry].file),
        };
        self.pending.extend(named.iter().copied().filter(is_meant).map(|entry| (entry, reason)));
    }

    fn mark(&mut self, index: usize, reason: Reason) {
        // An output has to be sensitive as soon as one thing in it is.
        if !reason.is_direct && self.outline.entries[reason.source].block == Block::Output {
            return;
        }
        let is_new_password = reason.is_direct && self.passwords[index].is_none();
        let reach = |reason: Reason| (reason.goes_on, reason.is_whole);
        let is_wider = self.reasons[index].is_none_or(|known| reach(reason) > reach(known));
        if is_new_password {
            self.passwords[index] = Some(reason.source);
        } else if !is_wider {
            return;
        }
        if is_wider {
            self.reasons[index] = Some(reason);
        }
        let entries = &self.outline.entries;
        for &child in &entries[index].children {
            let Entry { name, block, meaning, is_aside, .. } = entries[child];
            let is_spared = !reason.is_whole && meaning.is_open();
            if !(is_aside || is(name, Term::Description) || is_spared) {
                let is_value =
                    name.is_empty() || block == Block::Concealed || is(name, Term::Value);
                let is_direct = reason.is_direct && is_value;
                self.pending.push((child, Reason { is_direct, ..reason }));
            }
        }
        for &(used, is_picked) in entries[index].uses.iter().filter(|_| reason.goes_on) {
            self.follow(used, index, Reason { goes_on: !is_picked, ..reason });
        }
    }

    fn follow(&mut self, used: Use<'a>, user: usize, reason: Reason) {
        // A script mentions locations and names, which the rest of the configuration needs.
        let is_spared = |name| reason.is_whole && meaning(name) == Meaning::Plain;
        match used {
            Use::Declared(name) if !is_spared(name) => {
                let folder = self.folders[self.outline.entries[user].file];
                self.reach(name, Reference::Declared(folder), reason);
            }
            Use::Output(name) if !is_spared(name) => self.reach(name, Reference::Output, reason),
            Use::Exposed(name) if !is_spared(name) => self.reach(name, Reference::Member, reason),
            Use::Member(name) | Use::MemberOf(_, name) if !is_everywhere(name) => {
                self.reach(name, Reference::Member, reason);
            }
            // Azure's `secrets` is a list of certificates, by the names of their vaults.
            Use::MemberOf(holder, name)
                if (reason.is_direct || name == "key")
                    && self.outline.entries[reason.source].name != "secrets" =>
            {
                self.reach_within(holder, name, reason);
            }
            Use::Relay(kind, label) => {
                let folder = |entry: usize| self.folders[self.outline.entries[entry].file];
                let blocks = self.outline.relays.get(&(kind, label)).into_iter().flatten();
                let near = blocks.filter(|&&block| folder(block) == folder(user));
                self.pending.extend(near.map(|&block| (block, reason)));
            }
            Use::Item => {
                let entries = &self.outline.entries;
                let collection = self.outline.above(user).find_map(|up| entries[up].collection);
                self.pending.extend(collection.map(|collection| (collection, reason)));
            }
            Use::File(path) => {
                self.files.insert(paths::split(path).1, reason.source);
            }
            _ => {}
        }
    }
}

/// Whether nearly every object has a member of this name, as a label or to pick another object.
fn is_everywhere(member: &str) -> bool {
    matches!(meaning(member), Meaning::Plain | Meaning::Key) || is_among(member, &["key", "value"])
}

/// Whether it is the `value` that a parameter file puts around whatever it gives.
fn is_wrapper(outline: &Outline<'_>, index: usize) -> bool {
    let Entry { name, parent, .. } = outline.entries[index];
    name == "value"
        && parent.is_some_and(|it| outline.entries[it].children.len() == 1)
        && outline.above(index).nth(3).is_some_and(|it| outline.entries[it].name == "parameters")
}

fn is_declaration(outline: &Outline<'_>, index: usize) -> bool {
    let Some(owner) = outline.owner(index) else { return true };
    let is_argument =
        outline.owner(owner).is_some_and(|up| is(outline.entries[up].name, Term::Calls));
    matches!(outline.entries[index].block, Block::Input | Block::Output)
        || is(outline.entries[owner].name, Term::Scope)
        || outline.entries[owner].block == Block::Call
        || is_argument
}
