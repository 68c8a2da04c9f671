use super::samples::{arm_booting, booting, managed};
use crate::rule::prelude::*;
use crate::rule::region::other_region;

pub(super) const RULE: Rule = Rule {
    name: "managed-image-in-other-region",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The managed image and the scale set are in different regions.",
    explanation: "A managed image can be used only in its own region. A gallery replicates an \
                  image to several regions.",
    errors: &["The Image … cannot be found"],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/53728"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_image.app.id"))
            .beside(managed!(in "uksouth")),
        Example::fails(
            Base::Arm,
            arm_booting!("id": "[resourceId('Microsoft.Compute/images', 'app')]"),
        )
        .beside(
            r#"{ "type": "Microsoft.Compute/images", "apiVersion": "2024-07-01", "name": "app",
              "location": "uksouth", "properties": { "sourceVirtualMachine":
                { "id": "[resourceId('Microsoft.Compute/virtualMachines', 'app')]" } } }"#,
        ),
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
                .note("Its source VM, disk or VHD must be in that region too.")
                .set_here(home, region)
        };
        let message = format!(
            "The scale set is in {}, but {} is in {}.",
            location.shown(),
            set.image,
            home.shown()
        );
        Finding::at(set.image.field, message)
            .help(
                "Publish the image to a gallery and replicate it, or make one in the scale set's \
                 region.",
            )
            .related(home, "The image's region is set here.")
            .related(location, "The scale set's region is set here.")
            .fix(location.text().value().filter(|_| !location.is_sensitive()).map(fix))
    });
}
