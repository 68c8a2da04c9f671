use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Tag};

use super::scalar::{Dialect, plain, unread};
use crate::{Budget, Data, Origin, Span, Syntax, Value};

/// The deepest nesting that is read, also through aliases.
const DEEPEST: usize = 100;
/// How many members all merges of a text may copy.
const MOST_MERGED: usize = 200_000;

/// Why a text has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub offset: usize,
    /// Names the cause, and repeats nothing of the text.
    pub message: String,
    /// Whether the text is too large or too deep, and may be valid.
    pub is_limit: bool,
}

/// Reads a text of one document, or of none, which is null. Of repeated keys the last wins.
///
/// The syntax is that of YAML 1.2. Readers of 1.1 forgive more: too little indentation inside
/// brackets or quotes, and a comment with no space before it.
///
/// `place` gives the place in a file of a range of the text. Without it, values have no origin.
pub fn parse(
    text: &str,
    dialect: Dialect,
    place: Option<&dyn Fn(Range<usize>) -> Span>,
) -> Result<Value, Fault> {
    let (open, anchors) = Default::default();
    let mut builder =
        Builder { text, dialect, place, cursor: (0, 0), open, anchors, merged: 0, end: 0 };
    let mut document = None;
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            // Only a message about one character quotes the text, after a colon.
            let cause = error.info().split(": `").next().unwrap_or_default();
            fault(builder.offset(*error.marker()), &format!("This is not valid YAML: {cause}."))
        })?;
        let range = builder.offset(span.start)..builder.offset(span.end);
        if document.is_some() && matches!(event, Event::DocumentStart(_)) {
            return Err(fault(range.start, "A second YAML document starts here."));
        }
        document = builder.take(event, range)?.or(document);
    }
    Ok(document.unwrap_or(Value::NULL))
}

struct Builder<'a> {
    text: &'a str,
    dialect: Dialect,
    place: Option<&'a dyn Fn(Range<usize>) -> Span>,
    /// One place, in characters as the parser counts and in bytes.
    cursor: (usize, usize),
    open: Vec<Collection>,
    anchors: FxHashMap<usize, Value>,
    merged: usize,
    /// Where the last thing that was read ends.
    end: usize,
}

/// A list or mapping whose end has not come yet.
#[derive(Default)]
struct Collection {
    start: usize,
    anchor: usize,
    is_mapping: bool,
    /// A list's items have empty keys.
    entries: Vec<(Rc<str>, Value)>,
    places: FxHashMap<Rc<str>, usize>,
    /// The key whose value comes next.
    key: Option<Value>,
}

impl Builder<'_> {
    fn offset(&mut self, marker: Marker) -> usize {
        let (index, offset) = self.cursor;
        let offset = match marker.index().checked_sub(index) {
            Some(ahead) => {
                let next = self.text[offset..].char_indices().nth(ahead);
                next.map_or(self.text.len(), |(at, _)| offset + at)
            }
            None => {
                let back = self.text[..offset].char_indices().nth_back(index - marker.index() - 1);
                back.map_or(0, |(at, _)| at)
            }
        };
        self.cursor = (marker.index(), offset);
        offset
    }

    /// Gives the document's value with its last event.
    fn take(&mut self, event: Event<'_>, range: Range<usize>) -> Result<Option<Value>, Fault> {
        let written = self.text.get(range.clone()).unwrap_or_default();
        let start = range.start;
        let (value, anchor, range) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                // YAML 1.1 adds no line end to a block that ends the text without one.
                let is_cut = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded)
                    && self.dialect != Dialect::Core
                    && range.end == self.text.len()
                    && !written.trim_end_matches(' ').ends_with('\n');
                let text = text.strip_suffix('\n').filter(|_| is_cut).unwrap_or(&text);
                let own = without_properties(written);
                let start = start + written.len() - own.len();
                let range = match style {
                    ScalarStyle::Plain if text.is_empty() => self.end..self.end,
                    _ => start..start + scalar_length(own, style),
                };
                (self.scalar(text, style, tag.as_deref()), anchor, range)
            }
            Event::Alias(anchor) => {
                let inside = || fault(start, "This YAML alias is inside its own anchor.");
                (self.anchors.get(&anchor).cloned().ok_or_else(inside)?, 0, range)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                // The parser starts a list that is not indented after its first dash.
                let before = self.text[..start].trim_end_matches([' ', '\t']).strip_suffix('-');
                let is_member = self.open.last().is_some_and(|parent| parent.key.is_some());
                let start = before.filter(|_| is_member).map_or(start, str::len);
                self.open.push(Collection { start, anchor, is_mapping, ..Collection::default() });
                return if self.open.len() > DEEPEST { Err(limit(start)) } else { Ok(None) };
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Collection { start, anchor, is_mapping, entries, .. } =
                    self.open.pop().unwrap_or_default();
                let value = match is_mapping {
                    true => Value::object(entries),
                    false => Value::list(entries.into_iter().map(|(_, item)| item).collect()),
                };
                let end = if written.starts_with([']', '}']) { range.start + 1 } else { self.end };
                (value, anchor, start..end.max(start))
            }
            _ => return Ok(None),
        };
        if value.depth() > DEEPEST || !Budget::admits(&value) {
            return Err(limit(start));
        }
        self.end = range.end;
        let value = match self.place {
            Some(place) => {
                value.through(crate::Hop::Branch, Origin::new(place(range), Syntax::YAML))
            }
            None => value,
        };
        if anchor != 0 {
            self.anchors.insert(anchor, value.clone());
        }
        self.add(value, start)
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Value {
        match tag.map(|tag| if tag.is_yaml_core_schema() { &*tag.suffix } else { "" }) {
            None if style == ScalarStyle::Plain => plain(text, self.dialect),
            None | Some("str" | "binary") => text.into(),
            Some(_) => unread(text),
        }
    }

    fn add(&mut self, mut value: Value, at: usize) -> Result<Option<Value>, Fault> {
        let Some(parent) = self.open.last_mut() else { return Ok(Some(value)) };
        if !parent.is_mapping {
            parent.entries.push(("".into(), value));
            return Ok(None);
        }
        let Some(key) = parent.key.take() else {
            parent.key = Some(value);
            return Ok(None);
        };
        let name: Rc<str> = match &key.data {
            Data::String(name) => name.clone(),
            Data::Bool(flag) => flag.to_string().into(),
            Data::Number(number) => number.to_string().into(),
            _ => return Err(fault(at, "The YAML key before this is not text.")),
        };
        if &*name != "<<" {
            value.origin.iter_mut().for_each(|it| it.key = key.origin.as_ref().map(|key| key.span));
            parent.insert(name, value, true);
            return Ok(None);
        }
        for source in value.as_list().unwrap_or(std::slice::from_ref(&value)) {
            let no_mapping = || fault(at, "Only a mapping can be merged with `<<`.");
            let members = &source.as_object().ok_or_else(no_mapping)?.members;
            self.merged += members.len() + 1;
            if self.merged > MOST_MERGED {
                return Err(limit(at));
            }
            for (name, member) in members.iter().cloned() {
                parent.insert(name, member, self.dialect == Dialect::Cty);
            }
        }
        Ok(None)
    }
}

impl Collection {
    fn insert(&mut self, name: Rc<str>, value: Value, overrides: bool) {
        let at = *self.places.entry(name.clone()).or_insert(self.entries.len());
        match self.entries.get_mut(at) {
            Some(entry) if overrides => entry.1 = value,
            Some(_) => {}
            None => self.entries.push((name, value)),
        }
    }
}

/// What follows the anchor and the tag of a value.
fn without_properties(mut written: &str) -> &str {
    while written.starts_with(['&', '!']) {
        written = written.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    written
}

/// The parser counts the blanks and the comment after a closing quote as part of the scalar.
fn scalar_length(written: &str, style: ScalarStyle) -> usize {
    let (quote, escape) = match style {
        ScalarStyle::SingleQuoted => (b'\'', b'\''),
        ScalarStyle::DoubleQuoted => (b'"', b'\\'),
        _ => return written.trim_end().len(),
    };
    let mut at = 1;
    while let Some(&byte) = written.as_bytes().get(at) {
        let next = written.as_bytes().get(at + 1);
        match byte {
            _ if byte == escape && (escape != quote || next == Some(&quote)) => at += 2,
            _ if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    written.len()
}

fn fault(offset: usize, message: &str) -> Fault {
    Fault { offset, message: message.to_owned(), is_limit: false }
}

fn limit(offset: usize) -> Fault {
    Fault { is_limit: true, ..fault(offset, "This YAML is too large or too deep to read.") }
}
