//! Where a parameter's value comes from: the command line, a file, a parent or its default.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Cause, Marks, Unknown, Value, is_placeholder, is_same_name, is_secret_name};

use super::{Context, Run};
use crate::expression::is_bracketed;
use crate::values::{
    boolean, changed, defaulted, field, in_place_of, is_closed, section, select, text_field,
};

/// The most `$ref` links followed from one parameter.
const LONGEST_TYPE_CHAIN: usize = 16;

/// What a template is given.
pub struct Inputs {
    /// An object of `{ "value": … }` members, or null.
    given: Value,
    /// Its members by their names in lower case.
    entries: FxHashMap<String, Value>,
    /// Whether a person gives them. Then there may be placeholders, and more that we do not see.
    from_user: bool,
    /// Tells unknown parameters from their namesakes in other templates.
    pub(super) id: usize,
}

/// A parameter as it is declared.
pub struct Parameter<'p> {
    pub name: &'p str,
    /// How an expression refers to it.
    pub label: &'p str,
    /// ARM's name of its type, in lower case.
    pub kind: &'p str,
    pub is_required: bool,
    /// Evaluates its default, if it has one.
    pub default: &'p dyn Fn() -> Option<Value>,
}

impl Inputs {
    pub fn from_user(given: &Value) -> Self {
        let entry = |(name, entry): &(Rc<str>, Value)| {
            (name.to_lowercase(), entry.clone().marked(given.marks))
        };
        let entries = given.members().iter().map(entry).collect();
        Self { given: given.clone(), entries, from_user: true, id: 0 }
    }

    pub fn from_parent(given: &Value, id: usize) -> Self {
        Self { from_user: false, id, ..Self::from_user(given) }
    }

    pub fn value(&self, run: &Run<'_>, parameter: &Parameter<'_>) -> Value {
        let Parameter { name, label, kind, is_required, .. } = *parameter;
        let is_open = run.options.view.is_for_any_caller && self.from_user;
        let value = (is_open.then(|| self.missing(label).not_null().into()))
            .or_else(|| {
                Some(self.without_placeholders(run, &typed(self.named(run, name)?, kind), label))
            })
            .or_else(|| self.given(run, parameter))
            .or_else(|| self.default(parameter))
            .unwrap_or_else(|| match is_required {
                true => self.missing(label).not_null().into(),
                false if self.from_user => self.missing(label).into(),
                false => Value::NULL,
            });
        value.marked(Marks { sensitive: kind.starts_with("secure"), defaulted: false })
    }

    /// Whether the user has given a parameter a value.
    pub fn has(&self, run: &Run<'_>, name: &str) -> bool {
        let has_value = |entry: Value| {
            field(&entry, "value")
                .map_or(field(&entry, "reference").is_some(), |it| it.as_str() != Some(""))
        };
        self.named(run, name).is_some() || self.entry(name).is_some_and(has_value)
    }

    /// The unknown for a name without a value, the same in any letter case.
    pub fn missing(&self, label: &str) -> Unknown {
        let unknown = Unknown::named(label.to_lowercase(), Cause::Input).scoped(self.id);
        Unknown { needs: label.into(), ..unknown }
    }

    /// A value in which each placeholder is unknown.
    pub fn without_placeholders(&self, run: &Run<'_>, value: &Value, label: &str) -> Value {
        self.replace_placeholders(run, value, label).unwrap_or_else(|| value.clone())
    }

    fn replace_placeholders(&self, run: &Run<'_>, value: &Value, label: &str) -> Option<Value> {
        let Some(text) = value.as_str() else {
            let _level = run.descend()?;
            return changed(value, &mut |entry| self.replace_placeholders(run, entry, label));
        };
        (is_placeholder(text) && !is_bracketed(text))
            .then(|| in_place_of(value, self.missing(label).scoped(text).not_null().into()))
    }

    fn entry(&self, name: &str) -> Option<Value> {
        let is_all_there = self.given.is_null() || is_closed(&self.given);
        match self.entries.get(&name.to_lowercase()) {
            None if !is_all_there => select(&self.given, &name.into()),
            entry => entry.cloned(),
        }
    }

    fn named<'a>(&self, run: &Run<'a>, name: &str) -> Option<&'a str> {
        let named = run.options.values.iter().rfind(|(it, _)| is_same_name(it, name));
        named.filter(|_| self.from_user).map(|(_, text)| text.as_str())
    }

    fn given(&self, run: &Run<'_>, parameter: &Parameter<'_>) -> Option<Value> {
        let Parameter { name, label, is_required, .. } = *parameter;
        let entry = self.entry(name)?;
        if let Some(secret) = field(&entry, "reference") {
            let unknown = Unknown::named(label, Cause::Runtime).scoped(secret.fingerprint());
            return Some(Value::from(unknown.not_null()).marked(Marks::SENSITIVE));
        }
        if field(&entry, "expression").is_some() {
            return Some(self.missing(label).into());
        }
        let value = select(&entry, &"value".into())?;
        if value.is_null() {
            let null = (!is_required).then(|| value.clone());
            return self.default(parameter).map(|it| it.marked(defaulted(value.marks))).or(null);
        }
        let is_left_open = |text: &str| {
            (text.is_empty() && is_required) || (is_bracketed(text) && text.contains('('))
        };
        Some(match value.as_str() {
            _ if !self.from_user => value,
            Some(text) if is_left_open(text) => {
                in_place_of(&value, self.missing(label).not_null().into())
            }
            _ => self.without_placeholders(run, &value, label),
        })
    }

    fn default(&self, parameter: &Parameter<'_>) -> Option<Value> {
        Some((parameter.default)()?.marked(Marks { sensitive: false, defaulted: self.from_user }))
    }
}

/// Whether the user has left a required parameter of the outermost template without a value.
pub(crate) fn lacks_inputs(context: Context<'_>) -> bool {
    let declared = section(&context.scope.template, "parameters");
    declared.iter().any(|(name, declaration)| {
        // A secret is given at run time, and so is no sign that other values come from elsewhere.
        let kind = context.type_facet(declaration, "type").and_then(Value::as_str);
        let is_secure = kind.is_some_and(|it| it.to_ascii_lowercase().starts_with("secure"));
        context.is_required(declaration)
            && !(is_secure || is_secret_name(name))
            && !context.scope.inputs.has(context.run, name)
    })
}

impl<'a> Context<'a> {
    pub(super) fn input(self, name: &str, label: &str, declaration: &Value) -> Value {
        let kind = self.type_facet(declaration, "type").and_then(Value::as_str).unwrap_or_default();
        let (kind, inputs) = (&kind.to_ascii_lowercase(), &self.scope.inputs);
        let default = &|| {
            let written = declaration.get_ignoring_case("defaultValue")?;
            let written = inputs.without_placeholders(self.run, written, label);
            Some(self.certain_if(!inputs.from_user).value(&written))
        };
        let is_required = self.is_required(declaration);
        inputs.value(self.run, &Parameter { name, label, kind, is_required, default })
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
