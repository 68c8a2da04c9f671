//! What applying a fix does to a scale set that is running.

use vmsslint_api::Effect;
use vmsslint_source::New;

use super::{Fix, Operation};
use crate::field::Field;
use crate::model::ScaleSet;
use crate::update::foresee;

impl<'a> Fix<'a> {
    /// A note on the most severe effect of the edits.
    pub(crate) fn cost(&self, set: &ScaleSet<'a>) -> Option<String> {
        let edited = self.steps.iter().filter_map(Operation::changed_field);
        let cost = match edited.filter_map(|field| Some(foresee(set, field)?.effect)).min()? {
            Effect::Refused => "may be refused, and then needs a new scale set",
            Effect::Replaces => "replaces it, with all its instances",
            Effect::Reimages => "reimages every instance",
            _ => return None,
        };
        Some(format!("If the scale set is deployed, this {cost}."))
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
