//! Fixes that declare a variable or parameter for a value that only the user has.

use vmsslint_api::Safety;
use vmsslint_source::{Change, New, mentions};

use crate::field::Field;
use crate::fix::{Fix, Operation};
use crate::resources::Resource;

impl<'a> Fix<'a> {
    /// Sets a field of `user` to a new variable or parameter, since a fix never invents a secret
    /// or an ID. `name` is in snake case, and becomes camel case in a template.
    pub fn ask_for(
        mut self,
        user: Resource<'a>,
        field: Field<'a>,
        name: &str,
        description: &str,
    ) -> Self {
        let Some(near) = user.declaration().origin().cloned() else {
            return self.then(Operation::Impossible);
        };
        let (name, reference) = fresh_input(user, name);
        self.safety = Safety::NeedsInput;
        let (description, sensitive) = (description.to_owned(), field.is_sensitive());
        self.note(format!("Give `{name}` a value."))
            .change(Change::Declare { near, name, description, sensitive })
            .set_here(field, New::Expression(reference))
    }
}

/// A name for a new input that no file uses yet, and the expression that reads it.
fn fresh_input(user: Resource<'_>, wish: &str) -> (String, String) {
    let sources = user.stack.context.sources;
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    let mut words = wish.split('_').filter(|word| !word.is_empty());
    let camel =
        words.next().unwrap_or_default().to_owned() + &words.map(capitalized).collect::<String>();
    let spelled = |suffix: &str| match user.terraform {
        Some(_) => (
            format!("{wish}{suffix}"),
            format!("var.{wish}{suffix}"),
            format!("variable \"{wish}{suffix}\""),
        ),
        None => {
            let reference = format!("parameters('{camel}{suffix}')");
            (format!("{camel}{suffix}"), reference.clone(), reference)
        }
    };
    let is_free =
        |(_, _, sign): &(String, String, String)| mentions::after(sources, sign).next().is_none();
    let (name, reference, _) =
        ["", "2", "3"].map(spelled).into_iter().find(is_free).unwrap_or_else(|| spelled("4"));
    (name, reference)
}
