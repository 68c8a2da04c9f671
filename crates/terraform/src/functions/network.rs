//! The CIDR functions.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;
use vmsslint_source::Value;

use super::{ANY, Arguments, Function, Gives, Run};
use crate::values::{Outcome, Stop};

pub(super) fn find(name: &str) -> Option<Function> {
    let (arity, run): (_, Run) = match name {
        "cidrhost" => (2..=2, host),
        "cidrnetmask" => (1..=1, netmask),
        "cidrsubnet" => (3..=3, subnet),
        "cidrsubnets" => (1..=ANY, subnets),
        _ => return None,
    };
    Some(Function::new(arity, Gives::Computed, run))
}

fn network(given: &Arguments<'_>) -> Outcome<IpNet> {
    let text = given.text(0)?;
    let is_padded = |number: &str| number.len() > 1 && number.starts_with('0');
    match text.parse::<IpNet>() {
        Ok(network) => Ok(network.trunc()),
        // Terraform accepts any number of leading zeros.
        Err(_) if text.split(['.', ':', '/']).any(is_padded) => Err(Stop::Undecided),
        Err(_) => Err(Stop::Fails),
    }
}

fn number(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_bits().into(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

/// The address with this number, if it is in the network.
fn address_in(network: IpNet, number: Option<u128>) -> Outcome<IpAddr> {
    let address = number.and_then(|number| match network {
        IpNet::V4(_) => Some(Ipv4Addr::from_bits(number.try_into().ok()?).into()),
        IpNet::V6(_) => Some(Ipv6Addr::from_bits(number).into()),
    });
    address.filter(|address: &IpAddr| network.contains(address)).ok_or(Stop::Fails)
}

/// The subnet around an address whose prefix is longer than the network's by `bits`.
fn narrowed(network: IpNet, bits: usize, address: IpAddr) -> Outcome<IpNet> {
    let length = u8::try_from(bits).ok().and_then(|bits| network.prefix_len().checked_add(bits));
    let subnet = length.and_then(|length| IpNet::new(address, length).ok());
    Ok(subnet.ok_or(Stop::Fails)?.trunc())
}

/// A negative index counts back from the end.
fn host(given: &Arguments<'_>) -> Outcome {
    let (network, index) = (network(given)?, given.whole(1)?);
    let distance = u128::from(index.unsigned_abs());
    let wanted = if index < 0 {
        number(network.broadcast()).checked_sub(distance - 1)
    } else {
        number(network.network()).checked_add(distance)
    };
    Ok(address_in(network, wanted)?.to_string().into())
}

fn netmask(given: &Arguments<'_>) -> Outcome {
    match network(given)? {
        IpNet::V4(network) => Ok(network.netmask().to_string().into()),
        IpNet::V6(_) => Err(Stop::Fails),
    }
}

fn subnet(given: &Arguments<'_>) -> Outcome {
    let (network, bits) = (network(given)?, given.size(1)?);
    let first = narrowed(network, bits, network.network())?;
    let index = u128::try_from(given.whole(2)?).map_err(|_| Stop::Undecided)?;
    // `IpNet::subnets` would walk through all that come before, and there may be billions.
    let offset = number(first.hostmask()).checked_mul(index).and_then(|it| it.checked_add(index));
    let wanted = offset.and_then(|offset| offset.checked_add(number(network.network())));
    Ok(narrowed(network, bits, address_in(network, wanted)?)?.to_string().into())
}

/// Each subnet starts at the first place after the one before that is aligned to its size.
fn subnets(given: &Arguments<'_>) -> Outcome {
    let network = network(given)?;
    let mut subnets: Vec<IpNet> = Vec::new();
    for at in 1..given.values.len() {
        let bits = Some(given.size(at)?).filter(|&bits| bits > 0).ok_or(Stop::Fails)?;
        let start = match subnets.last() {
            Some(previous) => {
                let taken = narrowed(network, bits, previous.broadcast())?;
                address_in(network, number(taken.broadcast()).checked_add(1))?
            }
            None => network.network(),
        };
        subnets.push(narrowed(network, bits, start)?);
    }
    Ok(Value::list(subnets.iter().map(|subnet| subnet.to_string().into()).collect()).typed())
}
