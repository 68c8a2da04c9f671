use crate::model::{Definition, Feature};
use crate::provider::schema;
use crate::rule::prelude::*;

/// Gives a gallery definition a feature, where the input declares it and has a way to.
pub(super) fn marking<'a>(
    definition: Definition<'a>,
    feature: Feature<'a>,
    value: &str,
    title: &str,
) -> Option<Fix<'a>> {
    let fix = Fix::review(title).note(
        "Azure does not verify that the image supports this. Terraform replaces an existing \
         definition, and its versions must be published again.",
    );
    let resource = definition.0;
    if let Some(tf) = resource.azurerm {
        let flag = definition.flag_for(value)?;
        // The provider refuses two flags for one feature, even if one is false.
        let clashes = feature.field != tf.body && feature.field != flag;
        let exists = schema::accepts(tf.kind, &flag.keys(), tf.release);
        let fix = if clashes { fix.remove(feature.field) } else { fix };
        return (exists && !resource.is_data).then(|| fix.set(flag, true));
    }
    if feature.value.value().is_some() {
        return Some(fix.set(feature.field, value));
    }
    Some(
        fix.push(
            feature.field,
            New::object([("name", feature.name.into()), ("value", value.into())]),
        ),
    )
}
