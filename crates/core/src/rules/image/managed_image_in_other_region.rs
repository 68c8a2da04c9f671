use super::image_name;
use super::region::other_region;
use super::samples::{booting, managed};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "managed-image-in-other-region",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The managed image is in another region than the scale set.",
    explanation: "A managed image can be used only in its own region. A gallery replicates an \
                  image to several.",
    errors: &["The Image … cannot be found"],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/53728"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_image.app.id"))
            .beside(managed!(in "uksouth")),
        Example::passes(Base::Linux, booting!("azurerm_image.app.id"))
            .beside(managed!(in "West Europe")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(image) = set.image.managed.filter(|image| !image.is_data) else { return };
    let (location, home) = (set.get("location"), image.get("location"));
    out.when(other_region(location, home), || {
        let fix = |region: &str| {
            Fix::review("Create the image in the scale set's region")
                .note("The VM, disk or VHD that it is made from has to be there too.")
                .set_here(home, region)
        };
        let message = format!(
            "The scale set is in {}, and {} is in {}.",
            location.shown(),
            image_name(set),
            home.shown()
        );
        Finding::at(set.image.field, message)
            .help(
                "Publish the image to a gallery and replicate it, or make one in the scale set's \
                 region.",
            )
            .related(home, "The image is here.")
            .related(location, "The scale set is here.")
            .fix(location.text().value().filter(|_| !location.is_sensitive()).map(fix))
    });
}
