//! Adds attributes, blocks, members and items where a person would write them.

use vmsslint_source::{New, Origin};

use super::body::{Body, name_of, value_of};
use super::lines::{content, is_headless, is_line_comment, next_line, tokens_of};
use super::render::{Writer, is_block};
use super::{Editor, align};
use crate::kinds;
use crate::syntax::text::rest_of_line;
use crate::syntax::token::{self, Bracket, Kind, OPEN_BRACE, Token, cover, find_outside};

/// What by convention comes last in a block.
const CLOSING: [&str; 4] = ["depends_on", "lifecycle", "provisioner", "connection"];

/// Everything that is added to one place. Items have no name.
pub(super) struct Addition<'a> {
    into: &'a Origin,
    entries: Vec<(Option<&'a str>, &'a New)>,
}

/// A block or an object that gains members, with those that stay in it and a writer for its lines.
struct Holder<'t, 'a> {
    body: &'t Body<'t>,
    members: &'t [&'t [Token]],
    writer: Writer<'a>,
}

impl<'a> Editor<'a> {
    pub(super) fn add(&mut self, into: &'a Origin, name: Option<&'a str>, value: &'a New) {
        let is_same = |other: &Origin| other.span == into.span && other.key == into.key;
        match self.additions.iter_mut().find(|addition| is_same(addition.into)) {
            Some(addition) => addition.entries.push((name, value)),
            None => self.additions.push(Addition { into, entries: vec![(name, value)] }),
        }
    }

    pub(super) fn insert(&mut self, addition: &Addition<'_>) -> Option<()> {
        let into = addition.into;
        let tokens = tokens_of(self.text, into.span.range()).tokens;
        let body = match into.syntax {
            _ if is_headless(into) => Body { open: None, inside: &tokens, close: None },
            kinds::BLOCK => Body::of_block(self.text, &tokens)?,
            _ => Body::of_literal(self.text, &tokens)?,
        };
        if body.open.is_some_and(|open| open.kind == Kind::Open(Bracket::Square)) {
            let items = addition.entries.iter().map(|(name, item)| name.is_none().then_some(*item));
            return self.append(&body, &items.collect::<Option<Vec<_>>>()?);
        }
        body.open.is_none_or(|open| open.kind == OPEN_BRACE).then_some(())?;
        let members = self.staying(token::members(body.inside));
        let mut entries = Vec::new();
        for &(name, value) in &addition.entries {
            let name = name?;
            let namesake = members.iter().rfind(|member| name_of(self.text, member) == name);
            match namesake.and_then(|member| value_of(member)).map(cover) {
                // An attribute that is null counts as absent, and may not be written twice.
                Some(old) => self.splice(old.clone(), self.writer(old.start).value(value)?),
                None => entries.push((name, value)),
            }
        }
        if entries.is_empty() {
            return Some(());
        }
        let writer = self.inner_writer(&body, &members)?;
        let holder = Holder { body: &body, members: &members, writer };
        match into.syntax {
            kinds::BLOCK => self.insert_structures(holder, &entries),
            _ => self.insert_members(holder, &entries),
        }
    }

    fn insert_structures(&mut self, into: Holder<'_, 'a>, entries: &[(&str, &New)]) -> Option<()> {
        let Holder { body, members, writer } = into;
        // The text to add after each number of members.
        let mut places = vec![String::new(); members.len() + 1];
        let rank = |(name, value): &&(&str, &New)| (CLOSING.contains(name), is_block(value));
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by_key(rank);
        let mut needs_space = vec![false; places.len()];
        for entry @ (name, value) in entries {
            let stands_apart = rank(&entry) != (false, false);
            let place = self.place_among(members, name, value);
            if stands_apart && (place > 0 || !places[0].is_empty()) {
                places[place] += &writer.blank_line();
            }
            places[place] += &(writer.newline() + &writer.structure(name, value)?);
            needs_space[place] = place < members.len() && (stands_apart || place == 0);
        }
        self.open_up(body, members, &writer);
        for (place, text) in places.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let mut text = align::aligned(text);
            let at = match (place.checked_sub(1), body.open) {
                (Some(previous), _) => self.line_end_after(cover(members[previous]).end),
                (None, Some(open)) => self.line_end_after(open.end()),
                (None, None) => {
                    let at = self.file.line_start(body.inside.first()?.start());
                    self.splice(at..at, format!("{}{}\n", &text[1..], writer.blank_line()));
                    continue;
                }
            };
            let next = rest_of_line(self.text, next_line(self.text, at));
            if needs_space[place] && (self.is_one_line(body) || !content(next).is_empty()) {
                text += &writer.blank_line();
            }
            self.splice(at..at, text);
        }
        self.close_up(body, members);
        Some(())
    }

    /// How many of a block's members come before a new one.
    fn place_among(&self, members: &[&[Token]], name: &str, value: &New) -> usize {
        let named = |member: &[Token]| name_of(self.text, member);
        let after = |found: Option<usize>| found.map(|index| index + 1);
        if CLOSING.contains(&name) {
            return members.len();
        }
        if is_block(value) {
            return after(members.iter().rposition(|member| named(member) == name))
                .or(after(members.iter().rposition(|member| !CLOSING.contains(&named(member)))))
                .unwrap_or(0);
        }
        let is_attribute = |member: &[Token]| value_of(member).is_some();
        let is_plain = |member: &&[Token]| {
            is_attribute(member)
                && !["tags", "depends_on"].contains(&named(member))
                && !self.text[cover(member)].contains('\n')
        };
        let leading = members.iter().take_while(|m| is_attribute(m) || m[0].kind == Kind::Dots);
        let leading = &members[..leading.count()];
        after(leading.iter().rposition(is_plain))
            .or(after(leading.iter().rposition(|member| named(member) != "depends_on")))
            .or(after(members.iter().rposition(is_plain)))
            .unwrap_or(0)
    }

    fn insert_members(&mut self, into: Holder<'_, 'a>, entries: &[(&str, &New)]) -> Option<()> {
        let Holder { body, members, writer } = into;
        let last = members.last().map(|member| cover(member).end);
        if let Some(end) = last.filter(|_| self.is_one_line(body)) {
            let writer = writer.inline();
            for (name, value) in entries {
                self.splice(end..end, format!(", {}", writer.member(name, value)?));
            }
            return Some(());
        }
        let comma = last.and_then(|end| comma_after(body, end));
        let mut text = String::new();
        for (name, value) in entries {
            text += &(writer.newline() + &writer.member(name, value)?);
            text += if comma.is_some() { "," } else { "" };
        }
        let at = self.line_end_after(comma.or(last).unwrap_or(body.open?.end()));
        self.splice(at..at, align::aligned(&text));
        self.close_up(body, members);
        Some(())
    }

    fn append(&mut self, body: &Body<'_>, new: &[&New]) -> Option<()> {
        let items = self.staying(token::items(body.inside));
        let (open, close) = (body.open?.end(), body.close?.start());
        let last = items.last().map(|item| cover(item).end);
        let is_spread = content(&self.text[self.file.line_start(close)..close]).is_empty();
        if !is_spread {
            let (at, mut separator) = last.map_or((open, ""), |end| (end, ", "));
            let writer = self.writer(at);
            let writer = if self.is_one_line(body) { writer.inline() } else { writer };
            for item in new {
                self.splice(at..at, format!("{separator}{}", writer.operand(item)?));
                separator = ", ";
            }
            return Some(());
        }
        let writer = self.inner_writer(body, &items)?;
        let comma = last.and_then(|end| comma_after(body, end));
        if let Some(end) = last.filter(|_| comma.is_none()) {
            let is_heredoc = items.last()?.last()?.kind == Kind::Close(Bracket::Heredoc);
            self.splice(end..end, if is_heredoc { writer.newline() + "," } else { ",".into() });
        }
        let at = self.line_end_after(comma.or(last).unwrap_or(open));
        for item in new {
            self.splice(at..at, writer.newline() + &writer.operand(item)? + ",");
        }
        Some(())
    }

    /// Moves the one attribute of a one-line block to a line of its own.
    fn open_up(&mut self, body: &Body<'_>, members: &[&[Token]], writer: &Writer<'_>) {
        if let (Some(open), Some(first), true) =
            (body.open, members.first(), self.is_one_line(body))
        {
            let gap = &self.text[open.end()..first[0].start()];
            self.splice(open.end() + gap.trim_end().len()..first[0].start(), writer.newline());
        }
    }

    /// Moves the closing brace of what was on one line to a line of its own.
    fn close_up(&mut self, body: &Body<'_>, members: &[&[Token]]) {
        if let (Some(close), true) = (body.close, self.is_one_line(body)) {
            let end = self.text[..close.start()].trim_end().len();
            let start = if members.is_empty() { close.start() } else { end };
            self.splice(end..start, "");
            self.splice(start..close.start(), self.writer(close.start()).newline());
        }
    }

    fn is_one_line(&self, body: &Body<'_>) -> bool {
        body.close.is_some() && find_outside(body.inside, |kind| kind == Kind::Newline).is_none()
    }

    /// A writer for the lines of a body, with the margin of those that it has.
    fn inner_writer(&self, body: &Body<'_>, members: &[&[Token]]) -> Option<Writer<'a>> {
        let Some(open) = body.open else { return Some(self.writer(body.inside.first()?.start())) };
        let line = self.file.line_start(open.start());
        let mut starts = members.iter().filter(|m| m[0].kind != Kind::Dots).map(|m| m[0].start());
        Some(match starts.find(|&start| self.file.line_start(start) > line) {
            Some(start) if !self.is_one_line(body) => self.writer(start),
            _ => self.writer(open.start()).indented(),
        })
    }

    fn staying<'t>(&self, mut members: Vec<&'t [Token]>) -> Vec<&'t [Token]> {
        members.retain(|member| {
            let last = cover(member).end - 1;
            !self.removed.iter().any(|gone| gone.contains(&last) && gone.start <= member[0].end())
        });
        members
    }

    /// The end of the line, if only a comment follows `offset` on it. Otherwise `offset`.
    pub(super) fn line_end_after(&self, offset: usize) -> usize {
        let rest = rest_of_line(self.text, offset);
        let words = rest.trim();
        let is_comment = is_line_comment(words) || words.starts_with("/*") && words.ends_with("*/");
        offset + if words.is_empty() || is_comment { rest.len() } else { 0 }
    }
}

/// The end of the comma that follows the member or item which ends at `end`.
fn comma_after(body: &Body<'_>, end: usize) -> Option<usize> {
    let next = body.inside.iter().find(|token| token.start() >= end && !token.is_blank())?;
    (next.kind == Kind::Comma).then(|| next.end())
}
