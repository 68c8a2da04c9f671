//! What the user gives the root module, and what of that is missing or left blank.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Cause, Data, Span, Unknown, Value, is_secret_name};

use crate::project::{Environment, Unit, ValueFile};
use crate::tree::{Attribute, Block};

/// The values given to the root module.
pub(super) struct Inputs<'a> {
    pub given: FxHashMap<&'a str, Input<'a>>,
    /// The variable file that takes precedence, of those that are not only for secrets.
    pub last_file: Option<&'a ValueFile>,
    pub unit: Option<&'a Unit>,
    /// Whether a variable file could not be read in full, so that it may set any variable.
    incomplete: bool,
    /// The empty strings among the values and defaults, with the variable that each belongs to.
    pub blanks: FxHashMap<Span, Rc<str>>,
}

#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    Entry(&'a Attribute),
    /// From `-var`.
    Text(&'a str),
    /// From the `inputs` of a Terragrunt unit.
    Passed(&'a Value),
}

impl<'a> Inputs<'a> {
    pub(super) fn new(environment: &Environment<'a>, variables: &'a [(String, String)]) -> Self {
        let entries = environment.files.iter().flat_map(|file| &file.entries);
        let passed = environment.unit.iter().flat_map(|unit| &unit.inputs.known);
        let given = (passed.map(|(name, value)| (&**name, Input::Passed(value))))
            .chain(entries.map(|entry| (&*entry.name, Input::Entry(entry))))
            .chain(variables.iter().map(|(name, text)| (&**name, Input::Text(text))))
            .collect();
        Self {
            given,
            last_file: (environment.files.iter().copied().rfind(|it| !it.has_secrets_name))
                .or(environment.files.last().copied()),
            unit: environment.unit,
            incomplete: environment.files.iter().any(|file| !file.notes.is_clean()),
            blanks: Default::default(),
        }
    }

    /// Whether a required variable is given nothing, or only a blank to fill in. A secret is
    /// given at run time, and so is no sign that other values come from elsewhere.
    pub(super) fn lack(&self, variable: &Block) -> bool {
        let is_missing = match self.given.get(variable.label(0)) {
            Some(Input::Entry(entry)) => entry.value.as_text() == Some(""),
            Some(Input::Passed(value)) => value.as_str() == Some(""),
            Some(Input::Text(_)) => false,
            None => true,
        };
        let is_secret = variable.flag("sensitive") == Some(true)
            || variable.flag("ephemeral") == Some(true)
            || is_secret_name(variable.label(0));
        self.incomplete || is_missing && !is_secret && variable.attribute("default").is_none()
    }

    /// Makes an unknown of an empty input that reaches a resource: it is there to be filled in.
    /// Until then it is known, because modules test for it.
    pub(super) fn without_blank(&self, value: Value) -> Value {
        let origin = value.origin.as_ref().filter(|_| value.as_str() == Some(""));
        match origin.and_then(|origin| self.blanks.get(&origin.root().span)) {
            Some(name) => replaced(&value, Unknown::named(name.clone(), Cause::Input)),
            None => value,
        }
    }
}

/// An unknown in the place of a value.
pub(super) fn replaced(value: &Value, unknown: Unknown) -> Value {
    Value { data: Data::Unknown(unknown.into()), ..value.clone() }
}
