//! Changes to JSON: in `.tf.json` and `.tfvars.json` files, heredocs and quoted strings.

use vmsslint_source::json::{self, Spelling};
use vmsslint_source::{Change, Edit, FileId, New, Origin, Sources, Syntax, Value};

use super::render::{Writer, with_escapes};
use super::top_level::variable;
use crate::kinds;
use crate::names::is_variable_file;
use crate::syntax::text::without_templates;
use crate::syntax::{parse_json, parse_template};

/// The edits for changes that are all in one file and one syntax.
pub(super) fn edits(
    sources: &Sources,
    id: FileId,
    syntax: Syntax,
    changes: &[&Change],
) -> Option<Vec<Edit>> {
    let is_literal = syntax == kinds::JSON && is_variable_file(&sources.file(id).name);
    let place = Place { sources, syntax, is_literal };
    let changes: Option<Vec<_>> = changes.iter().map(|change| place.plain(id, change)).collect();
    json::edits(sources, &changes?.concat(), &place)
}

struct Place<'a> {
    sources: &'a Sources,
    syntax: Syntax,
    /// Whether strings are plain text here, and not templates.
    is_literal: bool,
}

impl Spelling for Place<'_> {
    fn string(&self, text: &str) -> String {
        let string = json::quoted(text);
        match self.syntax {
            _ if self.is_literal => string,
            kinds::JSON_IN_STRING => without_templates(&with_escapes(&string)),
            _ => without_templates(&string),
        }
    }

    fn expression(&self, expression: &New) -> Option<String> {
        let expression = Writer::for_one_line(self.sources).value(expression)?;
        match self.syntax {
            _ if self.is_literal => None,
            kinds::JSON => Some(json::quoted(&format!("${{{expression}}}"))),
            _ => Some(format!("${{jsonencode({expression})}}")),
        }
    }
}

impl Place<'_> {
    /// A change in the terms that any JSON has.
    fn plain(&self, id: FileId, change: &Change) -> Option<Vec<Change>> {
        let is_configuration = self.syntax == kinds::JSON && !self.is_literal;
        match change {
            Change::Wrap { at, function } if is_configuration => {
                let with = New::Call(function, vec![self.argument(at)?]);
                Some(vec![Change::Replace { at: at.clone(), with }])
            }
            Change::Declare { name, description, sensitive, .. } if is_configuration => {
                let body = variable(description, "string".into(), *sensitive);
                let change =
                    add_block(&parse_json(self.sources, id).ok()?, &["variable", name], body);
                Some(change.into_iter().collect())
            }
            Change::AddResource { header, body, .. } if is_configuration => {
                let path: Vec<_> = header.split_whitespace().map(|w| w.trim_matches('"')).collect();
                Some(vec![add_block(&parse_json(self.sources, id).ok()?, &path, body.clone())?])
            }
            _ => Some(vec![change.clone()]),
        }
    }

    /// The HCL expression that means what a JSON string of a configuration means.
    fn argument(&self, at: &Origin) -> Option<New> {
        let value = json::data(self.sources.text(at.span), json::Dialect::Strict)?;
        let text = value.as_str()?;
        let template = parse_template(text)?;
        let mut written = String::from('"');
        for element in template.iter() {
            let source = text.get(hcl::edit::Span::span(element)?)?;
            written += &if element.is_literal() { with_escapes(source) } else { source.to_owned() };
        }
        Some(New::Expression(written + "\""))
    }
}

/// The change that adds a block under its type and labels, unless the block is there.
fn add_block(object: &Value, path: &[&str], body: New) -> Option<Change> {
    let (key, rest) = path.split_first()?;
    if let Some(inner) = object.get(key) {
        return add_block(inner, rest, body);
    }
    let value = rest.iter().rev().fold(body, |inner, label| New::object([(*label, inner)]));
    Some(Change::Insert { into: object.origin.clone()?, key: (*key).to_owned(), value })
}
