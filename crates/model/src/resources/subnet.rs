//! The address ranges of subnets, and how many instances fit into them.

use ipnet::IpNet;

use super::{Part, ResourceId, ScaleSet};
use crate::field::Field;

/// The addresses of each subnet that Azure keeps for itself.
const RESERVED: f64 = 5.0;

impl<'a> ScaleSet<'a> {
    /// The most instances that the tightest subnet in the input holds, with its address range.
    pub fn room_in_subnets(&self) -> Option<(Field<'a>, f64)> {
        let is_v4 =
            |ip: &Field<'a>| ip.get("properties.privateIPAddressVersion").is("IPv6").is_no();
        let subnet = |ip: Field<'a>| self.stack.id(ip.get("properties.subnet.id")).value();
        let ids: Vec<_> =
            self.ip_configurations().filter(is_v4).filter_map(subnet).take(MOST_COUNTED).collect();
        let room = |id: &ResourceId<'a>| {
            let (prefix, addresses) = addresses(self.stack.part_with(*id)?)?;
            let each = ids.iter().filter(|other| other.is(*id)).count() as f64;
            Some((prefix, (addresses / each).floor()))
        };
        ids.iter().filter_map(room).min_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}

/// Azure allows far fewer IP configurations than this.
const MOST_COUNTED: usize = 512;

impl<'a> Part<'a> {
    /// Of a subnet: its list of ranges, or else its one range.
    fn prefixes(self) -> Field<'a> {
        let several = self.get("addressPrefixes");
        if several.is_written() { several } else { self.get("addressPrefix") }
    }

    /// Of a subnet: the address ranges that are known.
    pub fn ranges(self) -> Vec<(Field<'a>, IpNet)> {
        ranges_in(self.prefixes())
    }

    pub fn has_known_ranges(self) -> bool {
        let prefixes = self.prefixes();
        prefixes.count().value().map(|count| count.max(1)) == Some(self.ranges().len())
    }
}

/// The known address ranges in a field that holds one or a list of them.
pub fn ranges_in(prefixes: Field<'_>) -> Vec<(Field<'_>, IpNet)> {
    let all = prefixes.items().chain([prefixes]);
    all.filter_map(|it| Some((it, it.text().value()?.parse().ok()?))).collect()
}

/// The usable IPv4 addresses in a subnet's ranges, if all of them are known.
fn addresses(subnet: Part<'_>) -> Option<(Field<'_>, f64)> {
    let usable = |(_, range): (_, IpNet)| match range {
        IpNet::V4(range) => f64::from(range.hostmask().to_bits()) + 1.0 - RESERVED,
        IpNet::V6(_) => 0.0,
    };
    let total: f64 = subnet.ranges().into_iter().map(usable).sum();
    (subnet.has_known_ranges() && total > 0.0).then(|| (subnet.prefixes(), total))
}
