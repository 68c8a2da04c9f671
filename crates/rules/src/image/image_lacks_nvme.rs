use super::feature::marking;
use super::other_sku;
use super::samples::{arm_booting, arm_definition, booting, definition};
use crate::data::sizes::Controller;
use crate::data::{Architecture, Generation};
use crate::model::Definition;
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) const RULE: Rule = Rule {
    name: "image-lacks-nvme",
    summary: "The instances use an NVMe disk controller, but the image is not marked as supporting \
        NVMe.",
    explanation: "Most sizes from v6 on have only an NVMe controller. They need a generation 2 \
        image that declares NVMe support. A gallery definition declares it with the \
        `DiskControllerTypes` feature. A managed image cannot declare it.",
    errors: &[
        "cannot boot with OS image or disk. Please check that disk controller types supported by \
         the OS image",
        "The selected image is not supported for NVMe",
    ],
    sources: &[
        learn!("virtual-machines/nvme-overview"),
        "https://github.com/openshift/installer/pull/9232",
        "https://github.com/hashicorp/packer-plugin-azure/issues/521",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            booting!("azurerm_shared_image.app.id", r#"sku = "Standard_D2s_v6""#),
        )
        .beside(definition!(r#"hyper_v_generation = "V2""#)),
        Example::fails(Base::Arm, arm_booting!(definition, r#""sku.name": "Standard_D2as_v6""#))
            .beside(arm_definition!(
                r#""hyperVGeneration": "V2",
            "features": [{ "name": "DiskControllerTypes", "value": "SCSI" }]"#
            )),
        Example::fails(
            Base::Linux,
            booting!("data.azurerm_image.app.id", r#"sku = "Standard_D2s_v6""#),
        ),
        Example::fails(
            Base::Arm,
            r#""sku.name": "Standard_E2bds_v5",
            "vm.storageProfile": { "diskControllerType": "NVMe",
              "imageReference.sku": "22_04-lts" }"#,
        ),
        Example::passes(
            Base::Linux,
            booting!("azurerm_shared_image.app.id", r#"sku = "Standard_D2s_v6""#),
        )
        .beside(definition!(
            r#"hyper_v_generation = "V2""#,
            "disk_controller_type_nvme_enabled = true"
        )),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let controller = set.vm.get("storageProfile.diskControllerType");
    let is_old = set.image.generation().is(|generation| generation == Generation::V1);
    let lacks_it = is_old | is_unmarked(set);
    if set.image.architecture().value() == Some(Architecture::Arm64) {
        return;
    }
    for (field, size) in set.sizes() {
        let only = size.value().and_then(|size| size.only_controller());
        let is_forced = size.is(|_| only == Some(Controller::Nvme)) & !controller.is("SCSI");
        let cause = if is_forced.holds() { field } else { controller };
        let resize = || other_size(set, field).filter(|_| controller.is_set().is_no());
        out.when((is_forced | controller.is("NVMe")) & lacks_it, || {
            finding(set, cause, resize())
                .yields_on(field, "size-architecture-mismatch")
                .yields_on(field, "size-cannot-boot-generation")
                .yields_on(field, "size-controller-mismatch")
        });
    }
}

fn is_unmarked<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    if let Some(definition) = set.image.gallery_definition() {
        return !definition.controllers().mentions("nvme");
    }
    let is_too_old = set.image.marketplace().is(|image| image.predates_nvme());
    (set.image.is(ImageSource::Managed) | is_too_old) & Truth::PROBABLY
}

fn finding<'a>(set: &ScaleSet<'a>, cause: Field<'a>, resize: Option<Fix<'a>>) -> Finding<'a> {
    let (stated, image) = (cause.stated(), set.image);
    let message = format!(
        "{stated}, so the disk controller is NVMe, but {image} is not marked as supporting NVMe."
    );
    let definition = set.image.gallery_definition();
    let place = definition.map_or(set.image.field, |it| it.controllers().field);
    let finding = Finding::at(cause, message)
        .help("Use a v5 size, or a generation 2 image that supports NVMe.")
        .related(place, "This image is not marked as supporting NVMe.");
    if set.image.generation().value() == Some(Generation::V1) {
        return finding.fix(other_sku(set, Generation::V2, Architecture::X64)).fix(resize);
    }
    let mark = |it: Definition<'a>| {
        marking(it, it.controllers(), "SCSI, NVMe", "Mark the definition as supporting NVMe")
    };
    finding.fix(resize).fix(definition.and_then(mark))
}
