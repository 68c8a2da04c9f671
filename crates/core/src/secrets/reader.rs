//! Reads tokens into an outline. Brackets need not match.

pub(super) mod bicep;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::outline::{Entry, Literal, Outline, Use};
use super::tokens::{Dialect, Kind, Token, tokens};
use crate::words::is_among;

/// Functions whose arguments pick or test something, and are no part of the result.
#[rustfmt::skip]
const SELECTORS: &[&str] = &[
    "can", "contains", "empty", "equals", "fileexists", "getsecret", "length", "listaccountsas",
    "listkeys", "reference", "references", "regex", "resourceid", "startswith", "uniquestring",
];
#[rustfmt::skip]
const FILE_READERS: &[&str] = &[
    "file", "filebase64", "loadfileasbase64", "loadjsoncontent", "loadtextcontent",
    "loadyamlcontent", "templatefile",
];
/// Resources and data sources whose result is made of their arguments.
const RELAYS: &[&str] =
    &["cloudinit_config", "template_cloudinit_config", "template_file", "terraform_data"];

/// A pair of brackets that is still open.
#[derive(Default)]
struct Frame {
    opener: char,
    entry: usize,
    /// The attribute or member whose value is being read.
    member: Option<usize>,
    /// The function that is called, in lower case, and which of its arguments is being read.
    call: (String, usize),
    /// How many `?` still lack their `:`.
    conditions: usize,
}

struct Reader<'a> {
    outline: &'a mut Outline,
    text: &'a str,
    tokens: &'a [Token],
    file: usize,
    offset: usize,
    frame: Frame,
    outer: Vec<Frame>,
    /// For the variable of each `for`, the token that names its collection.
    loops: FxHashMap<&'a str, usize>,
    /// Set in Bicep.
    bicep: Option<bicep::State<'a>>,
}

impl Outline {
    /// Adds a text that starts at an offset of a file, and returns the places of its comments.
    pub(super) fn add(
        &mut self,
        (file, offset): (usize, usize),
        text: &str,
        dialect: Dialect,
    ) -> Vec<Range<usize>> {
        let (comments, tokens): (Vec<_>, Vec<_>) =
            tokens(text, dialect).into_iter().partition(|token| token.kind == Kind::Comment);
        let frame = Frame { opener: '{', entry: self.push(file, None, ""), ..Frame::default() };
        let (outer, loops) = Default::default();
        let bicep = (dialect == Dialect::Bicep).then(|| bicep::State::of(text));
        let mut reader = Reader {
            outline: self,
            text,
            tokens: &tokens,
            file,
            offset,
            frame,
            outer,
            loops,
            bicep,
        };
        (0..tokens.len()).for_each(|index| reader.read(index));
        comments.into_iter().map(|comment| comment.range).collect()
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, index: usize) {
        let (previous, next) = (self.kind(index.wrapping_sub(1)), self.kind(index + 1));
        if self.read_bicep(index) {
            return;
        }
        let is_name = (next == Kind::Equals && (self.bicep.is_none() || previous == Kind::Newline))
            || (next == Kind::Colon && self.frame.conditions == 0);
        let is_tested = [previous, next].contains(&Kind::Comparison) || next == Kind::Question;
        if let Some(spill) = self.tokens[index].spill.clone().filter(|_| !self.is_bicep_name(index))
        {
            self.add_literal(spill);
        }
        match self.kind(index) {
            // The collection of a `for`, whose items are followed where they are used.
            Kind::Word if is_name && next == Kind::Colon && self.is_collection(index) => {}
            Kind::Word | Kind::Text if is_name && self.frame.opener != '"' => self.name(index),
            Kind::Word | Kind::Text if is_tested => {}
            Kind::Text if self.is_label(index) => {}
            Kind::Word => self.word(index),
            Kind::Text => self.literal(index),
            Kind::Open(opener) => self.open(opener, index),
            Kind::Close => self.close(index),
            Kind::Question => self.frame.conditions += 1,
            Kind::Colon => self.frame.conditions = self.frame.conditions.saturating_sub(1),
            Kind::Comma => (self.frame.member, self.frame.call.1) = (None, self.frame.call.1 + 1),
            Kind::Newline if self.frame.opener == '{' && ends_value(previous, next) => {
                (self.frame.member, self.frame.conditions) = (None, 0);
            }
            _ => {}
        }
    }

    fn name(&mut self, index: usize) {
        let name = self.text(index).trim_start_matches('-');
        self.frame.member = Some(self.outline.push(self.file, Some(self.frame.entry), name));
        self.note_secure();
        if name == "for_each" {
            self.outline.entries[self.frame.entry].collection = self.frame.member;
        }
    }

    fn word(&mut self, index: usize) {
        let word = self.text(index);
        if word == "in" && index > 0 && self.kind(index + 1) == Kind::Word {
            self.loops.insert(self.loop_item(index), index + 1);
        }
        let is_loop_header = self.kind(index + 1) == Kind::Word;
        let is_looked_into = self.frame.call.0 == "lookup"
            && self.frame.call.1 == 0
            && self.kind(index + 2) == Kind::Text;
        let used = if is_loop_header || is_looked_into { None } else { self.reference(index) };
        let entry = self.current();
        entry.is_true |= word == "true";
        entry.uses.extend(used);
    }

    /// What the reference at a word stands for. Of a longer path, the last name says most.
    fn reference(&self, index: usize) -> Option<Use> {
        let mut path: Vec<_> =
            self.text(index).split('.').map(|it| it.trim_matches(['?', '!'])).collect();
        let (member, indices) = self.accessor(index + 1);
        path.extend(member);
        let used = match path[..] {
            _ if self.bicep.is_some() => self.bicep_use(&path),
            [variable] => {
                let collection = *self.loops.get(variable)?;
                self.text(collection).contains('.').then(|| self.reference(collection))?
            }
            ["data", kind, label, ..] | [kind, label, ..] if is_among(kind, RELAYS) => {
                Some(Use::Relay(format!("{kind}.{label}")))
            }
            ["var" | "local", name] => Some(Use::Declared(name.into())),
            [.., "locals" | "inputs", name] => Some(Use::Exposed(name.into())),
            ["module", _, name] => Some(Use::Output(name.into())),
            [_, "value"] => Some(Use::Item),
            ["feature", name, "value"] => Some(Use::Exposed(name.into())),
            ["var" | "local" | "include", .., holder, name]
            | ["", "locals" | "inputs", .., holder, name] => {
                Some(Use::MemberOf(holder.into(), name.into()))
            }
            ["module", .., name] | [_, "value", .., name] => Some(Use::Member(name.into())),
            [root, .., name] if self.loops.contains_key(root) => Some(Use::Member(name.into())),
            _ => None,
        }?;
        Some(if indices > 1 { Use::Picked(Box::new(used)) } else { used })
    }

    /// The last member that a chain of `["name"]`, `[index]` and `.name` picks, from a token on,
    /// and how many computed indices follow it.
    fn accessor(&self, start: usize) -> (Option<&'a str>, usize) {
        const LONGEST: usize = 48;
        let (mut member, mut indices, mut depth) = (None, 0, 0);
        for index in start..self.tokens.len().min(start + LONGEST) {
            match self.kind(index) {
                Kind::Open(opener) if depth > 0 || opener == '[' => {
                    let is_name =
                        self.kind(index + 1) == Kind::Text && self.kind(index + 2) == Kind::Close;
                    match depth {
                        0 if is_name => (member, indices) = (Some(self.text(index + 1)), 0),
                        0 => indices += 1,
                        _ => {}
                    }
                    depth += 1;
                }
                Kind::Close if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                Kind::Word if self.text(index).starts_with('.') => {
                    (member, indices) = (self.text(index).rsplit('.').next(), 0);
                }
                _ => break,
            }
        }
        (member, indices)
    }

    fn literal(&mut self, index: usize) {
        let text = self.text(index);
        let is_template = self.frame.opener == '"';
        let (call, argument) =
            &self.outer.last().filter(|_| is_template).unwrap_or(&self.frame).call;
        let used = match (call.as_str(), argument) {
            ("parameters" | "variables", _) => match self.accessor(index + 2).0 {
                Some(member) => Use::Member(member.into()),
                None => Use::Declared(text.into()),
            },
            ("readenvironmentvariable", 0) => return,
            ("lookup", 1) => Use::Member(text.into()),
            (call, 0) if FILE_READERS.contains(&call) => Use::File(text.into()),
            _ => return self.add_literal(self.tokens[index].range.clone()),
        };
        self.current().uses.push(used);
    }

    fn add_literal(&mut self, Range { start, end }: Range<usize>) {
        let entry = self.frame.member.unwrap_or(self.frame.entry);
        let range = self.offset + start..self.offset + end;
        self.outline.literals.push(Literal { file: self.file, range, entry });
    }

    fn open(&mut self, opener: char, index: usize) {
        let previous = index.wrapping_sub(1);
        let touches = matches!(self.kind(previous), Kind::Word | Kind::Close)
            && self.tokens[previous].range.end == self.tokens[index].range.start;
        let is_call = opener == '(' && self.kind(previous) == Kind::Word;
        let call = if is_call { self.text(previous).rsplit('.').next() } else { None };
        let call = call.unwrap_or_default().to_ascii_lowercase();
        let is_block = opener == '{' && self.frame.member.is_none() && self.bicep.is_none();
        let header = if is_block { self.header(index) } else { vec![] };
        if matches!(header[..], ["resource" | "data" | "module" | "variable" | "output", _, ..]) {
            // These stand only at the top, so whatever is still open lacks its closing bracket.
            self.frame = self.outer.drain(..).next().unwrap_or(std::mem::take(&mut self.frame));
        }
        let (block, name) = match header[..] {
            ["resource" | "data", kind, ..] => (format!("resource {kind}"), ""),
            [kind @ ("variable" | "output" | "dynamic" | "feature"), label, ..] => {
                (kind.to_owned(), label)
            }
            [name] => (name.to_owned(), name),
            [kind, ..] => (kind.to_owned(), ""),
            [] => (String::new(), if call == "sensitive" { "sensitive()" } else { "" }),
        };
        let parent = self.frame.member.filter(|_| header.is_empty()).unwrap_or(self.frame.entry);
        let parent = self.declare_loop_item(index).unwrap_or(parent);
        let entry = self.outline.push(self.file, Some(parent), name);
        if let ["resource" | "data", kind, label] = header[..]
            && is_among(kind, RELAYS)
        {
            self.outline.relays.entry(format!("{kind}.{label}")).or_default().push(entry);
        }
        self.outline.entries[entry].block = self.bicep_block(index).unwrap_or(block);
        self.outline.entries[entry].joins = opener == '"' || call == "concat";
        self.outline.entries[entry].is_aside = is_among(&call, SELECTORS)
            || (opener == '[' && touches)
            || (is_call && self.is_decorator(previous));
        let frame = Frame { opener, entry, call: (call, 0), ..Frame::default() };
        self.outer.push(std::mem::replace(&mut self.frame, frame));
    }

    /// A bracket never ends a template, and the end of a template closes all that it opened.
    fn close(&mut self, index: usize) {
        let ends_template = self.tokens[index].range.is_empty();
        if self.frame.opener == '"' && !ends_template {
            return;
        }
        while let Some(outer) = self.outer.pop() {
            if std::mem::replace(&mut self.frame, outer).opener == '"' || !ends_template {
                return;
            }
        }
    }

    /// The name of the item before the `in` of a loop. In Bicep's `(item, index)` it is the first.
    fn loop_item(&self, at: usize) -> &'a str {
        let has_index =
            at >= 4 && self.kind(at - 1) == Kind::Close && self.kind(at - 3) == Kind::Comma;
        self.text(at - if has_index { 4 } else { 1 })
    }

    fn is_collection(&self, index: usize) -> bool {
        let is_member = self.text(index).starts_with('.');
        is_member
            || (index > 0 && self.kind(index - 1) == Kind::Word && self.text(index - 1) == "in")
    }

    fn is_label(&self, index: usize) -> bool {
        let after = [self.kind(index + 1), self.kind(index + 2)];
        matches!(self.kind(index.wrapping_sub(1)), Kind::Word | Kind::Text)
            && matches!(after, [Kind::Open('{'), _] | [Kind::Text, Kind::Open('{')])
    }

    /// The type and labels before a brace.
    fn header(&self, brace: usize) -> Vec<&'a str> {
        let is_part = |index: &usize| matches!(self.kind(*index), Kind::Word | Kind::Text);
        let parts = (0..brace).rev().take(3).take_while(is_part).count();
        (brace - parts..brace).map(|index| self.text(index)).collect()
    }

    fn current(&mut self) -> &mut Entry {
        &mut self.outline.entries[self.frame.member.unwrap_or(self.frame.entry)]
    }

    fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::Newline, |token| token.kind)
    }

    fn text(&self, index: usize) -> &'a str {
        &self.text[self.tokens[index].range.clone()]
    }
}

/// Whether a line end between two tokens ends an attribute.
fn ends_value(previous: Kind, next: Kind) -> bool {
    !matches!(previous, Kind::Equals | Kind::Colon | Kind::Question | Kind::Newline)
        && !matches!(next, Kind::Colon | Kind::Question)
}
