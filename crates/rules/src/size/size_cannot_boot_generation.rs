use crate::data::Generation;
use crate::data::sizes::Size;
use crate::image::other_sku;
use crate::image::samples::{booting, definition};
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) const RULE: Rule = Rule {
    name: "size-cannot-boot-generation",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The VM size cannot boot the Hyper-V generation of the image.",
    explanation: "An image is generation 1 (BIOS) or generation 2 (UEFI). Older sizes such as \
        Av2, Dv2 and Dv3 boot only generation 1, and sizes from v6 on only generation 2. Gallery \
        image definitions and managed images are generation 1 by default.",
    errors: &["The selected VM size … cannot boot Hypervisor Generation"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/generation-2",
        "https://github.com/Dayzure/entra-gsa-labs/issues/12",
        "https://github.com/microsoft/ga4gh-tes/issues/43",
    ],
    check: Check::ScaleSet(check),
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
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let generation = set.image.generation();
    for (field, size) in set.sizes() {
        let fails = |(size, generation): (Size, _)| !size.boots(generation);
        out.when_known(size.zip(generation), fails, |(size, it)| finding(set, field, size, it));
    }
}

fn finding<'a>(set: &ScaleSet<'a>, field: Field<'a>, size: Size, held: Generation) -> Finding<'a> {
    let other = if held == Generation::V1 { Generation::V2 } else { Generation::V1 };
    let (shown, image, stated) = (field.shown(), set.image, set.image.generation_field());
    let is_allowed = other == Generation::V2 || !set.is_trusted_launch().holds();
    Finding::at(field, format!("The size {shown} boots only {other}, and {image} is {held}."))
        .help(format!("Use a {other} image, or a size that boots {held}."))
        .related(stated, format!("This image is {held}."))
        .fix(other_sku(set, other, size.architecture()).filter(|_| is_allowed))
        .fix(other_size(set, field))
        .yields_on(field, "size-architecture-mismatch")
}
