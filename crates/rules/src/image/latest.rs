//! The latest version of a gallery image.

use super::replication::target_regions;
use super::samples::{
    arm_booting, arm_definition, arm_version, booting, definition, lookup, version,
};
use crate::model::Definition;
use crate::rule::prelude::*;
use crate::rule::region::same_region;

pub(super) const RULES: &[Rule] = &[UNSORTED, NOT_AWAITED, ALL_EXCLUDED];

const UNSORTED: Rule = Rule {
    name: "gallery-latest-version-unsorted",
    summary: "The data source for the `latest` gallery version does not sort by version number.",
    explanation: "With `name = \"latest\"`, `azurerm_shared_image_version` takes the last version \
        in Azure's list, which may not be the newest: 1.0.9 can come after 1.0.10.",
    sources: &[azurerm!(
        "blob/v5.2.0/internal/services/compute/shared_image_version_data_source.go"
    )],
    examples: &[
        Example::fails(Base::Linux, booting!("data.azurerm_shared_image_version.app.id"))
            .beside(lookup!("latest")),
        Example::passes(Base::Linux, booting!("data.azurerm_shared_image.app.id")),
    ],
    ..Rule::warning(Check::ScaleSet(check_sorting))
};

fn check_sorting<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let lookup = set.image.version.filter(|version| version.is_data && !version.is_planned());
    let Some(tf) = lookup.and_then(|version| version.azurerm) else { return };
    let (name, sorting) = (tf.get("name"), tf.get("sort_versions_by_semver"));
    out.when(name.is("latest") & !sorting.is_set() & tf.release_in(v(2, 91, 0)..), || {
        let fix = Fix::review("Sort the versions by number")
            .note("If that picks another version, the instances are reimaged.");
        let message =
            "This data source takes the last version in Azure's list, which may not be the newest.";
        Finding::at(name, message)
            .help(format!("Set {sorting} to `true`."))
            .fix(fix.set(sorting, true))
    });
}

const NOT_AWAITED: Rule = Rule {
    name: "gallery-version-not-awaited",
    summary: "The scale set uses a gallery image definition, but does not depend on its image \
        version.",
    explanation: "Creating a definition takes seconds, but publishing a version takes minutes. On \
        the first deployment, a scale set that refers only to the definition is created before \
        there is an image to boot.",
    sources: &["https://github.com/aztfmod/terraform-azurerm-caf/pull/852", GALLERY_ERRORS],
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
    ..Rule::warning(Check::ScaleSet(check_order))
};

const GALLERY: &str = concat!(definition!(), version!("1.0.0" in "westeurope"));

fn check_order<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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

const ALL_EXCLUDED: Rule = Rule {
    name: "gallery-without-latest-version",
    summary: "The scale set uses the latest version of an image, but every version is excluded \
        from latest.",
    explanation: "A gallery definition's ID resolves to the highest version that is not excluded \
        from latest, either globally or in the scale set's region. If there is no such version, no \
        instance can be created.",
    errors: &["There is no latest image version exists for"],
    sources: &[GALLERY_ERRORS, "https://github.com/Azure/bicep-registry-modules/pull/462"],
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
    ..Rule::warning(Check::ScaleSet(check_exclusion))
};

fn check_exclusion<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
