//! Reads tokens into an outline. Brackets need not match.

use std::ops::Range;

use rustc_hash::FxHashMap;
use vmsslint_source::notation::{Block, Kind, Notation, Term, Use};

use super::declared::Declared;
use super::names::Meaning;
use super::outline::{Entry, Literal, Outline};
use super::terms::is;
use super::tokens::{Token, tokens};

/// A file, and one way to read it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'r, 'a> {
    pub(super) file: usize,
    pub(super) text: &'a str,
    pub(super) notation: &'r Notation,
    /// Set where keywords declare names.
    pub(super) declared: Option<&'r Declared<'a>>,
}

/// A pair of brackets that is still open.
#[derive(Default)]
struct Frame<'a> {
    opener: char,
    entry: usize,
    /// The attribute or member whose value is being read.
    member: Option<usize>,
    /// The function that is called, and which of its arguments is being read.
    call: (&'a str, usize),
    /// How many `?` still lack their `:`.
    conditions: usize,
    /// Whether a decorator makes the next name secret.
    is_secure: bool,
}

struct Reader<'r, 'a> {
    outline: &'r mut Outline<'a>,
    subject: Subject<'r, 'a>,
    tokens: &'r [Token],
    offset: usize,
    frame: Frame<'a>,
    outer: Vec<Frame<'a>>,
    /// For the variable of each `for`, the token that names its collection.
    loops: FxHashMap<&'a str, usize>,
    /// What a keyword has declared the next body to be.
    body: Option<Block>,
}

impl<'a> Outline<'a> {
    /// Adds the code that stands at an offset of a file, and returns the places of its comments.
    pub(super) fn add(
        &mut self,
        subject: Subject<'_, 'a>,
        offset: usize,
        code: &str,
    ) -> Vec<Range<usize>> {
        let mut tokens = tokens(code, subject.notation);
        let comments = tokens.extract_if(.., |it| it.kind == Kind::Comment);
        let comments = comments.map(|comment| comment.range).collect();
        let frame =
            Frame { opener: '{', entry: self.push(subject.file, None, ""), ..Frame::default() };
        let (outer, loops, body) = Default::default();
        let (outline, tokens, mut index) = (self, &*tokens, 0);
        let mut reader = Reader { outline, subject, tokens, offset, frame, outer, loops, body };
        while index < tokens.len() {
            let header = reader.declaration(index);
            if header.is_none() {
                reader.read(index);
            }
            index += header.unwrap_or(1);
        }
        comments
    }
}

impl<'a> Reader<'_, 'a> {
    /// Reads a keyword that starts a line, with its name, and returns how many tokens that took.
    fn declaration(&mut self, index: usize) -> Option<usize> {
        self.subject.declared?;
        let kinds = [index.wrapping_sub(1), index, index + 1].map(|it| self.kind(it));
        if kinds != [Kind::Newline, Kind::Word, Kind::Word] || self.frame.opener == '"' {
            return None;
        }
        let length = if self.kind(index + 2) == Kind::Text { 3 } else { 2 };
        let words: Vec<_> = (index..index + length).map(|it| self.text(it)).collect();
        let (name, block) = (self.subject.notation.heading)(&words)?;
        let is_resource = matches!(block, Block::Resource | Block::Secret);
        let is_secure = std::mem::take(&mut self.frame.is_secure);
        if !is_resource {
            self.close_all();
        }
        self.frame.member = (!name.is_empty()).then(|| self.push(self.frame.entry, name, block));
        self.current().is_secure |= is_secure;
        (self.frame.conditions, self.body) = (0, is_resource.then_some(block));
        Some(if name.is_empty() { length } else { 2 })
    }

    fn read(&mut self, index: usize) {
        let (previous, next) = (self.kind(index.wrapping_sub(1)), self.kind(index + 1));
        let declared = self.subject.declared;
        // After a keyword, it is a type that stands before the sign.
        let is_name = (next == Kind::Equals && (declared.is_none() || previous == Kind::Newline))
            || (next == Kind::Colon && self.frame.conditions == 0);
        let is_tested = [previous, next].contains(&Kind::Comparison) || next == Kind::Question;
        let is_reference = |spill: &Range<usize>| {
            !matches!(self.kind(index), Kind::Text | Kind::Open(_))
                && declared.is_some_and(|it| it.is_reference(self.slice(spill)))
        };
        if let Some(spill) = self.tokens[index].spill.clone().filter(|it| !is_reference(it)) {
            self.add_literal(spill);
        }
        let is_collection = || self.text(index).starts_with('.') || self.follows_in(index);
        match self.kind(index) {
            // The collection of a `for`, whose items are followed where they are used.
            Kind::Word if is_name && next == Kind::Colon && is_collection() => {}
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
            Kind::Newline if previous == Kind::Other && self.text(index - 1) == "=>" => {}
            Kind::Newline if self.frame.opener == '{' && ends_value(previous, next) => {
                (self.frame.member, self.frame.conditions) = (None, 0);
            }
            _ => {}
        }
    }

    fn name(&mut self, index: usize) {
        let name = self.text(index).trim_start_matches('-');
        let entry = self.push(self.frame.entry, name, Block::Value);
        self.frame.member = Some(entry);
        self.current().is_secure = std::mem::take(&mut self.frame.is_secure);
        if is(name, Term::Collection) {
            self.outline.entries[self.frame.entry].collection = self.frame.member;
        }
        if self.current().meaning.is_secret() {
            let holders = self.outline.above(entry).skip(1).step_by(2).take(2);
            let above: Vec<_> = holders.map(|holder| self.outline.entries[holder].name).collect();
            if (self.subject.notation.is_label)(&above) {
                self.current().meaning = Meaning::Neutral;
            }
        }
    }

    fn word(&mut self, index: usize) {
        let word = self.text(index);
        if word == "in" && index > 0 && self.kind(index + 1) == Kind::Word {
            self.loops.insert(self.loop_item(index), index + 1);
        }
        let previous = self.kind(index.wrapping_sub(1));
        if word == "as" && [previous, self.kind(index + 1)] == [Kind::Word; 2] {
            self.declare_alias(index);
        }
        self.frame.is_secure |= previous == Kind::Decorator && is(last_name(word), Term::Conceals);
        let is_loop_header = self.kind(index + 1) == Kind::Word && self.text(index + 1) != "if";
        let is_looked_into = self.frame.call.1 == 0
            && self.kind(index + 2) == Kind::Text
            && is(self.frame.call.0, Term::ReadsMember);
        let used = if is_loop_header || is_looked_into { None } else { self.reference(index) };
        let entry = self.current();
        entry.is_true |= word == "true";
        entry.is_secure |= previous == Kind::Word && is(word, Term::SecretType);
        entry.uses.extend(used);
    }

    /// What the reference at a word stands for, and whether several computed indices pick from it.
    fn reference(&self, index: usize) -> Option<(Use<'a>, bool)> {
        let path_at = |index| {
            let (member, indices) = self.accessor(index + 1);
            // Neither an index nor the dots that spread a list are names.
            let names = self.text(index).trim_end_matches('.').split('.');
            let names =
                names.map(|it| it.trim_matches(['?', '!'])).filter(|it| it.parse::<u8>().is_err());
            (Vec::from_iter(names.chain(member)), indices)
        };
        let (mut path, indices) = path_at(index);
        let collection = self.loops.get(path.first()?);
        if let (Some(&collection), 1) = (collection, path.len()) {
            path = path_at(collection).0;
        }
        let of_item = || match path[..] {
            [root, .., name] if self.loops.contains_key(root) => Some(Use::Member(name)),
            _ => None,
        };
        Some(((self.subject.notation.reference)(&path).or_else(of_item)?, indices > 1))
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
                    (member, indices) = (Some(last_name(self.text(index))), 0);
                }
                _ => break,
            }
        }
        (member, indices)
    }

    fn literal(&mut self, index: usize) {
        let text = self.text(index);
        self.current().is_true |= text == "true";
        self.current().uses.extend(embedded_uses(text).map(|used| (used, false)));
        let is_template = self.frame.opener == '"';
        let (call, argument) =
            self.outer.last().filter(|_| is_template).unwrap_or(&self.frame).call;
        let used = match argument {
            _ if call.is_empty() => return self.add_literal(self.tokens[index].range.clone()),
            _ if is(call, Term::ReadsDeclared) => {
                self.accessor(index + 2).0.map_or(Use::Declared(text), |it| Use::MemberOf(text, it))
            }
            0 if is(call, Term::ReadsEnvironment) => return,
            0 if is(call, Term::ReadsFile) => Use::File(text),
            1 if is(call, Term::ReadsMember) => Use::Member(text),
            _ => return self.add_literal(self.tokens[index].range.clone()),
        };
        self.current().uses.push((used, false));
    }

    fn add_literal(&mut self, Range { start, end }: Range<usize>) {
        let entry = self.frame.member.unwrap_or(self.frame.entry);
        let range = self.offset + start..self.offset + end;
        self.outline.literals.push(Literal { file: self.subject.file, range, entry });
    }

    fn open(&mut self, opener: char, index: usize) {
        let previous = index.wrapping_sub(1);
        let touches = matches!(self.kind(previous), Kind::Word | Kind::Close)
            && self.tokens[previous].range.end == self.tokens[index].range.start;
        let is_call = opener == '(' && self.kind(previous) == Kind::Word;
        let call = is_call.then(|| last_name(self.text(previous)));
        let calls = |term| call.is_some_and(|call| is(call, term));
        let is_decorator = is_call && self.kind(previous.wrapping_sub(1)) == Kind::Decorator;
        let is_block = opener == '{' && self.frame.member.is_none();
        let header = if is_block { self.header(index) } else { vec![] };
        let is_body = opener == '{'
            && matches!(self.kind(previous), Kind::Equals | Kind::Colon | Kind::Close);
        let (name, block) =
            (self.subject.notation.heading)(&header).unwrap_or_else(|| match header[..] {
                [name] => (name, Block::Other),
                [_, ..] => ("", Block::Other),
                [] if !is_decorator && calls(Term::Conceals) => {
                    (self.text(previous), Block::Concealed)
                }
                [] => ("", self.body.take_if(|_| is_body).unwrap_or_default()),
            });
        if header.len() > 1 && !matches!(block, Block::Value | Block::Other) {
            self.close_all();
        }
        let parent = self.frame.member.filter(|_| header.is_empty()).unwrap_or(self.frame.entry);
        let parent = self.declare_loop_item(index).unwrap_or(parent);
        let entry = self.push(parent, name, block);
        if let (Block::Relay, [.., kind, label]) = (block, &header[..]) {
            self.outline.relays.entry((kind, label)).or_default().push(entry);
        }
        self.outline.entries[entry].joins = opener == '"' || calls(Term::Joins);
        self.outline.entries[entry].is_aside =
            calls(Term::Selects) || (opener == '[' && touches) || is_decorator;
        let frame =
            Frame { opener, entry, call: (call.unwrap_or_default(), 0), ..Frame::default() };
        self.outer.push(std::mem::replace(&mut self.frame, frame));
    }

    /// Makes a list that a loop spells out the value of a variable with the name of its item.
    fn declare_loop_item(&mut self, index: usize) -> Option<usize> {
        self.subject.declared?;
        let is_list = self.kind(index) == Kind::Open('[') && index > 1 && self.follows_in(index);
        let top = self.outer.first().unwrap_or(&self.frame).entry;
        is_list.then(|| self.push(top, self.loop_item(index - 1), Block::Value))
    }

    /// Makes the name after an `as` a variable that reads the name before it.
    fn declare_alias(&mut self, index: usize) {
        if self.subject.declared.is_some() {
            let top = self.outer.first().unwrap_or(&self.frame).entry;
            let (alias, original) =
                (self.push(top, self.text(index + 1), Block::Value), self.text(index - 1));
            self.outline.entries[alias].uses.push((Use::Declared(original), false));
        }
    }

    /// For what stands only at the top: whatever is still open lacks its closing bracket.
    fn close_all(&mut self) {
        self.frame = self.outer.drain(..).next().unwrap_or(std::mem::take(&mut self.frame));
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

    /// The name of the item before the `in` of a loop. In `(item, index)` it is the first.
    fn loop_item(&self, at: usize) -> &'a str {
        let has_index =
            at >= 4 && self.kind(at - 1) == Kind::Close && self.kind(at - 3) == Kind::Comma;
        self.text(at - if has_index { 4 } else { 1 })
    }

    fn follows_in(&self, index: usize) -> bool {
        self.kind(index.wrapping_sub(1)) == Kind::Word && self.text(index - 1) == "in"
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

    fn push(&mut self, parent: usize, name: &'a str, block: Block) -> usize {
        let entry = self.outline.push(self.subject.file, Some(parent), name);
        self.outline.entries[entry].block = block;
        entry
    }

    fn current(&mut self) -> &mut Entry<'a> {
        &mut self.outline.entries[self.frame.member.unwrap_or(self.frame.entry)]
    }

    fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::Newline, |token| token.kind)
    }

    fn text(&self, index: usize) -> &'a str {
        self.slice(&self.tokens[index].range)
    }

    fn slice(&self, range: &Range<usize>) -> &'a str {
        self.subject
            .text
            .get(self.offset + range.start..self.offset + range.end)
            .unwrap_or_default()
    }
}

/// The declarations that a string reads, if it is an expression of a format which this one embeds.
fn embedded_uses(text: &str) -> impl Iterator<Item = Use<'_>> {
    let calls = text.strip_prefix('[').into_iter().flat_map(|it| it.match_indices("('"));
    calls.filter_map(|(at, _)| {
        let function = text[..=at].rsplit(|c: char| !c.is_ascii_alphabetic()).next()?;
        let (name, _) = text[at + 3..].split_once('\'')?;
        is(function, Term::ReadsDeclared).then_some(Use::Declared(name))
    })
}

fn last_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Whether a line end between two tokens ends an attribute.
fn ends_value(previous: Kind, next: Kind) -> bool {
    !matches!(previous, Kind::Equals | Kind::Colon | Kind::Question | Kind::Newline)
        && !matches!(next, Kind::Colon | Kind::Question)
}
