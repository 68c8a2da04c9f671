//! The purchase plan that an image calls for.

use crate::rule::prelude::*;

/// The members of a plan.
pub(super) const PLAN_KEYS: [&str; 3] = ["name", "product", "publisher"];

/// The fields that give those members: in the gallery definition, or in the marketplace reference.
pub(super) fn plan_of_image<'a>(set: &ScaleSet<'a>) -> Option<[Field<'a>; 3]> {
    match set.image.definition {
        Some(definition) => {
            Some(PLAN_KEYS.map(|key| definition.get("properties.purchasePlan").get(key)))
        }
        None => (set.image.is(ImageSource::Platform).holds())
            .then(|| ["sku", "offer", "publisher"].map(|key| set.image.reference.get(key))),
    }
}

/// A value to write that equals a field's: its text, or else its expression if that is in scope.
pub(super) fn same_as<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<New> {
    let text = field.text().value().filter(|_| !field.is_sensitive());
    let is_own = set.image.definition.is_none() && set.azurerm.is_none();
    text.map(New::from).or_else(|| Some(New::Copy(field.origin().filter(|_| is_own)?.clone())))
}
