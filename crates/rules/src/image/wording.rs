//! How a finding names an image, and where it points at one.

use crate::rule::prelude::*;

/// The image as a message names it: its resource, or its marketplace offer and SKU.
pub(crate) fn image_name(set: &ScaleSet<'_>) -> String {
    let part =
        |key| Some(set.image.reference.get(key)).filter(|it| !it.is_sensitive())?.text().value();
    match (set.image.definition.or(set.image.managed), part("offer").zip(part("sku"))) {
        (Some(resource), _) => format!("the image {}", quoted(resource.address)),
        (None, Some((offer, sku))) => format!("the image {}", quoted(&format!("{offer}:{sku}"))),
        (None, None) => "the image".into(),
    }
}

/// Where a trait of the image is stated: at a path in its definition or in its managed image, or
/// else by its SKU.
pub(crate) fn stated_at<'a>(
    set: &ScaleSet<'a>,
    in_definition: &'a str,
    in_managed: &'a str,
) -> Field<'a> {
    match (set.image.definition, set.image.managed) {
        (Some(definition), _) => definition.get(in_definition),
        (_, Some(managed)) => managed.get(in_managed),
        _ if set.image.is(ImageSource::Platform).holds() => set.image.reference.get("sku"),
        _ => set.image.field,
    }
}

pub(crate) fn generation_field<'a>(set: &ScaleSet<'a>) -> Field<'a> {
    stated_at(set, "properties.hyperVGeneration", "properties.hyperVGeneration")
}
