use super::wording::{ARM, CUSTOM_IMAGE, LINUX, refused, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "image-kind-changed",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "A scale set cannot switch between a marketplace image and a custom image.",
    explanation: "Azure accepts a new version of the image, or another image of the same kind. \
        Another kind of image needs a new scale set.",
    errors: &["The Image type for a Virtual Machine Scale Set may not be changed"],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/89791"],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Legacy,
            "storage_profile_image_reference {\n  id = data.azurerm_image.app.id\n}",
        )
        .changed_from(&Example::passes(Base::Legacy, "")),
        Example::fails(Base::Linux, CUSTOM_IMAGE).provider("~> 4.76").changed_from(LINUX),
        Example::fails(Base::Linux, "")
            .provider("~> 4.76")
            .changed_from(&Example::passes(Base::Linux, CUSTOM_IMAGE)),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.imageReference": {
              "publisher": null, "offer": null, "sku": null, "version": null,
              "id": "[resourceId('Microsoft.Compute/images', 'app')]" }"#,
        )
        .changed_from(ARM),
        Example::passes(
            Base::Arm,
            r#""vm.storageProfile.imageReference.version": "22.04.202410020""#,
        )
        .changed_from(ARM),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::ImageKind, out, refused);
}
