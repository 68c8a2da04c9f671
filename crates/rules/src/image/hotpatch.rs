//! The images that the provider treats as hotpatch images.

use crate::provider::Version;
use crate::rule::prelude::*;

/// Each SKU with the release that first lists it. Each has a variant that ends in `-smalldisk`.
const SKUS: [(&str, Version); 4] = [
    ("2022-datacenter-azure-edition-core", v(2, 96, 0)),
    ("2022-datacenter-azure-edition-hotpatch", v(3, 89, 0)),
    ("2025-datacenter-azure-edition", v(4, 14, 0)),
    ("2025-datacenter-azure-edition-core", v(4, 14, 0)),
];

/// The provider compares the names in their exact letter case.
pub(super) fn is_hotpatch_image<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>) -> Truth<'a> {
    let part = |key| set.image.reference.get(key).text();
    let is_listed = |sku: &str| {
        let listed = SKUS.iter().find(|(name, _)| *name == sku.trim_end_matches("-smalldisk"));
        listed.map_or(Truth::NO, |(_, since)| tf.release_in(*since..))
    };
    part("publisher").is(|publisher| publisher == "MicrosoftWindowsServer")
        & part("offer").is(|offer| offer == "WindowsServer")
        & part("sku").is(is_listed)
}
