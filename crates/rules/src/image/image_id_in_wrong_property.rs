use super::id_form::Form;
use super::samples::{arm_booting, booting};
use crate::provider::Version;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-id-in-wrong-property",
    summary: "The image ID is in the wrong property for its kind of gallery.",
    explanation: "`imageReference.id` accepts only resource IDs. A community gallery image goes in \
        `communityGalleryImageId`, and a directly shared one in `sharedGalleryImageId`. From \
        azurerm 3.21.0 the provider picks the right property itself, except in the legacy \
        resource.",
    errors: &["imageReference.id … Expect fully qualified resource Id", "LinkedInvalidPropertyId"],
    sources: &[ARM_SCHEMA, "https://github.com/ansible-collections/azure/issues/1757"],
    examples: &[
        Example::fails(
            Base::Arm,
            arm_booting!("id": "/CommunityGalleries/g/Images/app/Versions/latest"),
        ),
        Example::fails(
            Base::Arm,
            arm_booting!("communityGalleryImageId": "/SharedGalleries/g/Images/app"),
        ),
        Example::fails(
            Base::Arm,
            arm_booting!("sharedGalleryImageId": "[resourceId('Microsoft.Compute/images', 'app')]"),
        ),
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_image_reference {
              id = "/communityGalleries/g/images/app"
            }"#,
        ),
        Example::fails(Base::Linux, booting!(r#""/communityGalleries/g/images/app""#))
            .provider("3.20.0"),
        Example::passes(
            Base::Arm,
            arm_booting!("communityGalleryImageId": "/CommunityGalleries/g/Images/app"),
        ),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const SORTS_IDS: Version = v(3, 21, 0);

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for expected in Form::ALL {
        let field = set.image.reference.get(expected.key());
        let Some(form) = form_in(set, field) else { continue };
        let message = || format!("{field} does not accept {}.", form.description());
        let is_given = field.certainty();
        match set.azurerm {
            Some(tf) if !tf.is_legacy() => out
                .when(is_given & tf.release_in(..SORTS_IDS) & (form != Form::Resource), || {
                    Finding::at(field, message()).mended_in(SORTS_IDS, set, tf)
                }),
            Some(_) => out.when(is_given & (form != expected), || {
                Finding::at(field, message())
                    .help("Move to the Linux, Windows or orchestrated resource.")
            }),
            None => out.when(is_given & (form != expected), || {
                let right = set.image.reference.get(form.key());
                let rename = || {
                    Fix::safe(format!("Rename it to `{}`", form.key())).rename(field, form.key())
                };
                Finding::at(field, message())
                    .help(format!("Put it in {right}."))
                    .fix(right.value().is_none().then(rename))
            }),
        }
    }
}

/// The form of an ID, of which only some parts need be known.
fn form_in<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<Form> {
    let text = field.value()?.symbolic()?;
    let is_made = field.needs().is_some() && set.stack.id(field).value().is_some();
    Form::of(&text).or(is_made.then_some(Form::Resource))
}
