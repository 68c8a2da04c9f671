use super::replication::{replicating, target_regions};
use super::samples::{arm_booting, arm_version, booting, version};
use crate::logic::Doubt;
use crate::rule::prelude::*;
use crate::rule::region::same_region;

pub(super) const RULE: Rule = Rule {
    name: "gallery-version-not-in-region",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The gallery image is not replicated to the region of the scale set.",
    explanation: "A gallery version can be used only in its target regions. If the scale set uses \
                  the latest version, this is only a warning, because a version published outside \
                  this configuration may cover the region.",
    errors: &[
        "The gallery image … is not available in … region. Please contact image owner to \
         replicate to this region",
        "GalleryImageNotFound",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images",
        "https://github.com/confidential-containers/cloud-api-adaptor/issues/1709",
    ],
    check: Check::ScaleSet(check),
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
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
