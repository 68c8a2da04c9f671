use super::choice::current_image;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-end-of-life",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "The operating system of the image no longer gets free security updates.",
    explanation: "Instances keep running, but without patches unless you pay for extended \
                  support. Publishers also withdraw such images, and a scale set whose image is \
                  gone cannot scale out or reimage.",
    errors: &[],
    sources: &["https://endoflife.date"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            source_image_reference {
              publisher = "Canonical"
              offer     = "UbuntuServer"
              sku       = "18.04-LTS"
              version   = "latest"
            }"#,
        ),
        Example::fails(
            Base::ArmWindows,
            r#""vm.storageProfile.imageReference.sku": "2012-R2-Datacenter""#,
        ),
        Example::passes(Base::Linux, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Known::Is(image, doubt) = set.image.marketplace() else { return };
    let Some(date) = image.end_of_life() else { return };
    out.when(Truth::doubting(true, doubt), || {
        let reference = set.image.reference;
        // Only within a product is the next release a likely choice.
        let has_successor =
            reference.get("publisher").is_one_of(&["Canonical", "MicrosoftWindowsServer"]);
        let os = set.image.os().value().filter(|_| has_successor.holds());
        let message = format!("Free security updates for {} ended on {date}.", set.image);
        Finding::at(reference.get("sku"), message)
            .help("Move to a supported release.")
            .fix(os.and_then(|os| current_image(set, os)))
    });
}
