//! Fixes as a rule states them. The engine turns them into edits, and proves them.

use vmsslint_api::Safety;
use vmsslint_source::{Change, Edit, Function, New, Origin};

use crate::field::Field;

/// A way out of a fault. It is stated on fields of the model or of the Terraform body, and comes
/// out in the user's format, names and layout.
#[derive(Clone)]
#[must_use]
pub struct Fix<'a> {
    pub title: String,
    pub safety: Safety,
    pub notes: Vec<String>,
    pub steps: Vec<Operation<'a>>,
}

#[derive(Clone)]
pub enum Operation<'a> {
    /// Writes a value at its source, or else at the field itself.
    Set {
        field: Field<'a>,
        value: New,
        at_source: bool,
    },
    /// Declares an input near a declaration, and writes it at the field.
    Ask {
        field: Field<'a>,
        near: &'a Origin,
        wish: String,
        description: String,
    },
    Remove(Field<'a>),
    Rename(Field<'a>, String),
    Wrap(Field<'a>, &'static str),
    Through(Field<'a>, Function),
    Change(Change),
    Edit(Edit),
    /// Something that the fix needs is not in the text.
    Impossible,
}

impl<'a> Fix<'a> {
    /// A fix that keeps the author's intent. It is reported as safe only if the engine can show
    /// that it is. The title is an imperative.
    pub fn safe(title: impl Into<String>) -> Self {
        Self::new(title.into(), Safety::Safe)
    }

    /// A fix that needs a decision. Say what it costs with [`note`](Self::note).
    pub fn review(title: impl Into<String>) -> Self {
        Self::new(title.into(), Safety::Review)
    }

    fn new(title: String, safety: Safety) -> Self {
        Self { title, safety, notes: Vec::new(), steps: Vec::new() }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn is_meant_safe(&self) -> bool {
        self.safety == Safety::Safe
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Sets a field, adding whatever must hold it. A value that comes from a variable, local or
    /// parameter is changed there. An object is given in ARM's shape, for either format.
    pub fn set(self, field: Field<'a>, value: impl Into<New>) -> Self {
        self.then(Operation::Set { field, value: value.into(), at_source: true })
    }

    /// Like [`set`](Self::set), but leaves the value's source alone.
    pub fn set_here(self, field: Field<'a>, value: impl Into<New>) -> Self {
        self.then(Operation::Set { field, value: value.into(), at_source: false })
    }

    /// Adds an item to a list, or a block to those of its type.
    pub fn push(self, list: Field<'a>, item: impl Into<New>) -> Self {
        let is_push = |step: &&Operation<'a>| match step {
            Operation::Set { field, .. } => field.parent() == Some(list) && field.value().is_none(),
            _ => false,
        };
        let length = list.value().and_then(|list| list.as_list()).map_or(0, <[_]>::len);
        let index = length + self.steps.iter().filter(is_push).count();
        self.set(list.item(index), item)
    }

    /// Removes a field if it is written. The root of a resource's model removes the resource.
    pub fn remove(self, field: Field<'a>) -> Self {
        self.then(Operation::Remove(field))
    }

    /// Gives a field another name in the user's format.
    pub fn rename(self, field: Field<'a>, name: impl Into<String>) -> Self {
        self.then(Operation::Rename(field, name.into()))
    }

    /// Passes a field's value through the function that its format has for a purpose.
    pub fn through(self, field: Field<'a>, purpose: Function) -> Self {
        self.then(Operation::Through(field, purpose))
    }

    /// Likewise by name, for rules on the provider's own attributes.
    pub fn wrap(self, field: Field<'a>, function: &'static str) -> Self {
        self.then(Operation::Wrap(field, function))
    }

    /// Does what another fix does as well.
    pub fn and(mut self, other: Self) -> Self {
        self.title =
            format!("{}, and {}{}", self.title, other.title[..1].to_lowercase(), &other.title[1..]);
        self.safety = self.safety.max(other.safety);
        self.notes.extend(other.notes);
        self.steps.extend(other.steps);
        self
    }

    /// Any other change, at an exact place.
    pub fn change(self, change: Change) -> Self {
        self.then(Operation::Change(change))
    }

    pub fn edits(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        edits.into_iter().fold(self, |fix, edit| fix.then(Operation::Edit(edit)))
    }

    /// The fields that it is meant to change. `around` stands in where a step names none.
    pub fn targets(&self, around: Option<Field<'a>>) -> impl Iterator<Item = Field<'a>> {
        self.steps.iter().filter_map(move |step| match step {
            Operation::Set { field, .. }
            | Operation::Ask { field, .. }
            | Operation::Remove(field)
            | Operation::Through(field, _)
            | Operation::Wrap(field, _) => Some(*field),
            Operation::Rename(field, _) => field.written()?.parent(),
            _ => around,
        })
    }

    /// Whether it comes to the same edits as the fix for another environment or instance.
    pub fn has_edits_of(&self, other: &Self) -> bool {
        use Operation::{Ask, Change, Edit, Remove, Rename, Set, Wrap};
        let at = |field: &Field<'a>| field.place().map(|it| (it.span, it.root().span));
        let is_same = |pair: (&Operation<'a>, &Operation<'a>)| match pair {
            (Set { field: a, value: x, .. }, Set { field: b, value: y, .. }) => {
                at(a) == at(b) && x == y
            }
            (Ask { field: a, .. }, Ask { field: b, .. })
            | (Remove(a), Remove(b))
            | (Rename(a, _), Rename(b, _))
            | (Wrap(a, _), Wrap(b, _)) => at(a) == at(b),
            (Change(a), Change(b)) => a == b,
            (Edit(a), Edit(b)) => a == b,
            _ => false,
        };
        self.steps.len() == other.steps.len() && self.steps.iter().zip(&other.steps).all(is_same)
    }

    pub(crate) fn then(mut self, step: Operation<'a>) -> Self {
        self.steps.push(step);
        self
    }
}
