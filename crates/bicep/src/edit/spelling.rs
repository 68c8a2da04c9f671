//! Spells new values as Bicep's formatter would.

use vmsslint_source::{New, Referent};

use super::Editor;
use crate::syntax::is_name;

/// A member with its key, or an item.
pub(super) type Entry<'a> = (Option<&'a str>, &'a New);

impl Editor<'_> {
    /// `indent` is that of the line where the value starts. Without it, the value takes one line.
    pub(super) fn spelled(&self, new: &New, indent: Option<&str>) -> Option<String> {
        Some(match new {
            _ if let Some(added) = self.added.as_ref().filter(|it| it.id == *new) => {
                format!("{}.id", added.symbol)
            }
            New::Reference(to) => self.reference(to)?,
            New::Null => "null".into(),
            New::Bool(flag) => flag.to_string(),
            New::Number(number) if number.fract() == 0.0 => number.to_string(),
            New::Number(number) => format!("json('{number}')"),
            New::String(text) => quoted(text),
            New::Expression(text) => text.clone(),
            New::Copy(origin) if origin.syntax == crate::CODE => {
                self.sources.text(origin.span).into()
            }
            New::Copy(_) => return None,
            New::Call(name, arguments) => {
                format!(
                    "{name}({})",
                    self.in_line(&arguments.iter().map(|it| (None, it)).collect::<Vec<_>>())?
                )
            }
            New::List(items) => {
                // A short list of plain values reads best on one line.
                let is_short = items.len() < 4
                    && items.iter().all(|it| it.parts().len() == 1 && it.is_literal());
                let items: Vec<_> = items.iter().map(|it| (None, it)).collect();
                self.bracketed(&items, false, indent.filter(|_| !is_short))?
            }
            New::Object(members) | New::Block(members) => {
                let members: Vec<_> = members.iter().map(|(key, it)| (Some(&**key), it)).collect();
                self.bracketed(&members, true, indent)?
            }
        })
    }

    /// A symbolic name, or an ID that has one in it, so that Bicep sees the dependency.
    fn reference(&self, to: &Referent) -> Option<String> {
        let at = self.file.declarations.iter().position(|it| it.header == to.header)?;
        let outwards = std::iter::successors(Some(&self.file.declarations[at]), |it| {
            Some(&self.file.declarations[it.owner?])
        });
        let symbol = outwards
            .map(|it| it.name.to_string())
            .reduce(|inner, outer| format!("{outer}::{inner}"))?;
        match &to.names[..] {
            _ if to.is_awaited => Some(symbol),
            _ if self.file.declarations[at].repetition().is_some() => None,
            _ if self.file.resource_type(at).eq_ignore_ascii_case(&to.name) => {
                Some(format!("{symbol}.id"))
            }
            [_, part] => Some(format!(
                "resourceId('{}', {symbol}.name, {})",
                to.name,
                self.spelled(part, None)?
            )),
            _ => None,
        }
    }

    pub(super) fn bracketed(
        &self,
        entries: &[Entry<'_>],
        is_object: bool,
        indent: Option<&str>,
    ) -> Option<String> {
        let (open, close, padding) = if is_object { ("{", "}", " ") } else { ("[", "]", "") };
        Some(match indent {
            _ if entries.is_empty() => [open, close].concat(),
            Some(indent) => [
                open,
                self.source.line_end(),
                &self.lines(entries, &self.deeper(indent))?,
                indent,
                close,
            ]
            .concat(),
            None => [open, padding, &self.in_line(entries)?, padding, close].concat(),
        })
    }

    pub(super) fn lines(&self, entries: &[Entry<'_>], indent: &str) -> Option<String> {
        let line =
            |&it| Some([indent, &self.entry(it, Some(indent))?, self.source.line_end()].concat());
        entries.iter().map(line).collect()
    }

    pub(super) fn in_line(&self, entries: &[Entry<'_>]) -> Option<String> {
        Some(entries.iter().map(|&it| self.entry(it, None)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn entry(&self, (name, value): Entry<'_>, indent: Option<&str>) -> Option<String> {
        Some(name.map_or(String::new(), |name| key(name) + ": ") + &self.spelled(value, indent)?)
    }

    /// An indentation with one more step, which is that of the file's first resource.
    pub(super) fn deeper(&self, indent: &str) -> String {
        let first =
            self.file.declarations.iter().find_map(|it| Some((it, it.body()?.parts.first()?)));
        let step = first.and_then(|(declaration, member)| {
            let of = |at: u32| self.source.indentation(at as usize);
            of(member.span.start)
                .strip_prefix(of(declaration.header.start))
                .filter(|_| declaration.repetition().is_none())
        });
        [indent, step.filter(|it| !it.is_empty()).unwrap_or("  ")].concat()
    }
}

pub(crate) fn key(name: &str) -> String {
    if is_name(name) { name.into() } else { quoted(name) }
}

pub(crate) fn quoted(text: &str) -> String {
    let escapes =
        [("\\", "\\\\"), ("'", "\\'"), ("${", "\\${"), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")];
    format!(
        "'{}'",
        escapes.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(plain, escaped))
    )
}

/// A symbolic name for a resource, from its type.
pub(crate) fn symbol_for(kind: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let last = kind.rsplit('/').next().unwrap_or(kind);
    let singular = match last.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => last
            .strip_suffix("es")
            .filter(|it| it.ends_with("ss"))
            .or(last.strip_suffix('s'))
            .unwrap_or(last)
            .into(),
    };
    vmsslint_source::mentions::unused(&singular, is_taken)
}
