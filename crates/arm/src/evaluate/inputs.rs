//! Where a parameter's value comes from: the command line, a file, a parent or its default.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Cause, Marks, Unknown, Value, is_placeholder};

use super::Context;
use crate::expression::is_bracketed;
use crate::values::{
    boolean, changed, defaulted, field, in_place_of, is_closed, members, select, text_field,
};

/// The most `$ref` links followed from one parameter.
const LONGEST_TYPE_CHAIN: usize = 16;

/// What a template is given.
pub(crate) struct Inputs {
    /// An object of `{ "value": … }` members, or null.
    given: Value,
    /// Its members by their names in lower case.
    entries: FxHashMap<String, Value>,
    /// Whether a person gives them. Then there may be placeholders, and more that we do not see.
    from_user: bool,
}

impl Inputs {
    pub(crate) fn from_user(given: &Value) -> Self {
        let entry = |(name, entry): &(Rc<str>, Value)| {
            (name.to_ascii_lowercase(), entry.clone().marked(given.marks))
        };
        Self {
            given: given.clone(),
            entries: members(given).iter().map(entry).collect(),
            from_user: true,
        }
    }

    pub(crate) fn from_parent(given: &Value) -> Self {
        Self { from_user: false, ..Self::from_user(given) }
    }

    fn entry(&self, name: &str) -> Option<Value> {
        let is_all_there = self.given.is_null() || is_closed(&self.given);
        match self.entries.get(&name.to_ascii_lowercase()) {
            None if !is_all_there => select(&self.given, &name.into()),
            entry => entry.cloned(),
        }
    }
}

/// Whether the user has left a required parameter of the outermost template without a value.
pub(crate) fn lacks_inputs(context: Context<'_>) -> bool {
    let declared = field(&context.scope.template, "parameters").map_or(&[][..], members);
    declared.iter().any(|(name, declaration)| {
        let has_value = |entry: Value| {
            field(&entry, "value")
                .map_or(field(&entry, "reference").is_some(), |it| it.as_str() != Some(""))
        };
        context.is_required(declaration)
            && context.named_value(name).is_none()
            && !context.scope.inputs.entry(name).is_some_and(has_value)
    })
}

impl<'a> Context<'a> {
    pub(super) fn input(self, name: &str, label: &str, declaration: &Value) -> Value {
        let kind = self.type_facet(declaration, "type").and_then(Value::as_str).unwrap_or_default();
        let kind = kind.to_ascii_lowercase();
        let is_open = self.run.options.view.is_for_any_caller && self.scope.inputs.from_user;
        let value = (is_open.then(|| self.missing(label).not_null().into()))
            .or_else(|| {
                Some(self.without_placeholders(&typed(self.named_value(name)?, &kind), label))
            })
            .or_else(|| self.given(name, label, declaration))
            .or_else(|| self.default(label, declaration))
            .unwrap_or_else(|| match self.is_required(declaration) {
                true => self.missing(label).not_null().into(),
                false if self.scope.inputs.from_user => self.missing(label).into(),
                false => Value::NULL,
            });
        value.marked(Marks { sensitive: kind.starts_with("secure"), defaulted: false })
    }

    fn named_value(self, name: &str) -> Option<&'a str> {
        let named =
            self.run.options.parameters.iter().rfind(|(it, _)| it.eq_ignore_ascii_case(name));
        named.filter(|_| self.scope.inputs.from_user).map(|(_, text)| text.as_str())
    }

    fn given(self, name: &str, label: &str, declaration: &Value) -> Option<Value> {
        let entry = self.scope.inputs.entry(name)?;
        if let Some(secret) = field(&entry, "reference") {
            let unknown = Unknown::named(label, Cause::Runtime).scoped(secret.fingerprint());
            return Some(Value::from(unknown.not_null()).marked(Marks::SENSITIVE));
        }
        if field(&entry, "expression").is_some() {
            return Some(self.missing(label).into());
        }
        let value = select(&entry, &"value".into())?;
        if value.is_null() {
            let default = self.default(label, declaration);
            let null = (!self.is_required(declaration)).then(|| value.clone());
            return default.map(|it| it.marked(defaulted(value.marks))).or(null);
        }
        let is_left_open = |text: &str| {
            (text.is_empty() && self.is_required(declaration))
                || (is_bracketed(text) && text.contains('('))
        };
        Some(match value.as_str() {
            _ if !self.scope.inputs.from_user => value,
            Some(text) if is_left_open(text) => {
                in_place_of(&value, self.missing(label).not_null().into())
            }
            _ => self.without_placeholders(&value, label),
        })
    }

    fn default(self, label: &str, declaration: &Value) -> Option<Value> {
        let written = declaration.get_ignoring_case("defaultValue")?;
        let from_user = self.scope.inputs.from_user;
        let value = self.certain_if(!from_user).value(&self.without_placeholders(written, label));
        Some(value.marked(Marks { sensitive: false, defaulted: from_user }))
    }

    fn is_required(self, declaration: &Value) -> bool {
        declaration.get_ignoring_case("defaultValue").is_none()
            && self.type_facet(declaration, "nullable").and_then(boolean) != Some(true)
    }

    /// A member of a declaration, or of the definition that it refers to.
    fn type_facet<'v>(self, declaration: &'v Value, facet: &str) -> Option<&'v Value>
    where
        'a: 'v,
    {
        let definition = |declaration: &&'v Value| {
            let path = text_field(declaration, "$ref")?.strip_prefix("#/")?;
            path.split('/').try_fold(&self.scope.template, |parent, key| field(parent, key))
        };
        let chain = std::iter::successors(Some(declaration), definition);
        chain.take(LONGEST_TYPE_CHAIN).find_map(|declaration| field(declaration, facet))
    }

    fn without_placeholders(self, value: &Value, label: &str) -> Value {
        self.replace_placeholders(value, label).unwrap_or_else(|| value.clone())
    }

    fn replace_placeholders(self, value: &Value, label: &str) -> Option<Value> {
        let Some(text) = value.as_str() else {
            let _level = self.run.descend()?;
            return changed(value, &mut |entry| self.replace_placeholders(entry, label));
        };
        (is_placeholder(text) && !is_bracketed(text))
            .then(|| in_place_of(value, self.missing(label).scoped(text).not_null().into()))
    }
}

/// A value from the command line, which is JSON unless the parameter is a string.
fn typed(text: &str, kind: &str) -> Value {
    let parsed = match kind {
        "string" | "securestring" => None,
        "bool" => boolean(&text.into()).map(Value::from),
        _ => json::data(text, Dialect::Lenient),
    };
    parsed.unwrap_or_else(|| text.into())
}
