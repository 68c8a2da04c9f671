use super::samples::{arm_booting, arm_definition, arm_version, booting, definition, version};
use crate::model::Definition;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-version-not-awaited",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The scale set uses a gallery image definition, but does not depend on its image \
        version.",
    explanation: "Creating a definition takes seconds, but publishing a version takes minutes. On \
        the first deployment, a scale set that refers only to the definition is created before \
        there is an image to boot.",
    errors: &[],
    sources: &[
        "https://github.com/aztfmod/terraform-azurerm-caf/pull/852",
        "https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id")).beside(GALLERY),
        Example::fails(Base::Arm, arm_booting!(definition)).beside(concat!(
            arm_definition!(),
            ",",
            arm_version!("1.0.0" in "westeurope", "")
        )),
        Example::passes(
            Base::Linux,
            booting!(
                "azurerm_shared_image.app.id",
                "depends_on = [azurerm_shared_image_version.app]"
            ),
        )
        .beside(GALLERY),
    ],
};

const GALLERY: &str = concat!(definition!(), version!("1.0.0" in "westeurope"));

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // A definition that exists already may have older versions.
    let is_new = set.image.gallery_definition().is_some_and(|Definition(it)| !it.is_data);
    let mut versions = set.image.declared_versions();
    let Some(version) = versions.next().filter(|_| is_new && !set.is_planned()) else { return };
    let is_alone = set.image.is(ImageSource::GalleryLatest) & version.exists();
    out.when(is_alone & !may_wait(set, version), || {
        let fix = Fix::safe("Depend on the version").waiting_for(set.resource, version);
        let name = quoted(version.address);
        Finding::at(set.image.field, format!("The scale set does not wait for {name}."))
            .related(version, "The definition has no image until this version is published.")
            .help("Add the version to the scale set's dependencies.")
            .fix(fix)
    });
}

/// Whether the scale set names the version, or depends on something that may wait for it.
fn may_wait<'a>(set: &ScaleSet<'a>, version: Resource<'a>) -> bool {
    let Some(body) = set.terraform_body else {
        let may_lead_to_it = |entry: Field<'a>| {
            let kind = set.stack.id(entry).value().map(|id| id.kind());
            kind.is_none_or(|kind| kind == version.kind || kind.contains("deployment"))
        };
        return !set.get("dependsOn").any(|entry| may_lead_to_it(entry).into()).is_no();
    };
    body.get("depends_on").value().is_some()
        || version.local_address(set.resource).is_none()
        || set.depends_on(version)
}
