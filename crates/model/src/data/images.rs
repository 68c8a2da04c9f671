//! What is known of marketplace images. A fact that the tables lack is unknown, not wrong.

use std::sync::LazyLock;

use super::table::{Facts, Table, fits, rows};
use super::{Architecture, Generation};

static IMAGES: LazyLock<Table> =
    LazyLock::new(|| Table::parse(include_str!("../../data/images.txt")));
const SKUS: &str = include_str!("../../data/image-skus.txt");

/// Each publisher and offer, with one row of its SKUs.
static PRODUCTS: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| rows(SKUS).filter_map(|row| row.split_once(' ')).collect());

/// The hardware of each column of SKUs.
const COLUMNS: [(Generation, Architecture); 3] = [
    (Generation::V1, Architecture::X64),
    (Generation::V2, Architecture::X64),
    (Generation::V2, Architecture::Arm64),
];

/// No real image has a longer name, and the bound keeps the matching of patterns cheap.
const LONGEST_NAME: usize = 200;

/// The facts on one marketplace SKU.
#[derive(Clone, Copy, Debug)]
pub struct MarketplaceImage {
    facts: Facts,
    /// The SKUs with the same software, by column, or nothing.
    siblings: &'static str,
    hardware: Option<(Generation, Architecture)>,
}

impl MarketplaceImage {
    /// Gathers what is known, which may be nothing. Letter case does not matter.
    pub fn find(publisher: &str, offer: &str, sku: &str) -> Self {
        let name = format!("{publisher}:{offer}:{sku}");
        let facts = IMAGES.gather(&|pattern| name.len() <= LONGEST_NAME && fits(pattern, &name));
        let product = &name[..name.len() - sku.len() - 1];
        let is_this = |each: &str| !["", "-"].contains(&each) && each.eq_ignore_ascii_case(sku);
        let siblings = PRODUCTS
            .iter()
            .find(|row| row.0.eq_ignore_ascii_case(product) && row.1.split(' ').any(is_this))
            .map_or("", |row| row.1);
        let hardware =
            siblings.split(' ').zip(COLUMNS).find(|each| is_this(each.0)).map(|each| each.1);
        Self { facts, siblings, hardware }
    }

    /// `Some(true)` for Windows and `Some(false)` for Linux.
    pub fn is_windows(&self) -> Option<bool> {
        self.facts.get("os").map(|os| os == "windows")
    }

    pub fn generation(&self) -> Option<Generation> {
        let named = || Generation::parse(&format!("V{}", self.facts.get("generation")?));
        self.hardware.map(|hardware| hardware.0).or_else(named)
    }

    pub fn architecture(&self) -> Option<Architecture> {
        let named = || Architecture::parse(self.facts.get("architecture")?);
        self.hardware.map(|hardware| hardware.1).or_else(named)
    }

    /// The SKU of the same offer that holds the same software for other hardware.
    pub fn sku_for(&self, generation: Generation, on: Architecture) -> Option<&'static str> {
        let column = COLUMNS.iter().position(|hardware| *hardware == (generation, on))?;
        self.siblings.split(' ').nth(column).filter(|sku| !["", "-"].contains(sku))
    }

    /// The offer and SKU that are meant, when the name is a known mistake.
    pub fn mistaken_for(&self) -> Option<(&'static str, &'static str)> {
        self.facts.get("meant")?.split_once(':')
    }

    /// `apt` or `dnf`.
    pub fn package_manager(&self) -> Option<&'static str> {
        self.facts.get("packages")
    }

    pub fn os_disk_gib(&self) -> Option<u32> {
        self.facts.get("disk")?.parse().ok()
    }

    /// `Some(true)` if a purchase plan is needed, and `Some(false)` if one is refused.
    pub fn needs_plan(&self) -> Option<bool> {
        self.facts.get("plan").map(|plan| plan != "refused")
    }

    /// Whether the need for a plan is on record for this very offer, not just for its publisher.
    pub fn plan_is_proven(&self) -> bool {
        self.facts.get("plan") == Some("needed")
    }

    /// Whether the system is older than any that Azure lists for NVMe.
    pub fn predates_nvme(&self) -> bool {
        self.facts.get("nvme") == Some("no")
    }

    /// Whether the system is older than any that Azure lists for Trusted Launch.
    pub fn predates_trusted_launch(&self) -> bool {
        self.facts.get("trusted-launch") == Some("no")
    }

    /// Whether Azure lists the SKU for automatic OS upgrade. The list grows, so a no is no proof.
    pub fn is_listed_for_os_upgrade(&self) -> bool {
        self.facts.get("os-upgrade") == Some("yes")
    }

    /// The past day, as `YYYY-MM-DD`, on which free security updates ended.
    pub fn end_of_life(&self) -> Option<&'static str> {
        self.facts.get("ended")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn windows(sku: &str) -> MarketplaceImage {
        MarketplaceImage::find("MicrosoftWindowsServer", "WindowsServer", sku)
    }

    #[test]
    fn windows_server() {
        let plain = windows("2022-Datacenter");
        assert_eq!(plain.is_windows(), Some(true));
        assert_eq!(plain.generation(), Some(Generation::V1));
        assert_eq!(plain.sku_for(Generation::V2, Architecture::X64), Some("2022-datacenter-g2"));
        assert_eq!(plain.sku_for(Generation::V2, Architecture::Arm64), None);
        assert_eq!((plain.os_disk_gib(), plain.needs_plan()), (Some(127), Some(false)));
        assert!(plain.is_listed_for_os_upgrade());

        let small = windows("2025-datacenter-azure-edition-smalldisk");
        assert_eq!((small.generation(), small.os_disk_gib()), (Some(Generation::V2), Some(30)));
    }

    #[test]
    fn a_sku_without_a_suffix_can_be_generation_2() {
        let image = MarketplaceImage::find("Canonical", "ubuntu-24_04-lts", "server");
        assert_eq!(image.generation(), Some(Generation::V2));
        assert_eq!(image.sku_for(Generation::V1, Architecture::X64), Some("server-gen1"));
        assert_eq!(image.end_of_life(), None);
    }

    #[test]
    fn nothing_is_assumed_of_an_unlisted_image() {
        let image = MarketplaceImage::find("contoso", "appliance", "-");
        assert_eq!((image.is_windows(), image.needs_plan()), (None, None));
        assert_eq!((image.generation(), image.architecture()), (None, None));
    }

    #[test]
    fn the_two_tables_agree() {
        for row in rows(SKUS) {
            let words: Vec<_> = row.split([' ', ':']).collect();
            assert_eq!(words.len(), 2 + COLUMNS.len(), "{row}");
            for sku in &words[2..] {
                let listed = MarketplaceImage::find(words[0], words[1], sku);
                let named = MarketplaceImage { hardware: None, ..listed };
                assert!(named.generation().is_none_or(|it| listed.generation() == Some(it)));
                assert!(named.architecture().is_none_or(|it| listed.architecture() == Some(it)));
            }
        }
    }
}
