//! The images that a size can boot.

use crate::data::sizes::Size;
use crate::data::{Architecture, Generation};
use crate::image::other_sku;
use crate::image::samples::{booting, definition};
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) const RULES: &[Rule] = &[ARCHITECTURE_MISMATCH, CANNOT_BOOT_GENERATION];

const ARCHITECTURE_MISMATCH: Rule = Rule {
    name: "size-architecture-mismatch",
    summary: "The VM size and the image have different CPU architectures.",
    explanation: "A size with a `p` in its name, such as `Standard_D2ps_v5`, has an Arm processor \
        and boots only Arm64 images. All others boot only x64 images. A managed image is always \
        x64, and a gallery image definition is x64 by default.",
    errors: &["only supports a CPU Architecture of"],
    sources: &[
        learn!("virtual-machines/vm-naming-conventions"),
        "https://github.com/Azure/azure-sdk-for-go/issues/19665",
    ],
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
    ..Rule::error(Check::ScaleSet(check_architecture))
};

fn check_architecture<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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

const CANNOT_BOOT_GENERATION: Rule = Rule {
    name: "size-cannot-boot-generation",
    summary: "The VM size cannot boot the Hyper-V generation of the image.",
    explanation: "An image is generation 1 (BIOS) or generation 2 (UEFI). Older sizes such as Av2, \
        Dv2 and Dv3 boot only generation 1, and sizes from v6 on only generation 2. Gallery image \
        definitions and managed images are generation 1 by default.",
    errors: &["The selected VM size … cannot boot Hypervisor Generation"],
    sources: &[
        learn!("virtual-machines/generation-2"),
        "https://github.com/Dayzure/entra-gsa-labs/issues/12",
        "https://github.com/microsoft/ga4gh-tes/issues/43",
    ],
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_D2_v3""#),
        Example::fails(
            Base::ArmWindows,
            r#""sku.name": "Standard_D2s_v6",
            "vm.storageProfile.imageReference.sku": "2022-Datacenter""#,
        ),
        Example::fails(
            Base::Orchestrated,
            booting!("azurerm_shared_image.app.id", r#"sku_name = "Standard_D2s_v6""#),
        )
        .beside(definition!()),
        Example::passes(Base::Linux, r#"sku = "Standard_D2s_v3""#),
    ],
    ..Rule::error(Check::ScaleSet(check_generation))
};

fn check_generation<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let image = set.image;
    for (field, size) in set.sizes() {
        let finding = |(size, held): (Size, Generation)| {
            let other = if held == Generation::V1 { Generation::V2 } else { Generation::V1 };
            let is_allowed = other == Generation::V2 || !set.is_trusted_launch().holds();
            let shown = field.shown();
            Finding::at(
                field,
                format!("The size {shown} boots only {other}, and {image} is {held}."),
            )
            .help(format!("Use a {other} image, or a size that boots {held}."))
            .related(image.generation_field(), format!("This image is {held}."))
            .fix(other_sku(set, other, size.architecture()).filter(|_| is_allowed))
            .fix(other_size(set, field))
            .yields_on(field, "size-architecture-mismatch")
        };
        out.when_known(size.zip(image.generation()), |(size, held)| !size.boots(held), finding);
    }
}
