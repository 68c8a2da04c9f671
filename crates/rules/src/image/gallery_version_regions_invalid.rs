use rustc_hash::FxHashSet;

use super::choice::{APPLICATION_VERSION, MANAGED, VERSION};
use super::replication::{replicating, target_regions};
use super::samples::{application_version, arm_version, managed, version};
use crate::rule::prelude::*;
use crate::rule::region::{other_region, plain, same_region};

pub(super) const RULE: Rule = Rule {
    name: "gallery-version-regions-invalid",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A gallery version's target regions omit its own region or repeat one, or its source \
              is in another region.",
    explanation: "A version is created in the region of its source, and replicated from there. \
                  Its target regions must include that region, and must not list a region twice.",
    errors: &[
        "must contain the location of image version",
        "Duplicate regions are not allowed in target publishing regions",
        "Please check source exists, and is in the same region as gallery image version being \
         created",
        "is not found. Please check source image exists, and is in the same region as gallery \
         image version",
    ],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images"],
    check: Check::Resource(check),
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
};

fn check<'a>(version: Resource<'a>, out: &mut Findings<'a>) {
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
            let is_alone = regions
                .items()
                .filter(|it| it.origin().map(|at| at.span) == region.origin().map(|at| at.span))
                .count()
                == 1;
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
