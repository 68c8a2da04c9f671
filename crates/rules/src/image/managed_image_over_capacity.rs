use super::samples::booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "managed-image-over-capacity",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A scale set that uses a managed image is limited to 600 instances.",
    explanation: "A scale set can have up to 1,000 instances with a marketplace or gallery image, \
        but only 600 with a managed image.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            booting!(
                "data.azurerm_image.app.id",
                "instances = 601\nsingle_placement_group = false"
            ),
        ),
        Example::passes(
            Base::Linux,
            booting!(
                "data.azurerm_image.app.id",
                "instances = 600\nsingle_placement_group = false"
            ),
        ),
    ],
};

const MOST: f64 = 600.0;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let capacity = set.get("sku.capacity");
    out.when(
        set.image.is(ImageSource::Managed) & capacity.number().is(|count| count > MOST),
        || {
            let message = format!(
                "{}, but a managed image supports at most {MOST} instances.",
                capacity.stated()
            );
            Finding::at(capacity, message)
                .help("Publish the image to a gallery, or split the scale set.")
                .related(set.image.field, "This is a managed image.")
                .fix(Fix::review(format!("Run {MOST} instances")).set(capacity, MOST))
        },
    );
}
