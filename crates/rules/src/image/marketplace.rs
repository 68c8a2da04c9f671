//! Marketplace images that do not exist, or get no more updates.

use super::choice::{current_image, hardware, naming_marketplace};
use super::samples::listed;
use crate::data::images::MarketplaceImage;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[NOT_FOUND, END_OF_LIFE];

const NOT_FOUND: Rule = Rule {
    name: "marketplace-image-not-found",
    summary: "The marketplace has no image with this offer and SKU.",
    explanation: "Canonical has changed its naming twice. The offer `UbuntuServer` ends with \
        18.04. Releases 20.04 and 22.04 have offers such as `0001-com-ubuntu-server-jammy` with \
        the SKU `22_04-lts`, and 24.04 has `ubuntu-24_04-lts` with the SKU `server`. Changing only \
        the version number gives an image that does not exist.",
    errors: &[
        "PlatformImageNotFound",
        "The platform image … is not available. Verify that all fields in the storage profile",
    ],
    sources: &[
        "https://github.com/clong/DetectionLab/issues/729",
        azurerm!("pull/22065"),
        "https://github.com/canonical/ubuntu-cloud-docs/blob/ab9ffcf8085d6b64685dc79d9e5399ad07a426c1/docs/azure/azure-how-to/instances/find-ubuntu-images.rst",
    ],
    examples: &[
        Example::fails_in_both(listed!("Canonical", "UbuntuServer", "22.04-LTS")),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.sku": "24_04-lts-gen2""#),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.offer": "Ubuntu Server""#),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.publisher": "Cannonical""#),
        Example::fails(
            Base::ArmWindows,
            r#""vm.storageProfile.imageReference.sku": "2019-datacenter-g2""#,
        ),
        Example::passes(Base::Arm, r#""vm.storageProfile.imageReference.sku": "22_04-LTS""#),
    ],
    ..Rule::warning(Check::ScaleSet(check_names))
};

const PUBLISHERS: [&str; 5] =
    ["Canonical", "Debian", "MicrosoftWindowsDesktop", "MicrosoftWindowsServer", "RedHat"];

fn check_names<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for part in ["publisher", "offer", "sku"].map(|key| set.image.reference.get(key)) {
        out.when(part.text().is(|name| name.contains(char::is_whitespace)), || {
            Finding::stating(part, "but marketplace names have no spaces")
                .help("Use the name that `az vm image list` shows, not the title in the portal.")
        });
    }
    let publisher = set.image.reference.get("publisher");
    let written = publisher.text().value().unwrap_or_default().to_ascii_lowercase();
    let is_near = |known: &&str| strsim::osa_distance(&written, &known.to_ascii_lowercase()) == 1;
    if let Some(meant) = PUBLISHERS.into_iter().find(is_near) {
        out.when(publisher.is_set(), || {
            Finding::at(publisher, format!("{}. Did you mean `{meant}`?", publisher.stated()))
                .help("Correct the name.")
                .fix(Fix::review(format!("Use `{meant}`")).set(publisher, meant))
        });
    }
    let Known::Is(image, doubt) = set.image.marketplace() else { return };
    let Some((offer, sku)) = image.mistaken_for() else { return };
    let reference = set.image.reference;
    out.when(Truth::doubting(true, doubt), || {
        let (generation, architecture) = hardware(set);
        let publisher = reference.get("publisher").text().value().unwrap_or_default();
        let meant = MarketplaceImage::find(publisher, offer, sku);
        let sku = meant.sku_for(generation, architecture).unwrap_or(sku);
        let fix = Fix::review(format!("Use `{offer}:{sku}`")).note(format!("It is {generation}."));
        Finding::at(reference.get("sku"), format!("The marketplace does not have {}.", set.image))
            .help(format!("For this release, use the offer `{offer}` with the SKU `{sku}`."))
            .fix(naming_marketplace(set, fix, [publisher, offer, sku, "latest"]))
    });
}

const END_OF_LIFE: Rule = Rule {
    name: "image-end-of-life",
    stage: Stage::Runtime,
    summary: "The operating system of the image no longer gets free security updates.",
    explanation: "Instances keep running, but without patches unless you pay for extended support. \
        Publishers also withdraw such images, and a scale set whose image is gone cannot scale out \
        or reimage.",
    sources: &["https://endoflife.date"],
    examples: &[
        Example::fails_in_both(listed!("Canonical", "UbuntuServer", "18.04-LTS")),
        Example::fails(
            Base::ArmWindows,
            r#""vm.storageProfile.imageReference.sku": "2012-R2-Datacenter""#,
        ),
        Example::passes(Base::Linux, ""),
    ],
    ..Rule::warning(Check::ScaleSet(check_updates))
};

fn check_updates<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
