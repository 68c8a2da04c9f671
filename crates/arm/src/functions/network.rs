//! The CIDR functions, for IPv4.

use ipnet::{IpAdd, Ipv4Net};
use vmsslint_source::Value;

use crate::values::{integer, number};

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Value> {
    let (range, rest) = arguments.split_first()?;
    let range = range.as_str()?.parse::<Ipv4Net>().ok()?.trunc();
    match (name, rest) {
        ("cidrhost", [index]) => {
            Some(range.hosts().nth(integer(index)?.try_into().ok()?)?.to_string().into())
        }
        ("cidrsubnet", [length, index]) => {
            let first = range.subnets(integer(length)?.try_into().ok()?).ok()?.next()?;
            let size = i64::from(first.hostmask().to_bits()) + 1;
            let offset = u32::try_from(size.checked_mul(integer(index)?)?).ok();
            let offset = offset.filter(|&offset| offset <= range.hostmask().to_bits())?;
            let subnet = Ipv4Net::new(range.network().saturating_add(offset), first.prefix_len());
            Some(subnet.ok()?.to_string().into())
        }
        ("parsecidr", []) => {
            let addresses = [
                ("network", range.network()),
                ("netmask", range.netmask()),
                ("broadcast", range.broadcast()),
                ("firstUsable", range.hosts().next()?),
                ("lastUsable", range.hosts().next_back()?),
            ];
            let members = addresses.map(|(key, address)| (key.into(), address.to_string().into()));
            let length = ("cidr".into(), number(range.prefix_len().into()));
            Some(Value::object(members.into_iter().chain([length]).collect()))
        }
        _ => None,
    }
}
