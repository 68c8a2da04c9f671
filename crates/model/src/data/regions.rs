//! Azure's public regions, their zones, and the VM series that each offers.

use super::sizes::Size;
use super::table::{fits, rows};

const TABLE: &str = include_str!("../../data/regions.txt");

/// A region of the public cloud.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub name: &'static str,
    /// How many availability zones it has.
    pub zones: u8,
    column: usize,
}

/// Whether a region offers a series of VM sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    None,
    /// In this many zones. Each subscription numbers them in its own way.
    InZones(u8),
}

impl Region {
    /// Looks up a name or a display name: `westeurope` or `West Europe`.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.replace(' ', "");
        Self::all().find(|region| region.name.eq_ignore_ascii_case(&name))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let columns = row(1).split(' ').zip(row(2).bytes()).enumerate();
        columns.map(|(column, (name, zones))| Self { name, zones: zones - b'0', column })
    }

    /// The month of the list of regions, as `YYYY-MM`.
    pub fn listed() -> &'static str {
        row(0).split(' ').next().unwrap_or_default()
    }

    /// The month of the offers.
    pub fn surveyed() -> &'static str {
        row(0).rsplit(' ').next().unwrap_or_default()
    }

    /// `None` if the data does not cover this region or this series.
    pub fn offer(self, size: Size) -> Option<Offer> {
        let name = size.unconstrained_name();
        let mut series = rows(TABLE).skip(3).filter_map(|row| row.split_once(' '));
        match series.find(|(pattern, _)| fits(pattern, &name))?.1.as_bytes().get(self.column)? {
            b'-' => Some(Offer::None),
            digit @ b'0'..=b'9' => Some(Offer::InZones(digit - b'0')),
            _ => None,
        }
    }
}

fn row(index: usize) -> &'static str {
    rows(TABLE).nth(index).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offer(region: &str, size: &str) -> Option<Offer> {
        Region::find(region)?.offer(Size::find(size)?)
    }

    #[test]
    fn regions_are_found_by_either_name() {
        assert_eq!(
            Region::find("West Europe").map(|it| (it.name, it.zones)),
            Some(("westeurope", 3))
        );
        assert_eq!(Region::find("ukwest").map(|it| it.zones), Some(0));
        assert!(Region::find("west-europe").is_none() && Region::find("").is_none());
    }

    #[test]
    fn offers_go_by_series() {
        assert_eq!(offer("eastus", "Standard_E16-4s_v3"), Some(Offer::InZones(3)));
        assert_eq!(offer("ukwest", "Standard_D2s_v5"), Some(Offer::InZones(0)));
        assert_eq!(offer("ukwest", "Standard_DC2as_v5"), Some(Offer::None));
        assert_eq!(offer("norwaywest", "Standard_D2s_v5"), None);
    }

    #[test]
    fn every_row_has_a_column_for_each_region() {
        let count = row(1).split(' ').count();
        assert!(rows(TABLE).skip(2).all(|row| row.rsplit(' ').next().unwrap().len() == count));
    }
}
