//! How many instances fit into the subnets of a scale set.

use ipnet::IpNet;

use super::{ResourceId, ScaleSet};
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
            let (prefix, addresses) = addresses(self.subnet(*id)?)?;
            let each = ids.iter().filter(|other| other.is(*id)).count() as f64;
            Some((prefix, (addresses / each).floor()))
        };
        ids.iter().filter_map(room).min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    /// A subnet that is a resource of its own, or is written inside its virtual network.
    fn subnet(&self, id: ResourceId<'a>) -> Option<Field<'a>> {
        self.stack.find(id).map(|subnet| subnet.model).or_else(|| {
            let network = self.stack.find(id.parent()?)?;
            network.get("properties.subnets").items().find(|subnet| {
                let name = subnet.get("name").value().and_then(|name| name.symbolic());
                name.zip(id.parent()).is_some_and(|(name, parent)| {
                    parent.child(self.stack.context.arena, "subnets", &name).is(id)
                })
            })
        })
    }
}

/// Azure allows far fewer IP configurations than this.
const MOST_COUNTED: usize = 512;

/// The usable IPv4 addresses in a subnet's ranges, if all of them are known.
fn addresses(subnet: Field<'_>) -> Option<(Field<'_>, f64)> {
    let (one, several) =
        (subnet.get("properties.addressPrefix"), subnet.get("properties.addressPrefixes"));
    let (field, prefixes) =
        if several.is_written() { (several, several.items().collect()) } else { (one, vec![one]) };
    several.has_unseen_items().is_no().then_some(())?;
    let mut total = 0.0;
    for prefix in prefixes {
        if let IpNet::V4(range) = prefix.text().value()?.parse().ok()? {
            total += f64::from(range.hostmask().to_bits()) + 1.0 - RESERVED;
        }
    }
    (total > 0.0).then_some((field, total))
}
