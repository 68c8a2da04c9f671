use super::choice::{current_image, declared_images};
use super::samples::{booting, managed};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-source-missing",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The scale set does not specify an image.",
    explanation: "Instances are created from a marketplace image, a managed image, a gallery \
        image or a VHD. A scale set with a VM profile must specify one of them.",
    errors: &["either a `source_image_id` or a `source_image_reference` block must be specified"],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
        "https://github.com/Azure/azure-powershell/issues/6413",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference": null"#),
        Example::fails(Base::Orchestrated, "source_image_reference = null")
            .beside(managed!(in "westeurope")),
        Example::fails(Base::Legacy, "storage_profile_image_reference = null"),
        Example::passes(Base::Linux, booting!("data.azurerm_image.app.id")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let reference = set.image.reference;
    let Known::Absent(doubt) = set.image.source else { return };
    // From 3.31.0 on, the schema of the Linux and Windows resources reports it.
    let is_ours = set
        .azurerm
        .filter(|tf| tf.is_linux_or_windows())
        .map_or(Truth::YES, |tf| tf.release_in(..v(3, 31, 0)));
    let has_instances = set.vm.get("storageProfile").is_set() | set.vm.get("osProfile").is_set();
    let is_begun = ["offer", "sku"].map(|key| reference.get(key).is_set());
    out.when(
        Truth::doubting(true, doubt) & has_instances & !Truth::any(is_begun) & is_ours,
        || {
            let id = reference.get("id");
            let place =
                if reference.is_written() { reference } else { set.vm.get("storageProfile") };
            let message = format!(
                "The scale set does not specify an image: neither {id} nor {} is set.",
                reference.get("publisher")
            );
            Finding::at(place, message)
                .help(
                    "Set the ID of a custom image, or the publisher, offer, SKU and version of a \
                     marketplace image.",
                )
                .fixes(declared_images(set, id))
                .fix(set.os().value().and_then(|os| current_image(set, os)))
        },
    );
}
