use std::net::Ipv4Addr;

use ipnet::IpNet;

use super::samples::{BALANCER, BALANCING_RULE};
use super::{balancer_parts, is_public_frontend};
use crate::image::other_region;
use crate::model::{Balancer, Part};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "balancer-setting-invalid",
    summary: "A frontend, rule or probe of a load balancer has settings that cannot work.",
    explanation: "A frontend has either a subnet or a public address in the same region, and a \
        load balancer has frontends of one kind. A static address lies in its subnet, and is not \
        one of the first four or the last. Each frontend port serves one rule or NAT pool.\n\nThe \
        protocol `All` goes with port 0, on an internal Standard load balancer. An HTTPS probe \
        needs the Standard SKU. An HTTP probe takes a path, and cannot use the ports of some other \
        protocols. A rule uses only parts of its own load balancer.",
    errors: &["PrivateIPAddressNotInSubnet", "PrivateIPAddressInReservedRange"],
    sources: &[
        learn!("load-balancer/load-balancer-custom-probe-overview"),
        learn!("load-balancer/load-balancer-ha-ports-overview"),
        azurerm!("blob/v4.74.0/website/docs/r/lb.html.markdown"),
        azurerm!("blob/v4.74.0/website/docs/r/lb_rule.html.markdown"),
    ],
    examples: &[
        Example::fails_on(&BALANCER, at_address!("10.0.1.4")),
        Example::fails_on(&BALANCER, at_address!("10.0.0.3")),
        Example::fails_on(&BALANCING_RULE, r#""properties.protocol": "All""#),
        Example::fails_on(
            &BALANCING_RULE,
            r#""properties.probe.id":
            "[resourceId('Microsoft.Network/loadBalancers/probes', 'other', 'web')]""#,
        ),
        Example::fails_on(
            &BALANCER,
            r#""only": "arm", "properties.inboundNatPools.0": { "name": "ssh", "properties": {
              "protocol": "Tcp", "frontendPortRangeStart": 50, "frontendPortRangeEnd": 100,
              "backendPort": 22, "frontendIPConfiguration.id":
            "[resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', 'front', 'ip')]"
            } }"#,
        ),
        Example::passes_on(&BALANCER, at_address!("10.0.0.4")),
        Example::passes_on(
            &BALANCING_RULE,
            r#""properties": { "protocol": "All", "frontendPort": 0, "backendPort": 0 }"#,
        ),
    ],
    ..Rule::error(Check::Resource(check).and(balancer_parts::ROWS))
};

macro_rules! at_address {
    ($address:literal) => {
        concat!(
            r#""only": "arm", "properties.frontendIPConfigurations.0.properties":
            { "privateIPAllocationMethod": "Static", "privateIPAddress": ""#,
            $address,
            "\" }"
        )
    };
}
use at_address;

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    let Some(balancer) = Balancer::declared_as(resource) else { return };
    // A template may declare a load balancer twice, each time with all of its parts.
    let parts = |list| {
        let is_own = |it: &Part<'a>| it.owner == resource || it.owner.kind != Balancer::KIND;
        balancer.parts(list).into_iter().filter(is_own).filter(|it| it.owner.exists().holds())
    };
    let frontends = resource.get("properties.frontendIPConfigurations");
    frontends.items().for_each(|frontend| check_frontend(resource, frontend, out));
    let is_mixed = frontends.any(|it| is_public_frontend(it) & !is_private(it))
        & frontends.any(|it| is_private(it) & !is_public_frontend(it));
    doubted(is_mixed, out, || {
        Finding::at(frontends, "This load balancer has both public and private frontends.")
            .help("Use one load balancer for each kind.")
    });
    for rule in parts("loadBalancingRules") {
        let (protocol, port) = (rule.get("protocol"), rule.get("frontendPort"));
        let is_fit = port.number().is(|it| it == 0.0) & !frontends.any(is_public_frontend);
        doubted(protocol.is("All") & (!is_fit | balancer.is_basic()), out, || {
            Finding::stating(protocol, "which needs port 0 on an internal Standard load balancer")
                .related(port, "The port is set here.")
                .help("Write one rule for each port, with `Tcp` or `Udp`.")
        });
    }
    let lists = ["loadBalancingRules", "inboundNatPools", "inboundNatRules"];
    check_ports(lists.into_iter().flat_map(parts), out);
    for rule in lists.into_iter().chain(["outboundRules"]).flat_map(parts) {
        check_links(balancer, rule, out);
    }
    for rule in parts("outboundRules") {
        check_outbound_frontends(frontends, rule, out);
    }
    for protocol in parts("probes").map(|probe| probe.get("protocol")) {
        doubted(protocol.is("Https") & balancer.is_basic(), out, || {
            Finding::stating(protocol, "which a Basic load balancer does not support")
                .help("Use the Standard SKU.")
        });
    }
}

/// Reports a warning, and does not list it as undecided: most inputs leave some of this open.
fn doubted<'a>(fails: Truth<'a>, out: &mut Findings<'a>, finding: impl FnOnce() -> Finding<'a>) {
    out.when(fails.or_no() & Truth::PROBABLY, finding);
}

fn is_private(frontend: Field<'_>) -> Truth<'_> {
    frontend.get("properties.subnet.id").is_set()
}

fn check_frontend<'a>(balancer: Resource<'a>, frontend: Field<'a>, out: &mut Findings<'a>) {
    let [subnet, public, address, method] =
        ["subnet.id", "publicIPAddress.id", "privateIPAddress", "privateIPAllocationMethod"]
            .map(|path| frontend.get("properties").get(path));
    doubted((is_public_frontend(frontend) & is_private(frontend)).is_sure().into(), out, || {
        Finding::at(subnet, format!("A public frontend cannot have {subnet}."))
            .help("Keep the subnet for an internal load balancer, or else the public address.")
    });
    if let Some(linked) = balancer.stack.linked(public) {
        let (here, there) = (balancer.get("location"), linked.get("location"));
        doubted(other_region(here, there) & linked.exists(), out, || {
            let message = format!("{}, but this address is in {}.", here.stated(), there.shown());
            Finding::at(public, message)
                .related(there, "The other region is set here.")
                .help("Put both in the same region.")
        });
    }
    let Some(part) = balancer.stack.part(subnet).filter(|it| it.has_known_ranges()) else { return };
    let ranges = part.ranges();
    let parsed = address.text().look_up(|text| text.parse::<Ipv4Addr>().ok());
    let Known::Is(parsed, doubt) = parsed else { return };
    let is_usable = ranges.iter().any(|(_, range)| is_usable_in(parsed, *range));
    let doubt = doubt.or(ranges.iter().find_map(|(field, _)| field.doubt())).or(subnet.doubt());
    out.when(Truth::doubting(!is_usable, doubt) & (method.is("Static") | Truth::PROBABLY), || {
        Finding::stating(address, "which its subnet cannot assign")
            .related(part.field, "The subnet is declared here.")
            .help("Use an address in its range. Azure reserves the first four and the last.")
    });
}

/// A rule can use only the parts of its own load balancer.
fn check_links<'a>(balancer: Balancer<'a>, rule: Part<'a>, out: &mut Findings<'a>) {
    let links = match &*rule.id.list().to_ascii_lowercase() {
        "loadbalancingrules" => {
            rule.pools().chain([rule.probe(), rule.get("frontendIPConfiguration.id")]).collect()
        }
        "outboundrules" => vec![rule.get("backendAddressPool.id")],
        _ => vec![rule.get("frontendIPConfiguration.id")],
    };
    for link in links {
        let owner = rule.owner.stack.id(link).look_up(|id| id.parent());
        let is_foreign = owner.is(|id| id.kind() == Balancer::KIND && id.differs_from(balancer.id));
        doubted(is_foreign, out, || {
            Finding::at(link, format!("{link} refers to a part of another load balancer."))
                .help("Use a part of the load balancer that has this rule.")
        });
    }
}

fn check_outbound_frontends<'a>(frontends: Field<'a>, rule: Part<'a>, out: &mut Findings<'a>) {
    for name in rule.get("frontendIPConfigurations").items().map(|it| it.get("name")) {
        doubted(name.is_set() & !frontends.any(|it| it.get("name").equals(name)), out, || {
            Finding::stating(name, "but the load balancer has no such frontend")
                .related(frontends, "These are its frontends.")
                .help("Use the name of one of them.")
        });
    }
}

fn is_usable_in(address: Ipv4Addr, range: IpNet) -> bool {
    let IpNet::V4(range) = range else { return false };
    let first = range.network().to_bits().saturating_add(4);
    (first..range.broadcast().to_bits()).contains(&address.to_bits())
}

/// A rule or NAT pool, with the frontend ports that it takes.
struct Listener<'a> {
    frontend: (String, String),
    field: Field<'a>,
    ports: (f64, f64),
    part: Part<'a>,
}

fn check_ports<'a>(parts: impl Iterator<Item = Part<'a>>, out: &mut Findings<'a>) {
    let listener = |part: Part<'a>| {
        let one = || [part.get("frontendPort"); 2];
        let [field, last] = match &*part.id.list().to_ascii_lowercase() {
            "inboundnatpools" => part.port_range(),
            "inboundnatrules" if part.port_range()[0].number().value() > Some(0.0) => {
                part.port_range()
            }
            _ => one(),
        };
        let name = part.frontend_name(part.get("frontendIPConfiguration"))?;
        let protocol = part.get("protocol").text().value()?.to_ascii_lowercase();
        let ports = field.number().zip(last.number()).value().filter(|it| it.0 > 0.0)?;
        Some(Listener { frontend: (name, protocol), field, ports, part })
    };
    let mut listeners: Vec<_> = parts.filter_map(listener).collect();
    listeners.sort_by(|a, b| a.frontend.cmp(&b.frontend).then(a.ports.0.total_cmp(&b.ports.0)));
    for Listener { field, ports, .. } in &listeners {
        doubted((ports.0 > ports.1).into(), out, || {
            Finding::at(*field, format!("{}, which is past the range's end.", field.stated()))
                .help("Start the range at its lowest port.")
                .yields_to("nat-pool-too-small")
        });
    }
    for (first, next) in listeners.iter().zip(listeners.iter().skip(1)) {
        let overlaps = first.frontend == next.frontend && next.ports.0 <= first.ports.1;
        doubted((overlaps && !first.part.id.is(next.part.id)).into(), out, || {
            let port = next.field.shown();
            Finding::at(next.field, format!("Port {port} of this frontend is already taken."))
                .related(first.field, "This rule or NAT pool has it.")
                .help("Use another port, or another frontend.")
                .yields_to("balancer-rules-collide")
        });
    }
}
