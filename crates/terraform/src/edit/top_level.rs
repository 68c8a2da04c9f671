//! Adds blocks at the top level of a file.

use vmsslint_source::{New, Origin, Sources, Value, mentions, paths};

use super::Editor;
use super::lines::{above, content, is_line_comment, next_line};
use super::render::quoted;
use crate::names::{is_configuration, is_variable_file};
use crate::syntax::header::opens_top_level_block;
use crate::syntax::lexer::lex;
use crate::syntax::parse_json;
use crate::syntax::text::is_identifier;

const VARIABLE: &str = "variable \"";

impl Editor<'_> {
    pub(super) fn declare(
        &mut self,
        near: &Origin,
        name: &str,
        description: &str,
        sensitive: bool,
    ) -> Option<()> {
        if is_variable_file(&self.file.name) || !is_identifier(name) {
            return None;
        }
        let header = format!("variable {}", quoted(name));
        let is_pending = self.splices.iter().any(|splice| splice.text.contains(&header));
        if is_pending || is_declared(self.sources, &self.file.name, name) {
            return Some(());
        }
        let body = variable(description, New::Expression("string".into()), sensitive);
        self.add_top_level(near, &header, &body)
    }

    pub(super) fn add_top_level(&mut self, near: &Origin, header: &str, body: &New) -> Option<()> {
        let at = self.top_level_start(near.span.range().start);
        let writer = self.writer(at);
        let block = format!("{}{} {}", writer.margin, header.trim_end(), writer.body(body)?);
        self.splice(at..at, format!("{block}{}\n", writer.blank_line()));
        Some(())
    }

    /// Where the top-level block that holds `offset` starts, with the comments above it. For a
    /// body without a header, that is the start of its Markdown fence or of the file.
    fn top_level_start(&self, offset: usize) -> usize {
        let mut start = 0;
        // The marker of the heredoc that the search is passing through, from its end.
        let mut marker = None;
        for (at, line) in above(self.text, next_line(self.text, offset)) {
            let code = content(line);
            if let Some(word) = marker {
                marker = marker.filter(|_| !(code.ends_with(word) && code.contains("<<")));
            } else if code.starts_with("```") || code.starts_with("~~~") {
                return at + line.len();
            } else if opens_top_level_block(code, &lex(code).tokens) {
                start = at;
                break;
            } else if is_identifier(code) && code.chars().all(|c| !c.is_lowercase()) {
                marker = Some(code);
            }
        }
        let comments = above(self.text, start).take_while(|(_, l)| is_line_comment(content(l)));
        comments.last().map_or(start, |(at, _)| at)
    }
}

/// The body of a `variable` block.
pub(super) fn variable(description: &str, kind: New, sensitive: bool) -> New {
    let members = [("description", description.into()), ("type", kind)];
    New::block(members.into_iter().chain(sensitive.then_some(("sensitive", true.into()))))
}

/// Whether a file of the same module declares a variable. A second block would be an error.
fn is_declared(sources: &Sources, beside: &str, name: &str) -> bool {
    mentions::places(sources, VARIABLE, name).into_iter().any(|place| {
        let (file, at) = (sources.file(place.file), place.start as usize - VARIABLE.len());
        sources.text(place) == name
            && paths::split(&file.name).0 == paths::split(beside).0
            && content(&file.text[file.line_start(at)..at]).is_empty()
    })
}

/// A name like `wish` that no variable has.
pub(crate) fn unused(sources: &Sources, wish: &str) -> String {
    let in_json = |id, name: &str| {
        let file = sources.file(id);
        let may_have = is_configuration(&file.name) && file.name.ends_with(".json");
        let parsed = (may_have && file.text.contains(name)).then(|| parse_json(sources, id).ok());
        let top = parsed.flatten().unwrap_or(Value::NULL);
        let mut sections = top.members().iter().filter(|(key, _)| &**key == "variable");
        sections.any(|(_, all)| {
            all.as_list()
                .unwrap_or(std::slice::from_ref(all))
                .iter()
                .any(|it| it.get(name).is_some())
        })
    };
    mentions::unused(wish, &|name| {
        [VARIABLE, "variable "].iter().any(|it| !mentions::places(sources, it, name).is_empty())
            || sources.ids().any(|id| in_json(id, name))
    })
}
