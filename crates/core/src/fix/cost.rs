//! What applying a fix does to a scale set that is running.

use vmsslint_api::{Effect, Safety};
use vmsslint_source::New;

use super::{Fix, Operation};
use crate::field::Field;
use crate::model::ScaleSet;
use crate::update::foresee;

impl<'a> Fix<'a> {
    /// Notes the gravest effect of the edits. A fix that has one needs a decision.
    pub(crate) fn weigh(&mut self, set: &ScaleSet<'a>) {
        let edited = self.steps.iter().filter_map(Operation::changed_field);
        let (word, cost) = match edited.filter_map(|field| Some(foresee(set, field)?.effect)).min()
        {
            Some(Effect::Refused) => {
                ("new scale set", "may be refused, and then needs a new scale set")
            }
            Some(Effect::Replaces) => ("replac", "replaces it, with all its instances"),
            Some(Effect::Reimages) => ("reimag", "reimages every instance"),
            _ => return,
        };
        self.safety = self.safety.max(Safety::Review);
        if !self.notes.iter().any(|note| note.contains(word)) {
            self.notes.push(format!("If the scale set is deployed, this {cost}."));
        }
    }
}

impl<'a> Operation<'a> {
    /// The field that gets another value. A new name or spelling is none.
    fn changed_field(&self) -> Option<Field<'a>> {
        match self {
            Self::Set { field, value: New::String(text), .. } if field.is(text).holds() => None,
            Self::Remove(field) if field.value().is_none() => None,
            Self::Set { field, .. } | Self::Remove(field) | Self::Wrap(field, _) => Some(*field),
            _ => None,
        }
    }
}
