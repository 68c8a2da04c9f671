//! `yamlencode` and `yamldecode`.

use std::fmt::Write as _;
use std::ops::Range;

use vmsslint_source::yaml::{self, Dialect};
use vmsslint_source::{Data, Span, Value};

use super::Arguments;
use crate::values::{self, Outcome, Stop};

/// Past this column, Terraform folds a quoted string at its next space.
const WIDTH: usize = 80;
/// A longer key is written in another form.
const LONGEST_KEY: usize = 128;

pub(super) fn decode(given: &Arguments<'_>) -> Outcome {
    decode_at(given, None)
}

/// `place` gives the place in a file of a range of the text.
pub(crate) fn decode_at(
    given: &Arguments<'_>,
    place: Option<&dyn Fn(Range<usize>) -> Span>,
) -> Outcome {
    let text = given.text(0)?;
    // Two bytes of text can make a whole value.
    given.reserve(text.len().saturating_mul(8))?;
    match yaml::parse(&text, Dialect::Cty, place) {
        Err(fault) if fault.is_limit => Err(Stop::Exhausted),
        // Terraform's parser forgives some of what the standard forbids.
        Err(_) => Err(Stop::Undecided),
        // Releases of Terraform differ on a text without a document.
        Ok(value) if value.is_null() && text.lines().all(is_blank) => Err(Stop::Undecided),
        Ok(value) => Ok(value),
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

pub(super) fn encode(given: &Arguments<'_>) -> Outcome {
    let value = &given.values[0];
    if !value.is_known() {
        return Err(Stop::Undecided);
    }
    // Each line is indented by its depth.
    given.reserve(value.weight().saturating_mul(value.depth() + 1))?;
    let mut writer = Writer::default();
    writer.value(value, 0, false)?;
    writer.line(0);
    let is_plain = matches!(value.data, Data::Null | Data::Bool(_) | Data::Number(_));
    writer.text.push_str(if is_plain { "...\n" } else { "" });
    Ok(writer.text.into())
}

#[derive(Default)]
struct Writer {
    text: String,
    column: usize,
}

impl Writer {
    /// `indent` is that of the entries, if it has any. A member's value follows its colon.
    fn value(&mut self, value: &Value, indent: usize, is_member: bool) -> Outcome<()> {
        let entry = |writer: &mut Self, index: usize, indent: usize| {
            if is_member || index > 0 {
                writer.line(indent);
            }
        };
        match &value.data {
            Data::List(list) if !list.items.is_empty() => {
                let indent = if is_member { indent - 2 } else { indent };
                for (index, item) in list.items.iter().enumerate() {
                    entry(self, index, indent);
                    self.put("- ");
                    self.value(item, indent + 2, false)?;
                }
            }
            Data::Object(object) if !object.members.is_empty() => {
                for (index, (key, member)) in values::sorted_members(value)?.into_iter().enumerate()
                {
                    if key.len() > LONGEST_KEY || key.contains(['\n', '\r']) {
                        return Err(Stop::Undecided);
                    }
                    entry(self, index, indent);
                    self.quoted(key, None)?;
                    self.put(":");
                    self.value(member, indent + 2, true)?;
                }
            }
            data => {
                self.put(if is_member { " " } else { "" });
                match data {
                    Data::List(_) => self.put("[]"),
                    Data::Object(_) => self.put("{}"),
                    Data::Null => self.put("null"),
                    Data::String(text) if fits_a_block(text) => self.block(text, indent.max(2)),
                    Data::String(text) => self.quoted(text, Some(indent.max(2)))?,
                    _ => self.put(&values::text(value)?),
                }
            }
        }
        Ok(())
    }

    fn block(&mut self, text: &str, indent: usize) {
        let keeps = text == "\n" || text.ends_with("\n\n");
        self.put(if text.starts_with([' ', '\n']) { "|2" } else { "|" });
        self.put(if keeps { "+" } else { ["-", ""][usize::from(text.ends_with('\n'))] });
        for line in text.split('\n') {
            self.text.push('\n');
            self.column = 0;
            if !line.is_empty() {
                self.line(indent);
                self.put(line);
            }
        }
    }

    /// `indent` is that of further lines, if there may be any.
    fn quoted(&mut self, text: &str, indent: Option<usize>) -> Outcome<()> {
        self.put("\"");
        for (at, character) in text.char_indices() {
            let is_inside = at > 0 && at + 1 < text.len() && !text[..at].ends_with(' ');
            let mut written = String::new();
            match (character, indent) {
                (' ', Some(indent)) if is_inside && self.column > WIDTH => {
                    self.line(indent);
                    written.extend(text[at + 1..].starts_with(' ').then_some('\\'));
                }
                ('"' | '\\' | '\n' | '\r' | '\t', _) => written.extend(character.escape_default()),
                ('\u{10000}'.., _) => _ = write!(written, "\\U{:08X}", u32::from(character)),
                _ if is_printable(character) => written.push(character),
                _ => return Err(Stop::Undecided),
            }
            self.put(&written);
        }
        self.put("\"");
        Ok(())
    }

    /// Starts a line, unless nothing is on this one.
    fn line(&mut self, indent: usize) {
        self.text.extend((self.column > 0).then_some('\n'));
        self.text.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
    }

    fn put(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
    }
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.contains(" \n")
        && !text.ends_with(' ')
        && text.chars().all(|character| character == '\n' || is_printable(character))
}

fn is_printable(character: char) -> bool {
    matches!(character, ' '..='~' | '\u{a0}'..='\u{fffd}')
        && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}')
}
