//! Sorts the top level of a text into blocks, bodies without a header, and prose.

use std::ops::Range;

use vmsslint_source::{Extent, Mode};

use super::header::top_level_labels;
use super::lexer::lex_from;
use super::markdown::Segment;
use super::mender::Mender;
use super::outline::{Flaw, Form, Item, outline};
use super::token::{Fault, Kind, Token, cover, find_outside};
use crate::names::is_variable_file;

/// Nested blocks that have a label.
const LABELLED_INSIDE: [&str; 2] = ["dynamic", "provisioner"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Block,
    /// Belongs inside a block, unless the file is one of values.
    Inner,
    Prose,
}

impl Mender<'_> {
    pub(super) fn segment(&mut self, segment: &Segment) {
        let lexed = lex_from(&self.text[..segment.range.end], segment.range.start);
        for range in lexed.comments.iter().chain(&lexed.odd_spaces) {
            self.blank(range.clone());
        }
        let items = outline(self.text, segment.range.start, &lexed.tokens);
        let roles: Vec<_> = items.iter().map(|item| self.role(item, segment)).collect();
        let mut prose = Vec::new();
        let mut start = 0_usize;
        for run in roles.chunk_by(|a, b| a == b && *a != Role::Block) {
            let previous = start.checked_sub(1).map(|previous| roles[previous]);
            let items = &items[start..start + run.len()];
            start += run.len();
            match run[0] {
                Role::Block => self.chunk(items, false),
                Role::Inner if self.holds_values() => self.chunk(items, false),
                Role::Inner => self.fragment(items, previous),
                Role::Prose => prose.push(self.prose(items, segment)),
            }
        }
        for range in lexed.odd_spaces {
            let index = prose.partition_point(|lines: &Range<usize>| lines.end < range.start);
            if prose.get(index).is_none_or(|lines| range.start < lines.start) {
                self.odd_space(range);
            }
        }
        let id = self.id;
        let comments =
            lexed.comments.into_iter().map(|range| vmsslint_source::Span::new(id, range));
        self.parsed.comments.extend(comments);
    }

    /// Whether attributes belong at the top level, as in a `.tfvars` file.
    fn holds_values(&self) -> bool {
        let name = &self.file.name;
        match self.mode {
            Mode::Paste => is_variable_file(&self.file.name),
            Mode::Project => !name.ends_with(".tf") && !name.ends_with(".tofu"),
        }
    }

    fn role(&self, item: &Item<'_>, segment: &Segment) -> Role {
        let first = &self.text[item.tokens[0].range()];
        match &item.form {
            Form::Block(block) if top_level_labels(first) == Some(block.header.labels) => {
                Role::Block
            }
            _ if segment.is_foreign => Role::Prose,
            Form::Block(block) if block.header.labels > 0 && !LABELLED_INSIDE.contains(&first) => {
                Role::Block
            }
            Form::Attribute { value, .. } if self.mode == Mode::Paste && !self.holds_values() => {
                let is_prose = first.contains(char::is_uppercase) || is_sentence(self.text, value);
                if is_prose { Role::Prose } else { Role::Inner }
            }
            Form::Junk(_) => Role::Prose,
            _ => Role::Inner,
        }
    }

    /// Reports what is not forgiven of some lines, and gives their range.
    fn prose(&mut self, items: &[Item<'_>], segment: &Segment) -> Range<usize> {
        let first = items[0].tokens;
        let end = items.last().map_or(0, |last| cover(last.tokens).end);
        let is_header = |item: &&Item<'_>| match item.tokens {
            [keyword, label, ..] if top_level_labels(&self.text[keyword.range()]) > Some(0) => {
                let line = &self.text[cover(item.tokens)];
                self.text[label.range()].starts_with(['"', '“', '\''])
                    && (line.contains('{') || line.trim_end().ends_with(['"', '”', '\'']))
            }
            _ => false,
        };
        if let Some(header) = items.iter().find(is_header).filter(|_| !segment.is_foreign) {
            let message = "A block must start with its type, its labels in double quotes and `{`, all \
                     on one line.";
            self.error(cover(header.tokens), message);
            self.mark(None, Extent::Partial);
        } else if self.mode == Mode::Project {
            match first[0].kind {
                Kind::Broken(Fault::Comment) => self.flaw(Flaw::At(first[0])),
                _ if self.text[first[0].start()..].starts_with("```") => {
                    self.error(cover(first), "A Markdown code fence is not valid Terraform.");
                }
                _ => self.error(cover(first), "This is not a block, an argument or a comment."),
            }
            self.mark(None, Extent::Partial);
        }
        self.file.line_start(first[0].start())..end
    }

    /// Reads items that belong inside a block whose header is not there.
    fn fragment(&mut self, items: &[Item<'_>], previous: Option<Role>) {
        let is_content =
            |item: &Item<'_>| matches!(item.form, Form::Attribute { .. } | Form::Block(_));
        let is_text = |item: &&Item<'_>| item.tokens[0].kind != Kind::Gap;
        let Some(first) = items.iter().find(is_text) else {
            self.parsed.incomplete |= self.mode == Mode::Paste;
            return;
        };
        let is_project = self.mode == Mode::Project;
        match first.form {
            // A broken header was reported, and this is its body.
            _ if previous == Some(Role::Prose) => {}
            Form::Brace if is_project || previous == Some(Role::Block) => {
                self.error(cover(first.tokens), "This `}` has no matching `{`.");
            }
            Form::Elision => self.dots(cover(first.tokens)),
            _ if is_project => {
                let message = "This belongs inside a block, not at the top level of a file.";
                self.error(first.tokens[0].range(), message);
            }
            _ => {}
        }
        self.mark(None, Extent::Partial);
        let is_brace = |item: &Item<'_>| matches!(item.form, Form::Brace);
        let mut rest = items;
        while !rest.is_empty() {
            let (body, after) = rest.split_at(rest.iter().position(is_brace).unwrap_or(rest.len()));
            rest = after.get(1..).unwrap_or_default();
            // What an indented brace closes, with more to come, is the end of a nested block.
            let next = rest.iter().find(|item| is_content(item) || is_brace(item));
            let is_nested = next.is_some() && after[0].indent != Some(0);
            let start = body.iter().position(is_content);
            let end = body.iter().rposition(is_content);
            if let (Some(start), Some(end), false) = (start, end, is_nested) {
                self.chunk(&body[start..=end], true);
            }
        }
    }
}

/// Whether words or a full stop follow a value, as they do in no expression.
fn is_sentence(text: &str, value: &[Token]) -> bool {
    if value.last().is_some_and(|last| matches!(&text[last.range()], "." | "?" | "!" | ":")) {
        return true;
    }
    let mut rest = value;
    while let Some(word) = find_outside(rest, |kind| kind == Kind::Word) {
        if word > 0 && rest[word - 1].ends_operand() || word == 0 && rest.len() < value.len() {
            return true;
        }
        rest = &rest[word + 1..];
    }
    false
}
