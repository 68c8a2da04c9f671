use super::replication::target_regions;
use super::samples::{arm_booting, arm_version, booting, definition, version};
use crate::rule::prelude::*;
use crate::rule::region::same_region;

pub(super) const RULE: Rule = Rule {
    name: "gallery-without-latest-version",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The scale set uses the latest version of an image, but every version is excluded \
              from latest.",
    explanation: "A gallery definition's ID resolves to the highest version that is not excluded \
                  from latest, either globally or in the scale set's region. If there is no such \
                  version, no instance can be created.",
    errors: &["There is no latest image version exists for"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images",
        "https://github.com/Azure/bicep-registry-modules/pull/462",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id")).beside(concat!(
            definition!(),
            version!("1.0.0" in "westeurope", "exclude_from_latest = true")
        )),
        Example::fails(Base::Arm, arm_booting!(definition)).beside(arm_version!(
            "1.0.0" in "westeurope",
            r#""targetRegions": [{ "name": "westeurope", "excludeFromLatest": true }]"#
        )),
        Example::passes(Base::Arm, arm_booting!(version))
            .beside(arm_version!("1.0.0" in "westeurope", r#""excludeFromLatest": true"#)),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(last) = set.image.declared_versions().last() else { return };
    let all_excluded =
        Truth::all(set.image.declared_versions().map(|it| exclusion(set, it).is_true()));
    out.when(set.image.is(ImageSource::GalleryLatest) & all_excluded, || {
        let (id, flag) = (set.image.field, exclusion(set, last));
        let pin = |version| {
            Fix::review("Pin that version")
                .note("Later versions are then not picked up.")
                .set_here(id, version)
        };
        let include = Fix::review("Stop excluding the version from latest")
            .note("Everything else that uses the latest version also gets this one.");
        let message = format!(
            "{id} uses the image's latest version, but every version in this configuration \
                 has {flag} turned on."
        );
        Finding::at(id, message)
            .help("Pin a version, or stop excluding one from latest.")
            .related(flag, "This version is excluded.")
            .fix(last.id_for(set.resource).map(pin))
            .fix(include.set(flag, false))
    });
}

/// The flag that excludes a version in the scale set's region, or else the one for all regions.
fn exclusion<'a>(set: &ScaleSet<'a>, version: Resource<'a>) -> Field<'a> {
    let here = target_regions(version)
        .items()
        .find(|region| same_region(region.get("name"), set.get("location")).holds());
    let regional = here.map(|region| region.get("excludeFromLatest"));
    (regional.filter(|flag| flag.is_written()))
        .unwrap_or(version.get("properties.publishingProfile.excludeFromLatest"))
}
