//! Writes a new value in the layout of the file that it goes to.

use super::gaps::is_blank;
use crate::{New, Origin, SourceFile, Sources};

/// How much of a file is looked at to find its step of indentation.
const SAMPLED_BYTES: usize = 2048;

/// How a format that is written in JSON spells what JSON leaves open.
pub trait Spelling {
    /// Whether the text is read even if it lacks its last brackets, as a paste may.
    fn may_be_unclosed(&self) -> bool {
        false
    }

    /// A string or key with its quotes, escaped so that the format reads it as this very text.
    fn string(&self, text: &str) -> String;

    /// A [`New::Expression`] or [`New::Call`] as a JSON value, or `None` if there is no such thing.
    fn expression(&self, expression: &New) -> Option<String>;
}

pub(super) struct Renderer<'a> {
    sources: &'a Sources,
    pub(super) spelling: &'a dyn Spelling,
    pub(super) line_end: &'static str,
    /// What one level of nesting adds to the indentation.
    pub(super) step: &'a str,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(sources: &'a Sources, file: &'a SourceFile, with: &'a dyn Spelling) -> Self {
        Self { sources, spelling: with, line_end: file.line_end(), step: step_of(&file.text) }
    }

    /// A member or item on a line with this indentation. Without one, it stays on one line.
    pub(super) fn entry(
        &self,
        key: Option<&str>,
        new: &New,
        indent: Option<&str>,
    ) -> Option<String> {
        let value = match new {
            New::Null => "null".to_owned(),
            New::Bool(flag) => flag.to_string(),
            New::Number(number) => number.to_string(),
            New::String(text) => self.spelling.string(text),
            New::Expression(_) | New::Call(..) => self.spelling.expression(new)?,
            New::Reference(_) => return None,
            New::Copy(origin) => self.copy(origin, indent),
            New::List(items) => {
                let entries: Vec<_> = items.iter().map(|item| (None, item)).collect();
                format!("[{}]", self.entries(&entries, indent, "")?)
            }
            New::Object(members) | New::Block(members) => {
                let entries: Vec<_> =
                    members.iter().map(|(key, new)| (Some(&**key), new)).collect();
                format!("{{{}}}", self.entries(&entries, indent, " ")?)
            }
        };
        Some(match key {
            Some(key) => format!("{}: {value}", self.spelling.string(key)),
            None => value,
        })
    }

    /// All that stands between two brackets. `padding` is for brackets on one line.
    pub(super) fn entries(
        &self,
        entries: &[(Option<&str>, &New)],
        indent: Option<&str>,
        padding: &str,
    ) -> Option<String> {
        if entries.is_empty() {
            return Some(String::new());
        }
        let Some(indent) = indent else {
            return Some(format!("{padding}{}{padding}", self.run(entries, None)?));
        };
        let (end, inner) = (self.line_end, format!("{indent}{}", self.step));
        Some(format!("{end}{inner}{}{end}{indent}", self.run(entries, Some(&inner))?))
    }

    /// Entries with the commas and line breaks between them.
    pub(super) fn run(
        &self,
        entries: &[(Option<&str>, &New)],
        indent: Option<&str>,
    ) -> Option<String> {
        let separator = format!(",{}", self.space(indent));
        let texts = entries.iter().map(|(key, new)| self.entry(*key, new, indent));
        Some(texts.collect::<Option<Vec<_>>>()?.join(&separator))
    }

    /// What stands before an entry.
    pub(super) fn space(&self, indent: Option<&str>) -> String {
        indent.map_or(" ".to_owned(), |indent| format!("{}{indent}", self.line_end))
    }

    fn copy(&self, origin: &Origin, indent: Option<&str>) -> String {
        let text = self.sources.text(origin.span);
        // Indenting a string that spans lines would change it.
        let Some(indent) = indent.filter(|_| !text.starts_with('"')) else { return text.into() };
        let old = self.sources.file(origin.span.file).indentation(origin.span.start as usize);
        let lines: Vec<_> =
            text.lines().map(|line| line.strip_prefix(old).unwrap_or(line)).collect();
        lines.join(&self.space(Some(indent)))
    }
}

/// The smallest increase of indentation from one line to the next.
fn step_of(text: &str) -> &str {
    let indents: Vec<_> = (text[..text.floor_char_boundary(SAMPLED_BYTES)].lines())
        .filter_map(|line| Some(&line[..line.find(|c| !is_blank(c))?]))
        .collect();
    let steps = indents.windows(2).filter_map(|pair| pair[1].strip_prefix(pair[0]));
    let is_step = |step: &&str| *step == "\t" || step.len() > 1;
    steps.filter(is_step).min_by_key(|step| step.len()).unwrap_or("  ")
}
