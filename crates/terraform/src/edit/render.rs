//! Writes new values as HCL, laid out as `terraform fmt` would.

use vmsslint_source::{New, Origin, Sources, json};

use super::lines::{self, is_headless, margin_at, tokens_of};
use super::{Editor, align};
use crate::kinds;
use crate::syntax::lexer::ends_in_heredoc;
use crate::syntax::text::{is_identifier, margin, without_templates};
use crate::syntax::token::{Kind, OPEN_BRACE};

/// Writes text that starts in the middle of a line with a given margin.
#[derive(Clone)]
pub(super) struct Writer<'a> {
    sources: &'a Sources,
    pub(super) margin: String,
    unit: &'a str,
    /// Whether objects stay on one line.
    inline: bool,
}

impl<'a> Editor<'a> {
    /// A writer for the line that holds `offset`.
    pub(super) fn writer(&self, offset: usize) -> Writer<'a> {
        let (margin, unit) = (self.margin(offset).into(), lines::indent_unit(self.file, offset));
        Writer { sources: self.sources, margin, unit, inline: false }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn for_one_line(sources: &'a Sources) -> Self {
        Self { sources, margin: String::new(), unit: "", inline: true }
    }

    /// This writer, for a place where a value should not take several lines.
    pub(super) fn inline(self) -> Self {
        Self { inline: true, ..self }
    }

    pub(super) fn indented(&self) -> Self {
        Self { margin: format!("{}{}", self.margin, self.unit), ..self.clone() }
    }

    /// Ends a line and starts the next.
    pub(super) fn newline(&self) -> String {
        format!("\n{}", self.margin)
    }

    /// Ends a line and adds an empty one, which in quoted Markdown is quoted too.
    pub(super) fn blank_line(&self) -> String {
        format!("\n{}", self.margin.trim_end())
    }

    /// An attribute or a nested block.
    pub(super) fn structure(&self, name: &str, value: &New) -> Option<String> {
        is_identifier(name).then_some(())?;
        match value {
            New::Copy(origin) if self.is_dynamic(origin) => self.copy(origin, origin.span.start),
            _ if is_block(value) => Some(format!("{name} {}", self.body(value)?)),
            _ => Some(format!("{name} = {}", self.value(value)?)),
        }
    }

    /// A member of an object literal.
    pub(super) fn member(&self, name: &str, value: &New) -> Option<String> {
        Some(format!("{} = {}", key(name), self.value(value)?))
    }

    /// The braces of a block, with what is between them.
    pub(super) fn body(&self, body: &New) -> Option<String> {
        let members = match body {
            New::Block(members) | New::Object(members) => members,
            New::Copy(origin) if is_block(body) && !is_headless(origin) => {
                let text = &self.sources.file(origin.span.file).text;
                text.get(origin.span.range())?;
                let tokens = tokens_of(text, origin.span.range()).tokens;
                let open = tokens.iter().find(|token| token.kind == OPEN_BRACE)?;
                return self.copy(origin, open.start() as u32);
            }
            _ => return None,
        };
        let inner = self.indented();
        let mut text = String::new();
        for (index, (name, value)) in members.iter().enumerate() {
            if index > 0 && (is_block(value) || is_block(&members[index - 1].1)) {
                text += &inner.blank_line();
            }
            text += &(inner.newline() + &inner.structure(name, value)?);
        }
        Some(self.enclose('{', &text, '}'))
    }

    pub(super) fn value(&self, value: &New) -> Option<String> {
        Some(match value {
            New::Null => "null".to_owned(),
            New::Bool(flag) => flag.to_string(),
            New::Number(number) => number.is_finite().then(|| number.to_string())?,
            New::String(text) => quoted(text),
            New::Expression(text) => self.reindented(text, ""),
            New::Call(function, arguments) => format!("{function}({})", self.in_line(arguments)?),
            New::List(items) => self.list(items)?,
            New::Object(members) | New::Block(members) => self.object(members)?,
            New::Copy(origin) if origin.syntax == kinds::EXPRESSION => {
                self.copy(origin, origin.span.start)?
            }
            New::Copy(_) | New::Reference(_) => return None,
        })
    }

    /// A value that something may follow on its line, which a heredoc does not allow.
    pub(super) fn operand(&self, value: &New) -> Option<String> {
        let text = self.value(value)?;
        Some(if ends_in_heredoc(&text) { text + &self.newline() } else { text })
    }

    fn in_line(&self, items: &[New]) -> Option<String> {
        let items: Option<Vec<_>> = items.iter().map(|item| self.operand(item)).collect();
        Some(items?.join(", "))
    }

    fn list(&self, items: &[New]) -> Option<String> {
        if self.inline || !items.iter().any(|item| matches!(item, New::Object(_) | New::Block(_))) {
            return Some(format!("[{}]", self.in_line(items)?));
        }
        let inner = self.indented();
        let lines = items.iter().map(|item| Some(inner.newline() + &inner.operand(item)? + ","));
        Some(self.enclose('[', &lines.collect::<Option<String>>()?, ']'))
    }

    fn object(&self, members: &[(String, New)]) -> Option<String> {
        if self.inline && !members.is_empty() {
            let written = (members.iter())
                .map(|(name, value)| Some(format!("{} = {}", key(name), self.operand(value)?)));
            return Some(format!("{{ {} }}", written.collect::<Option<Vec<_>>>()?.join(", ")));
        }
        let inner = self.indented();
        let lines = members.iter().map(|(name, v)| Some(inner.newline() + &inner.member(name, v)?));
        Some(self.enclose('{', &lines.collect::<Option<String>>()?, '}'))
    }

    fn enclose(&self, open: char, lines: &str, close: char) -> String {
        let end = if lines.is_empty() { String::new() } else { self.newline() };
        format!("{open}{}{end}{close}", align::aligned(lines))
    }

    fn is_dynamic(&self, origin: &Origin) -> bool {
        origin.syntax == kinds::BLOCK && super::body::is_dynamic(self.sources.text(origin.span))
    }

    /// The text of an origin from `start` on.
    fn copy(&self, origin: &Origin, start: u32) -> Option<String> {
        let file = self.sources.file(origin.span.file);
        let text = file.text.get(start as usize..origin.span.end as usize)?;
        Some(self.reindented(text, margin_at(file, start as usize)))
    }

    /// Moves lines from the margin `old` to this one. Those of a heredoc are data, and stay.
    fn reindented(&self, text: &str, old: &str) -> String {
        let mut result = String::new();
        let mut done = 0;
        for token in tokens_of(text, 0..text.len()).tokens {
            let line = &text[token.end()..];
            let is_empty = line[margin(line).len()..].starts_with(['\r', '\n']);
            if token.kind == Kind::Newline && line.starts_with(old) && !is_empty {
                result += &text[done..token.end()];
                result += &self.margin;
                done = token.end() + old.len();
            }
        }
        result + &text[done..]
    }
}

pub(super) fn is_block(value: &New) -> bool {
    match value {
        New::Copy(origin) => origin.syntax == kinds::BLOCK,
        _ => matches!(value, New::Block(_)),
    }
}

/// The key of an object's member, in quotes where it needs them.
pub(super) fn key(name: &str) -> String {
    let is_keyword = matches!(name, "for" | "null" | "true" | "false");
    if is_identifier(name) && !is_keyword { name.to_owned() } else { quoted(name) }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", without_templates(&with_escapes(text)))
}

/// Escapes what may not stand between quotes, as JSON does.
pub(super) fn with_escapes(text: &str) -> String {
    let quoted = json::quoted(text);
    quoted[1..quoted.len() - 1].to_owned()
}
