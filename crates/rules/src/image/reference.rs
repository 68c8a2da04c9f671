//! An image must be named in exactly one way.

use super::choice::{current_image, declared_images};
use super::id_form::Form;
use super::samples::{arm_booting, booting, managed};
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[INCOMPLETE, MISSING, CONFLICT];

const INCOMPLETE: Rule = Rule {
    name: "image-reference-incomplete",
    summary: "A marketplace image reference is missing its publisher, offer, SKU or version.",
    explanation: "Azure needs all four to find a marketplace image. The version is `latest` or a \
        number such as `1.2.3`.",
    sources: &[ARM_SCHEMA],
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.version": null"#),
        Example::fails_in_both(
            r#""base": "legacy", "vm.storageProfile.imageReference.publisher": null"#,
        ),
        Example::passes(Base::Arm, arm_booting!(definition)),
    ],
    ..Rule::error(Check::ScaleSet(check_parts))
};

fn check_parts<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The schemas of the other resources require all four.
    if set.azurerm.is_some_and(|tf| !tf.is_legacy()) {
        return;
    }
    let reference = set.image.reference;
    let names = ["publisher", "offer", "sku"].map(|key| reference.get(key));
    let version = reference.get("version");
    let ids = Form::ALL.map(|form| reference.get(form.key()).is_set());
    let is_marketplace = Truth::any(names.map(Field::is_set))
        & !Truth::any(ids)
        & !set.vm.get("storageProfile.osDisk.image.uri").is_set();
    let lacks_name = !Truth::all(names.map(Field::is_set));
    // No refusal of a missing version is on record.
    out.when(is_marketplace & (lacks_name | (!version.is_set() & Truth::PROBABLY)), || {
        let missing = names.into_iter().chain([version]).filter(|part| part.is_set().is_no());
        let missing: Vec<_> = missing.map(|part| part.to_string()).collect();
        let latest = || Fix::review("Use the latest version").set_here(version, "latest");
        let message =
            format!("The marketplace image reference is missing {}.", missing.join(" and "));
        Finding::at(reference, message)
            .help("`az vm image list --all --publisher NAME` shows all four parts.")
            .fix((!lacks_name.holds()).then(latest))
    });
}

const MISSING: Rule = Rule {
    name: "image-source-missing",
    summary: "The scale set does not specify an image.",
    explanation: "Instances are created from a marketplace image, a managed image, a gallery image \
        or a VHD. A scale set with a VM profile must specify one of them.",
    errors: &["either a `source_image_id` or a `source_image_reference` block must be specified"],
    sources: &[ARM_SCHEMA, "https://github.com/Azure/azure-powershell/issues/6413"],
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference": null"#),
        Example::fails(Base::Orchestrated, "source_image_reference = null")
            .beside(managed!(in "westeurope")),
        Example::fails(Base::Legacy, "storage_profile_image_reference = null"),
        Example::passes(Base::Linux, booting!("data.azurerm_image.app.id")),
    ],
    ..Rule::error(Check::ScaleSet(check_missing))
};

fn check_missing<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let reference = set.image.reference;
    let Known::Absent(doubt) = set.image.source else { return };
    // From 3.31.0 on, the schema of the Linux and Windows resources reports it.
    let checking = set.azurerm.filter(|tf| tf.is_linux_or_windows());
    let is_ours = checking.map_or(Truth::YES, |tf| tf.release_in(..v(3, 31, 0)));
    let has_instances = set.vm.get("storageProfile").is_set() | set.vm.get("osProfile").is_set();
    let is_begun = reference.get("offer").is_set() | reference.get("sku").is_set();
    out.when(Truth::doubting(true, doubt) & has_instances & !is_begun & is_ours, || {
        let (id, publisher) = (reference.get("id"), reference.get("publisher"));
        let place = if reference.is_written() { reference } else { set.vm.get("storageProfile") };
        let message = format!(
            "The scale set does not specify an image: neither {id} nor {publisher} is set."
        );
        Finding::at(place, message)
            .help(
                "Set the ID of a custom image, or the publisher, offer, SKU and version of a \
                 marketplace image.",
            )
            .fixes(declared_images(set, id))
            .fix(set.os().value().and_then(|os| current_image(set, os)))
    });
}

const CONFLICT: Rule = Rule {
    name: "image-sources-conflict",
    summary: "The image is specified in two ways at once.",
    explanation: "Specify an image in one way only: by ID, by publisher, offer, SKU and version, \
        or by VHD. A gallery image's version is part of its ID. To get the latest version, use the \
        ID of the definition.",
    errors: &[
        "The property 'imageReference.id' cannot be used together with property",
        "Conflict between `id` and `publisher`",
        "Cannot specify user image overrides for a disk already defined in the specified image \
         reference",
    ],
    sources: &[
        "https://github.com/MicrosoftDocs/azure-docs/issues/68214",
        learn!("virtual-machines/error-messages"),
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.imageReference.id":
              "[resourceId('Microsoft.Compute/images', 'app')]""#,
        ),
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_image_reference {
              id      = data.azurerm_shared_image.app.id
              version = "latest"
            }"#,
        ),
        Example::fails(
            Base::Arm,
            arm_booting!(
                definition,
                r#""vm.storageProfile.imageReference.communityGalleryImageId":
                  "/CommunityGalleries/g/Images/app""#
            ),
        ),
        Example::fails(
            Base::Arm,
            r#"
            "vm.storageProfile.osDisk": {
              "managedDisk": null, "name": "os", "osType": "Linux",
              "image.uri": "https://example.blob.core.windows.net/vhds/app.vhd"
            }"#,
        ),
        Example::passes(Base::Arm, arm_booting!(definition)),
    ],
    ..Rule::error(Check::ScaleSet(check_conflict))
};

const MARKETPLACE: [&str; 4] = ["publisher", "offer", "sku", "version"];

fn check_conflict<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The schemas of the other resources report it.
    if set.azurerm.is_some_and(|tf| !tf.is_legacy()) {
        return;
    }
    let reference = set.image.reference;
    let marketplace = MARKETPLACE.map(|key| reference.get(key));
    let ids = Form::ALL.map(|form| reference.get(form.key()));
    let vhd = set.vm.get("storageProfile.osDisk.image.uri");
    let is_set = |field: &Field<'a>| field.is_set().holds();
    let Some(own) = [vhd].into_iter().chain(ids).find(is_set) else { return };
    let others: Vec<_> =
        ids.into_iter().chain(marketplace).filter(|it| *it != own && is_set(it)).collect();
    let Some(&other) = others.first() else { return };

    // The refusals on record: of a VHD, of `id` with `version`, and the provider's of `publisher`.
    let [publisher, .., version] = marketplace;
    let with_id = version.is_set() | (publisher.is_set() & set.azurerm.is_some());
    let is_refused = Truth::PROBABLY | (own == vhd);
    out.when(own.is_set() & other.is_set() & (is_refused | (with_id & (own == ids[0]))), || {
        let keeping = Fix::review(format!("Keep only {own}"));
        let keeping = match own == vhd {
            true => keeping.remove(reference),
            false => others.iter().fold(keeping, |fix, other| fix.remove(*other)),
        };
        let is_complete =
            own != vhd && marketplace.iter().all(is_set) && others.len() == marketplace.len();
        let message = format!(
            "{other} cannot be used together with {own}, which already specifies the image."
        );
        Finding::at(other, message)
            .help("Specify the image in one way only.")
            .related(own, "This also specifies the image.")
            .fix(keeping)
            .fix(is_complete.then(|| Fix::review("Keep only the marketplace image").remove(own)))
    });
}
