//! Spells new values in the expression language.

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Data, New, Origin, Sources, Value};

use crate::expression::is_bracketed;
use crate::kinds;

pub(super) struct Spelling<'a> {
    pub(super) sources: &'a Sources,
    /// Whether the file is a parameter file, in which nothing is evaluated.
    pub(super) is_literal: &'a dyn Fn() -> bool,
}

impl json::Spelling for Spelling<'_> {
    fn may_be_unclosed(&self) -> bool {
        true
    }

    fn string(&self, text: &str) -> String {
        let escape = if is_bracketed(text) && !(self.is_literal)() { "[" } else { "" };
        json::quoted(&format!("{escape}{text}"))
    }

    fn expression(&self, new: &New) -> Option<String> {
        let expression = spelled(self.sources, new).filter(|_| !(self.is_literal)())?;
        Some(json::quoted(&format!("[{expression}]")))
    }
}

/// A value for a place in JSON, where what is copied out of an expression has to become one.
pub(super) fn resolved(sources: &Sources, new: &New) -> Option<New> {
    Some(match new {
        New::Copy(origin) if origin.syntax != kinds::JSON => {
            New::Expression(copied(sources, origin)?)
        }
        New::List(items) => {
            New::List(items.iter().map(|it| resolved(sources, it)).collect::<Option<_>>()?)
        }
        New::Object(members) | New::Block(members) => {
            let member =
                |(key, value): &(String, New)| Some((key.clone(), resolved(sources, value)?));
            New::Object(members.iter().map(member).collect::<Option<_>>()?)
        }
        _ => new.clone(),
    })
}

/// A value as an expression, without brackets and not yet escaped for JSON.
pub(super) fn spelled(sources: &Sources, new: &New) -> Option<String> {
    let call = |name: &str, arguments: &mut dyn Iterator<Item = Option<String>>| {
        Some(format!("{name}({})", arguments.collect::<Option<Vec<_>>>()?.join(", ")))
    };
    match new {
        New::Null => Some("null()".to_owned()),
        New::Bool(flag) => Some(format!("{flag}()")),
        New::Number(number) if number.fract() == 0.0 => Some(number.to_string()),
        New::Number(number) => Some(format!("json('{number}')")),
        New::String(text) => Some(literal(text)),
        New::Expression(text) => Some(text.clone()),
        New::Copy(origin) => copied(sources, origin),
        New::Reference(_) => None,
        New::Call(name, arguments) => {
            call(name, &mut arguments.iter().map(|it| spelled(sources, it)))
        }
        New::List(items) => call("createArray", &mut items.iter().map(|it| spelled(sources, it))),
        New::Object(members) | New::Block(members) => {
            let pair = |(key, value): &(String, New)| [Some(literal(key)), spelled(sources, value)];
            call("createObject", &mut members.iter().flat_map(pair))
        }
    }
}

pub(super) fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn copied(sources: &Sources, origin: &Origin) -> Option<String> {
    let text = sources.text(origin.span);
    match origin.syntax {
        kinds::JSON => spelled(sources, &as_new(&json::data(text, Dialect::Lenient)?)?),
        kinds::EXPRESSION => {
            Some(json::data(&format!("\"{text}\""), Dialect::Lenient)?.as_str()?.to_owned())
        }
        _ => None,
    }
}

/// JSON of a template as a value that means the same.
fn as_new(written: &Value) -> Option<New> {
    Some(match &written.data {
        Data::Null => New::Null,
        Data::Bool(flag) => New::Bool(*flag),
        Data::Number(number) => New::Number(*number),
        Data::String(text) if !is_bracketed(text) => New::String(text.to_string()),
        Data::String(text) if text.starts_with("[[") => New::String(text[1..].to_owned()),
        Data::String(text) => New::Expression(text[1..text.len() - 1].to_owned()),
        Data::List(list) => New::List(list.items.iter().map(as_new).collect::<Option<_>>()?),
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, value)| {
                let is_plain = !is_bracketed(key) && !key.eq_ignore_ascii_case("copy");
                Some((key.to_string(), as_new(value).filter(|_| is_plain)?))
            });
            New::Object(members.collect::<Option<_>>()?)
        }
        Data::Unknown(_) => return None,
    })
}
