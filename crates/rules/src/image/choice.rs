//! Fixes that give a scale set another image.

use crate::data::images::MarketplaceImage;
use crate::data::{Architecture, Generation};
use crate::model::Definition;
use crate::rule::prelude::*;

pub(super) const MANAGED: &str = "microsoft.compute/images";
pub(crate) const APPLICATION_VERSION: &str = "microsoft.compute/galleries/applications/versions";
pub(super) const VERSION: &str = "microsoft.compute/galleries/images/versions";

/// How many images are offered as fixes.
const MOST_OFFERED: usize = 3;

/// Fixes that put in `field` the ID of an image which the input declares, and which is not known
/// to hold another operating system.
pub(super) fn declared_images<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Vec<Fix<'a>> {
    let os_paths = [
        (Definition::KIND, "properties.osType"),
        (MANAGED, "properties.storageProfile.osDisk.osType"),
    ];
    let suiting = os_paths.into_iter().flat_map(|(kind, path)| {
        let differs =
            move |image: Resource<'a>| Os::of(image.get(path)).zip(set.os()).is(|(a, b)| a != b);
        set.stack.of_kind(kind).filter(move |image| !differs(*image).holds())
    });
    let fix = |image: Resource<'a>| {
        let fix = Fix::review(format!("Use the image {}", quoted(image.address)));
        Some(
            fix.note("Check that this is the image you meant.")
                .set_here(field, image.id_for(set.resource)?),
        )
    };
    suiting.filter_map(fix).take(MOST_OFFERED).collect()
}

/// Writes a marketplace image in place of whatever names the image now.
pub(super) fn naming_marketplace<'a>(set: &ScaleSet<'a>, fix: Fix<'a>, urn: [&str; 4]) -> Fix<'a> {
    let reference = set.image.reference;
    let parts = ["publisher", "offer", "sku", "version"].into_iter().zip(urn);
    let id = reference.get("id");
    let fix = if id.is_written() { fix.remove(id) } else { fix };
    let changed = parts.filter(|(key, value)| !reference.get(key).is(value).holds());
    changed.fold(fix, |fix, (key, value)| fix.set(reference.get(key), value))
}

/// The hardware that an image has to be for: generation 2, unless a size cannot boot that.
pub(super) fn hardware(set: &ScaleSet<'_>) -> (Generation, Architecture) {
    let mut sizes = set.sizes().filter_map(|(_, size)| size.value()).peekable();
    let architecture = sizes.peek().map_or(Architecture::X64, |size| size.architecture());
    let is_old = sizes.any(|size| !size.boots(Generation::V2));
    (if is_old { Generation::V1 } else { Generation::V2 }, architecture)
}

/// Changes to a current marketplace image of an operating system, which the sizes can boot.
pub(super) fn current_image<'a>(set: &ScaleSet<'a>, os: Os) -> Option<Fix<'a>> {
    let (title, [publisher, offer, sku]) = match os {
        Os::Linux => ("Use Ubuntu 24.04 LTS", ["Canonical", "ubuntu-24_04-lts", "server"]),
        Os::Windows => (
            "Use Windows Server 2022",
            ["MicrosoftWindowsServer", "WindowsServer", "2022-datacenter"],
        ),
    };
    let (generation, architecture) = hardware(set);
    let sku = MarketplaceImage::find(publisher, offer, sku).sku_for(generation, architecture)?;
    let fix = Fix::review(title).note("Check that your software runs on it.");
    Some(naming_marketplace(set, fix, [publisher, offer, sku, "latest"]))
}

/// Changes a marketplace SKU to the one that holds the same software for other hardware.
pub(crate) fn other_sku<'a>(
    set: &ScaleSet<'a>,
    generation: Generation,
    architecture: Architecture,
) -> Option<Fix<'a>> {
    let sku = set.image.marketplace().value()?.sku_for(generation, architecture)?;
    let note =
        format!("It is the same operating system, built for {generation} on {architecture}.");
    let fix = Fix::review(format!("Use the image SKU `{sku}`")).note(note);
    let version = set.image.reference.get("version");
    let fix = match version.is("latest").holds() {
        true => fix,
        false => fix.note(format!("Check that this SKU has the version set in {version}.")),
    };
    Some(fix.set(set.image.reference.get("sku"), sku))
}
