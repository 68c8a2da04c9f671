//! What applying a fix does to a scale set that is running.

use vmsslint_api::Effect;
use vmsslint_source::New;

use crate::field::Field;
use crate::fix::{Fix, Operation};
use crate::foresee;
use crate::model::ScaleSet;

/// A note on the most severe effect of a fix.
pub fn cost<'a>(fix: &Fix<'a>, set: &ScaleSet<'a>) -> Option<String> {
    let edited = fix.steps.iter().filter_map(changed_field);
    let cost = match edited.filter_map(|field| Some(foresee(set, field)?.effect)).min()? {
        Effect::Refused => "may be refused, and then needs a new scale set",
        Effect::Replaces => "replaces it, with all its instances",
        Effect::ReplacesInstances => "replaces every instance",
        Effect::Reimages => "reimages every instance",
        _ => return None,
    };
    Some(format!("If the scale set is deployed, this {cost}."))
}

/// The field that gets another value. A new name or spelling is none.
fn changed_field<'a>(step: &Operation<'a>) -> Option<Field<'a>> {
    match step {
        Operation::Set { field, value: New::String(text), .. } if field.is(text).holds() => None,
        Operation::Remove(field) if field.value().is_none() => None,
        Operation::Set { field, .. }
        | Operation::Ask { field, .. }
        | Operation::Remove(field)
        | Operation::Through(field, _)
        | Operation::Wrap(field, _) => Some(*field),
        _ => None,
    }
}
