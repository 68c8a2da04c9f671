use super::choice::{hardware, naming_marketplace};
use crate::data::images::MarketplaceImage;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "marketplace-image-not-found",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The marketplace has no image with this offer and SKU.",
    explanation: "Canonical has changed its naming twice. The offer `UbuntuServer` ends with \
        18.04. Releases 20.04 and 22.04 have offers such as `0001-com-ubuntu-server-jammy` with \
        the SKU `22_04-lts`, and 24.04 has `ubuntu-24_04-lts` with the SKU `server`. Changing \
        only the version number gives an image that does not exist.",
    errors: &[
        "PlatformImageNotFound",
        "The platform image … is not available. Verify that all fields in the storage profile",
    ],
    sources: &[
        "https://github.com/clong/DetectionLab/issues/729",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/22065",
        "https://github.com/canonical/ubuntu-cloud-docs/blob/ab9ffcf8085d6b64685dc79d9e5399ad07a426c1/docs/azure/azure-how-to/instances/find-ubuntu-images.rst",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            source_image_reference {
              publisher = "Canonical"
              offer     = "UbuntuServer"
              sku       = "22.04-LTS"
              version   = "latest"
            }"#,
        ),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.sku": "24_04-lts-gen2""#),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.offer": "Ubuntu Server""#),
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.publisher": "Cannonical""#),
        Example::fails(
            Base::ArmWindows,
            r#""vm.storageProfile.imageReference.sku": "2019-datacenter-g2""#,
        ),
        Example::passes(Base::Arm, r#""vm.storageProfile.imageReference.sku": "22_04-LTS""#),
    ],
};

const PUBLISHERS: [&str; 5] =
    ["Canonical", "Debian", "MicrosoftWindowsDesktop", "MicrosoftWindowsServer", "RedHat"];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for part in ["publisher", "offer", "sku"].map(|key| set.image.reference.get(key)) {
        out.when(part.text().is(|name| name.contains(char::is_whitespace)), || {
            Finding::at(part, format!("{}, but marketplace names have no spaces.", part.stated()))
                .help("Use the name that `az vm image list` shows, not the title in the portal.")
        });
    }
    let publisher = set.image.reference.get("publisher");
    let is_near = |known: &&str| {
        publisher
            .text()
            .is(|it| {
                strsim::osa_distance(&it.to_ascii_lowercase(), &known.to_ascii_lowercase()) == 1
            })
            .holds()
    };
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
