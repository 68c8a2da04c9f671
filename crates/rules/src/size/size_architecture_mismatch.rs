use crate::data::{Architecture, Generation};
use crate::image::other_sku;
use crate::image::samples::booting;
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) const RULE: Rule = Rule {
    name: "size-architecture-mismatch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The VM size and the image have different CPU architectures.",
    explanation: "A size with a `p` in its name, such as `Standard_D2ps_v5`, has an Arm processor \
        and boots only Arm64 images. All others boot only x64 images. A managed image is always \
        x64, and a gallery image definition is x64 by default.",
    errors: &["only supports a CPU Architecture of"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/vm-naming-conventions",
        "https://github.com/Azure/azure-sdk-for-go/issues/19665",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_D2ps_v5""#),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.sku": "22_04-lts-arm64""#),
        Example::fails(
            Base::Linux,
            booting!("data.azurerm_image.app.id", r#"sku = "Standard_D2ps_v5""#),
        ),
        Example::passes(
            Base::Arm,
            r#""sku.name": "Standard_D2ps_v5",
            "vm.storageProfile.imageReference.sku": "22_04-lts-arm64""#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let architecture = set.image.architecture();
    for (field, size) in set.sizes() {
        let both = size.map(|size| size.architecture()).zip(architecture);
        let finding = |(of_size, of_image): (Architecture, Architecture)| {
            let (shown, image) = (field.shown(), set.image);
            let stated = set.image.stated_at("properties.architecture", "name");
            Finding::at(field, format!("The size {shown} is {of_size}, and {image} is {of_image}."))
                .help(format!("Use an {of_size} image, or an {of_image} size."))
                .related(stated, format!("This image is {of_image}."))
                .fix(other_sku(set, Generation::V2, of_size))
                .fix(other_size(set, field))
        };
        out.when_known(both, |(of_size, of_image)| of_size != of_image, finding);
    }
}
