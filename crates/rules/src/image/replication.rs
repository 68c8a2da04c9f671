//! The regions that a gallery version is replicated to.

use rustc_hash::FxHashSet;
use vmsslint_source::{Change, Origin};

use super::choice::{APPLICATION_VERSION, MANAGED, VERSION};
use super::samples::{application_version, arm_booting, arm_version, booting, managed, version};
use crate::logic::Doubt;
use crate::rule::prelude::*;
use crate::rule::region::{other_region, plain, same_region};

pub(super) const RULES: &[Rule] = &[NOT_IN_REGION, REGIONS_INVALID];

const NOT_IN_REGION: Rule = Rule {
    name: "gallery-version-not-in-region",
    summary: "The gallery image is not replicated to the region of the scale set.",
    explanation: "A gallery version can be used only in its target regions. If the scale set uses \
        the latest version, this is only a warning, because a version published outside this \
        configuration may cover the region.",
    errors: &[
        "The gallery image … is not available in … region. Please contact image owner to \
         replicate to this region",
        "GalleryImageNotFound",
    ],
    sources: &[
        GALLERY_ERRORS,
        "https://github.com/confidential-containers/cloud-api-adaptor/issues/1709",
    ],
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_shared_image_version.app.id"))
            .beside(version!("1.0.0" in "northeurope")),
        Example::fails(Base::Arm, arm_booting!(version))
            .beside(arm_version!("1.0.0" in "northeurope", "")),
        Example::fails(Base::Arm, arm_booting!(definition)).beside(
            arm_version!("1.0.0" in "uksouth", r#""targetRegions": [{ "name": "uksouth" }]"#),
        ),
        Example::passes(Base::Linux, booting!("azurerm_shared_image_version.app.id"))
            .beside(version!("1.0.0" in "West Europe")),
    ],
    ..Rule::error(Check::ScaleSet(check_scale_set))
};

fn check_scale_set<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (versions, is_all): (Vec<_>, _) = match set.image.version {
        Some(version) if !version.is_data => (vec![version], Truth::YES),
        _ if set.image.is(ImageSource::GalleryLatest).holds() => (
            set.image.declared_versions().collect(),
            Truth::doubting(true, Some(&Doubt::Elsewhere)),
        ),
        _ => return,
    };
    let Some(&last) = versions.last() else { return };
    let location = set.get("location");
    let is_there = |version: &Resource<'a>| {
        same_region(version.get("location"), location)
            | target_regions(*version).any(|region| same_region(region.get("name"), location))
    };
    out.when(location.is_set() & is_all & !Truth::any(versions.iter().map(is_there)), || {
        let regions = target_regions(last);
        let message = format!(
            "The scale set is in {}, which is not in {regions} of {}.",
            location.shown(),
            quoted(last.address)
        );
        Finding::at(set.image.field, message)
            .help("Replicate the version to that region.")
            .related(regions, "The version is replicated only to these regions.")
            .related(location, "The scale set's region is set here.")
            .fix(replicating(last, location))
    });
}

const REGIONS_INVALID: Rule = Rule {
    name: "gallery-version-regions-invalid",
    summary: "A gallery version's target regions omit its own region or repeat one, or its source \
        is in another region.",
    explanation: "A version is created in the region of its source, and replicated from there. Its \
        target regions must include that region, and must not list a region twice.",
    errors: &[
        "must contain the location of image version",
        "Duplicate regions are not allowed in target publishing regions",
        "Please check source exists, and is in the same region as gallery image version being \
         created",
        "is not found. Please check source image exists, and is in the same region as gallery \
         image version",
    ],
    sources: &[GALLERY_ERRORS],
    examples: &[
        Example::fails(Base::Arm, "").beside(
            arm_version!("1.0.0" in "westeurope", r#""targetRegions": [{ "name": "uksouth" }]"#),
        ),
        Example::fails(Base::Arm, "").beside(arm_version!(
            "1.0.0" in "uksouth",
            r#""targetRegions": [{ "name": "uksouth" }, { "name": "UK South" }]"#
        )),
        Example::fails(Base::Linux, "")
            .beside(concat!(version!("1.0.0" in "westeurope"), managed!(in "uksouth"))),
        Example::fails(Base::Arm, "")
            .beside(application_version!("1.0.0", r#""targetRegions": [{ "name": "uksouth" }]"#)),
        Example::passes(Base::Linux, "")
            .beside(concat!(version!("1.0.0" in "UK South"), managed!(in "uksouth"))),
    ],
    ..Rule::error(Check::Resource(check_version))
};

fn check_version<'a>(version: Resource<'a>, out: &mut Findings<'a>) {
    if ![VERSION, APPLICATION_VERSION].contains(&version.kind) {
        return;
    }
    let (location, regions) = (version.get("location"), target_regions(version));
    let has_own = regions.any(|region| same_region(region.get("name"), location));
    out.when(location.is_set() & regions.is_set() & !has_own, || {
        let message =
            format!("{regions} does not include {}, the version's own region.", location.shown());
        Finding::at(regions, message)
            .help("Add that region.")
            .related(location, "The version's region is set here.")
            .fix(replicating(version, location))
    });

    let mut seen = FxHashSet::default();
    for region in regions.items() {
        let name = region.get("name");
        let Known::Is(text, doubt) = name.text() else { continue };
        out.when(Truth::doubting(!seen.insert(plain(text)), doubt), || {
            // An item of a loop cannot be removed alone.
            let span = |it: Field<'a>| it.origin().map(|at| at.span);
            let is_alone = regions.items().filter(|it| span(*it) == span(region)).count() == 1;
            Finding::at(name, format!("{regions} has {} twice.", name.shown()))
                .help("List each region once.")
                .fix(is_alone.then(|| Fix::review("Remove the repeated region").remove(region)))
        });
    }

    let id = version.get("properties.storageProfile.source.id");
    let Some(source) = version.stack.target(id).filter(|it| it.kind == MANAGED && !it.is_data)
    else {
        return;
    };
    let home = source.get("location");
    out.when(other_region(location, home), || {
        let message = format!(
            "The version is in {}, but its source {} is in {}.",
            location.shown(),
            quoted(source.address),
            home.shown()
        );
        Finding::at(location, message)
            .help("Create the version in the region of its source, and replicate it from there.")
            .related(home, "The source's region is set here.")
    });
}

pub(super) fn target_regions(version: Resource<'_>) -> Field<'_> {
    version.get("properties.publishingProfile.targetRegions")
}

/// Adds a region to those that a gallery version is replicated to.
fn replicating<'a>(version: Resource<'a>, location: Field<'a>) -> Option<Fix<'a>> {
    let region = location.text().value().filter(|_| !location.is_sensitive())?;
    let target = |region: New| New::object([("name", region), ("regionalReplicaCount", 1.into())]);
    let fix = Fix::review(format!("Replicate the version to {}", quoted(region)))
        .note("Each replica is billed as storage.");
    let list = target_regions(version);
    let home = version.get("location");
    // A list that is written out has to hold the version's own region too.
    if list.is_set().is_no() && !same_region(home, location).holds() {
        let home = New::Copy(home.origin()?.clone());
        return Some(fix.set(list, New::List(vec![target(home), target(region.into())])));
    }
    if let Some(names) = list_of_names(version).filter(|_| version.terraform.is_none()) {
        return Some(fix.change(Change::Append { to: names, item: region.into() }));
    }
    Some(fix.push(list, target(region.into())))
}

/// The list of names that a template's `copy` loop makes the target regions from.
fn list_of_names(version: Resource<'_>) -> Option<Origin> {
    let source = |region: Field<'_>| {
        let handed_on = region.get("name").origin()?.via.as_ref()?;
        let steps =
            std::iter::successors(Some(&handed_on.origin), |at| Some(&at.via.as_ref()?.origin));
        steps.last().cloned()
    };
    let regions = target_regions(version);
    let (first, last) = (source(regions.items().next()?)?, source(regions.items().last()?)?);
    version.stack.list_around(&first, &last)
}
