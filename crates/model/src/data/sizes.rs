//! What each VM size can do. A size or a fact that the tables lack is unknown, not wrong.

use std::sync::LazyLock;

use super::table::{Table, fits, rows};
use super::{Architecture, Generation};

const SIZES: &str = include_str!("../../data/sizes.txt");
static SERIES: LazyLock<Table> =
    LazyLock::new(|| Table::parse(include_str!("../../data/size-series.txt")));
static ALL: LazyLock<Vec<Size>> = LazyLock::new(|| rows(SIZES).filter_map(Size::parse).collect());
const PREFIX: &str = "Standard_";

/// A VM size that Azure lists.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    short_name: &'static str,
    abilities: &'static str,
    pub max_data_disks: usize,
    pub max_network_interfaces: usize,
    pub cpus: u32,
    pub memory_gib: u32,
}

/// A disk on the host, where an ephemeral OS disk can be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalDisk {
    Cache,
    Temporary,
    Nvme,
}

/// How managed disks are attached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    Scsi,
    Nvme,
}

/// The end of a size, with its date as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retirement {
    Past(&'static str),
    Announced(&'static str),
    /// Azure once listed the size and no longer does.
    Unlisted,
}

impl Size {
    /// Looks up a name such as `Standard_D2s_v5`, in any letter case.
    pub fn find(name: &str) -> Option<Self> {
        let short = without_prefix(name)?;
        let lower = |byte: u8| byte.to_ascii_lowercase();
        // The rows are sorted by their names in lower case.
        let compare =
            |size: &Self| size.short_name.bytes().map(lower).cmp(short.bytes().map(lower));
        ALL.get(ALL.binary_search_by(compare).ok()?).copied()
    }

    /// Every size, in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }

    fn parse(row: &'static str) -> Option<Self> {
        let mut columns = row.split_ascii_whitespace();
        Some(Self {
            short_name: columns.next()?,
            abilities: columns.next()?,
            max_data_disks: columns.next()?.parse().ok()?,
            max_network_interfaces: columns.next()?.parse().ok()?,
            cpus: columns.next()?.parse().ok()?,
            memory_gib: columns.next()?.parse().ok()?,
        })
    }

    /// The name as Azure spells it.
    pub fn name(self) -> String {
        format!("{PREFIX}{}", self.short_name)
    }

    /// The name without `Standard_`.
    pub fn short_name(self) -> &'static str {
        self.short_name
    }

    /// The number in the name, which from v3 on is the count of vCPUs.
    fn number(self) -> u32 {
        let mut numbers = self.short_name.split(|c: char| !c.is_ascii_digit());
        numbers.find_map(|digits| digits.parse().ok()).unwrap_or(0)
    }

    pub fn boots(self, generation: Generation) -> bool {
        self.abilities.contains(match generation {
            Generation::V1 => '1',
            Generation::V2 => '2',
        })
    }

    pub fn architecture(self) -> Architecture {
        if self.abilities.contains('a') { Architecture::Arm64 } else { Architecture::X64 }
    }

    pub fn takes_premium_disks(self) -> bool {
        self.abilities.contains('p')
    }

    pub fn takes_accelerated_networking(self) -> bool {
        self.abilities.contains('n')
    }

    pub fn takes_ephemeral_os_disk(self) -> bool {
        self.abilities.contains('e')
    }

    pub fn takes_encryption_at_host(self) -> bool {
        self.abilities.contains('h')
    }

    /// Whether the size is sold as Spot in any region.
    pub fn takes_spot(self) -> bool {
        self.abilities.contains('s') && self.series("spot") != Some("no")
    }

    pub fn joins_a_mix(self) -> bool {
        self.series("mix") == Some("yes")
    }

    /// Whether it runs on CPU credits.
    pub fn is_burstable(self) -> bool {
        self.series("kind") == Some("burstable")
    }

    /// Whether it has placement rules of its own.
    pub fn is_specialty(self) -> bool {
        self.series("kind") == Some("specialty")
    }

    /// Whether it differs from others only in memory and price, so that they can stand in for it.
    pub fn is_ordinary(self) -> bool {
        self.series("ordinary") == Some("yes")
    }

    /// Whether a fix may offer it in the place of another size.
    pub fn may_stand_in_for(self, old: Self) -> bool {
        let is_kin = self.short_name.get(..1) == old.short_name.get(..1);
        let is_constrained = self.short_name.contains('-');
        !is_constrained
            && self.series("substitute").is_some_and(|it| it == "any" || (it == "kin" && is_kin))
    }

    pub fn is_preferred_substitute(self) -> bool {
        self.series("preferred") == Some("yes")
    }

    /// Whether the size is known to lack Trusted Launch.
    pub fn lacks_trusted_launch(self) -> bool {
        !self.boots(Generation::V2) || self.series("trusted-launch") == Some("no")
    }

    /// Whether the size is made for confidential VMs.
    pub fn is_confidential(self) -> bool {
        self.series("confidential").is_some()
    }

    /// Whether it runs no other kind of VM.
    pub fn is_only_confidential(self) -> bool {
        self.series("confidential") == Some("only")
    }

    /// The controller of a size that is known to have just one.
    pub fn only_controller(self) -> Option<Controller> {
        match self.series("controller")? {
            "scsi" => Some(Controller::Scsi),
            "nvme" => Some(Controller::Nvme),
            _ => None,
        }
    }

    /// The room on a local disk in GiB: 0 if the size has no such disk, `None` if that is unknown.
    pub fn local_disk_gib(self, disk: LocalDisk) -> Option<u32> {
        let fact = self.series(match disk {
            LocalDisk::Cache => "cache",
            LocalDisk::Temporary => "temp",
            LocalDisk::Nvme => "nvme",
        })?;
        if let Ok(for_each_cpu) = fact.parse::<f64>() {
            return Some((for_each_cpu * f64::from(self.number())) as u32);
        }
        let mut pairs = fact.split(',').filter_map(|pair| pair.split_once(':'));
        pairs.find(|pair| pair.0.parse() == Ok(self.number()))?.1.parse().ok()
    }

    pub fn retirement(self) -> Option<Retirement> {
        Retirement::stated_in(&|key| self.series(key))
    }

    /// A size with fewer vCPUs enabled, such as `E16-8s_v3`, has the hardware of its parent.
    pub(super) fn unconstrained_name(self) -> String {
        let (head, tail) = self.short_name.split_once('-').unwrap_or((self.short_name, ""));
        [head, tail.trim_start_matches(char::is_numeric)].concat()
    }

    fn series(self, key: &str) -> Option<&'static str> {
        let name = self.unconstrained_name();
        SERIES.fact(key, &|pattern| fits(pattern, &name))
    }
}

impl Retirement {
    /// The retirement of a size by its name, which Azure may have stopped listing.
    pub fn of(name: &str) -> Option<Self> {
        if let Some(size) = Size::find(name) {
            return size.retirement();
        }
        let short = without_prefix(name).unwrap_or(name);
        let is_named = |word: &str| !word.contains(['#', '*']) && word.eq_ignore_ascii_case(short);
        Self::stated_in(&|key| SERIES.fact(key, &is_named))
    }

    fn stated_in(fact: &dyn Fn(&str) -> Option<&'static str>) -> Option<Self> {
        match fact("retired") {
            Some("unknown") => Some(Self::Unlisted),
            Some(date) => Some(Self::Past(date)),
            None => fact("retires").map(Self::Announced),
        }
    }
}

fn without_prefix(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_at_checked(PREFIX.len())?;
    prefix.eq_ignore_ascii_case(PREFIX).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(short: &str) -> Size {
        Size::find(&format!("Standard_{short}")).unwrap()
    }

    #[test]
    fn every_row_is_read_and_found() {
        assert!(
            Size::all()
                .all(|size| Size::find(&size.name()).is_some_and(|it| it.name() == size.name()))
        );
        assert_eq!(Size::all().count(), rows(SIZES).count());
    }

    #[test]
    fn names_are_matched_whole_and_in_any_case() {
        assert_eq!(Size::find("standard_d2S_V3").unwrap().name(), "Standard_D2s_v3");
        for name in
            ["D2s_v3", "Standard_D2s", "Standard_", "Standard_A1_v2 1s", "Standardé", "Standard_#"]
        {
            assert!(Size::find(name).is_none(), "{name}");
        }
    }

    #[test]
    fn abilities() {
        assert!(!size("D2_v3").boots(Generation::V2) && !size("D2_v3").takes_premium_disks());
        assert!(!size("D2s_v6").boots(Generation::V1));
        assert_eq!(size("D2ps_v5").architecture(), Architecture::Arm64);
        assert_eq!(size("NP10s").architecture(), Architecture::X64);
        assert!(size("B12ms").takes_accelerated_networking());
        assert!(!size("B2s").takes_accelerated_networking());
        assert!(size("D2ds_v5").takes_ephemeral_os_disk());
        assert!(!size("D2s_v5").takes_ephemeral_os_disk());
        assert!(size("D2s_v5").takes_spot() && !size("D2_v2_Promo").takes_spot());
    }

    #[test]
    fn facts_of_a_series() {
        assert!(size("A2_v2").lacks_trusted_launch() && size("D2ps_v5").lacks_trusted_launch());
        assert!(!size("D2ps_v6").lacks_trusted_launch());
        assert!(size("DC2as_v5").is_confidential() && !size("DC2s_v3").is_confidential());
        assert_eq!(size("D2as_v6").only_controller(), Some(Controller::Nvme));
        assert_eq!(size("D2s_v5").only_controller(), Some(Controller::Scsi));
        assert_eq!(size("E2bds_v5").only_controller(), None);
    }

    #[test]
    fn local_disks() {
        assert_eq!(size("DS3_v2").local_disk_gib(LocalDisk::Cache), Some(172));
        assert_eq!(size("E16-4s_v3").local_disk_gib(LocalDisk::Temporary), Some(256));
        assert_eq!(size("D2ads_v5").local_disk_gib(LocalDisk::Temporary), Some(75));
        assert_eq!(size("D2ads_v5").local_disk_gib(LocalDisk::Cache), Some(0));
        assert_eq!(size("D4ds_v5").local_disk_gib(LocalDisk::Cache), Some(100));
        assert_eq!(size("D2ads_v6").local_disk_gib(LocalDisk::Nvme), Some(110));
        assert_eq!(size("M64").local_disk_gib(LocalDisk::Cache), None);
    }

    #[test]
    fn retirements() {
        assert_eq!(Retirement::of("Standard_A1"), Some(Retirement::Past("2024-08-31")));
        assert_eq!(Retirement::of("Standard_F2"), Some(Retirement::Announced("2028-11-15")));
        assert_eq!(Retirement::of("Standard_F3"), None);
        assert_eq!(Retirement::of("Standard_B2s_v2"), None);
    }
}
