use super::is_public_frontend;
use std::net::Ipv4Addr;

use ipnet::IpNet;
use rustc_hash::FxHashMap;

use crate::image::other_region;
use crate::model::{Balancer, Part};
use crate::rule::prelude::*;

/// A template's load balancer with the members of its frontend's properties, and further ones.
macro_rules! balancer {
    ($frontend:expr $(, $more:expr)*) => {
        concat!(
            r#"{
  "type": "Microsoft.Network/virtualNetworks", "apiVersion": "2024-05-01",
  "name": "net", "location": "westeurope", "properties": {
    "addressSpace": { "addressPrefixes": ["10.0.0.0/16"] },
    "subnets": [{ "name": "app", "properties": { "addressPrefix": "10.0.0.0/24" } }] }
}, {
  "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01", "dependsOn": ["net"],
  "name": "front", "location": "westeurope", "sku": { "name": "Standard" }, "properties": {
    "frontendIPConfigurations": [{ "name": "ip", "properties": { "#,
            $frontend,
            " } }]",
            $(", ", $more,)*
            " } }"
        )
    };
}

macro_rules! private {
    ($address:literal) => {
        concat!(
            r#""subnet": {
    "id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 'app')]" },
    "privateIPAllocationMethod": "Static", "privateIPAddress": ""#,
            $address,
            "\""
        )
    };
}

/// A list with one item on that frontend.
macro_rules! listening {
    ($list:literal, $more:literal) => {
        concat!(
            "\"",
            $list,
            r#"": [{ "name": "one", "properties": { "frontendIPConfiguration": { "id":
    "[resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', 'front', 'ip')]" }, "#,
            $more,
            " } }]"
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "balancer-setting-invalid",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A frontend, rule or probe of a load balancer has settings that cannot work.",
    explanation: "A frontend has either a subnet or a public address in the same region, and a \
        load balancer has frontends of one kind. A static address lies in its subnet, and is not \
        one of the first four or the last. Each frontend port serves one rule or NAT pool.\n\n\
        The protocol `All` goes with port 0, on an internal Standard load balancer. An HTTPS \
        probe needs the Standard SKU. An HTTP probe takes a path, and cannot use the ports of \
        some other protocols. \
        A rule uses only parts of its own load balancer.",
    errors: &["PrivateIPAddressNotInSubnet", "PrivateIPAddressInReservedRange"],
    sources: &[
        learn!("load-balancer/load-balancer-custom-probe-overview"),
        learn!("load-balancer/load-balancer-ha-ports-overview"),
        azurerm!("blob/v4.74.0/website/docs/r/lb.html.markdown"),
        azurerm!("blob/v4.74.0/website/docs/r/lb_rule.html.markdown"),
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_lb" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"

              frontend_ip_configuration {
                name = "front"
              }
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(balancer!(private!("10.0.1.4"))),
        Example::fails(Base::Arm, "").beside(balancer!(private!("10.0.0.3"))),
        Example::fails(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            listening!(
                "loadBalancingRules",
                r#""protocol": "All", "frontendPort": 80, "backendPort": 80"#
            )
        )),
        Example::fails(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            listening!(
                "loadBalancingRules",
                r#""protocol": "Tcp", "frontendPort": 8080, "backendPort": 80"#
            ),
            listening!(
                "inboundNatPools",
                r#""protocol": "Tcp", "backendPort": 22,
    "frontendPortRangeStart": 8000, "frontendPortRangeEnd": 8100"#
            )
        )),
        Example::fails(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            r#""probes": [{ "name": "mail",
    "properties": { "protocol": "Http", "port": 25, "requestPath": "/" } }]"#
        )),
        Example::fails(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            listening!(
                "loadBalancingRules",
                r#""protocol": "Tcp", "frontendPort": 80, "backendPort": 80, "probe": {
    "id": "[resourceId('Microsoft.Network/loadBalancers/probes', 'other', 'web')]" }"#
            )
        )),
        Example::fails(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            listening!(
                "loadBalancingRules",
                r#""protocol": "Tcp", "frontendPort": 70000, "backendPort": 80"#
            )
        )),
        Example::fails(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            r#""backendAddressPools": [{ "name": "pool" }, { "name": "pool" }]"#
        )),
        Example::passes(Base::Arm, "").beside(balancer!(
            private!("10.0.0.4"),
            listening!(
                "loadBalancingRules",
                r#""protocol": "All", "frontendPort": 0, "backendPort": 0"#
            )
        )),
    ],
};

const CLOSED_TO_HTTP: [f64; 9] = [19.0, 21.0, 25.0, 70.0, 110.0, 119.0, 143.0, 220.0, 993.0];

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
            let needs = "which needs port 0 on an internal Standard load balancer";
            Finding::at(protocol, format!("{}, {needs}.", protocol.stated()))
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
    // The provider's schema has these.
    if resource.azurerm.is_none() {
        parts("loadBalancingRules").for_each(|rule| check_in_template(rule, out));
        check_names(resource, out);
    }
    parts("probes").for_each(|probe| check_probe(balancer, probe, out));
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
    let has_any = (is_public_frontend(frontend) | is_private(frontend)).unless_by_default();
    doubted(!has_any, out, || {
        Finding::at(frontend, format!("This frontend has neither {subnet} nor {public}."))
            .help("Set one of the two.")
            .yields_to("member-outside-properties")
            .yields_to("unknown-property")
    });
    doubted((is_public_frontend(frontend) & is_private(frontend)).is_sure().into(), out, || {
        Finding::at(subnet, format!("A public frontend cannot have {subnet}."))
            .help("Keep the subnet for an internal load balancer, or else the public address.")
    });
    doubted(
        is_private(frontend) & method.is("Static") & !address.is_set().unless_by_default(),
        out,
        || {
            Finding::at(method, format!("{}, which needs {address}.", method.stated()))
                .help("Set the address, or use `Dynamic`.")
                .fix(Fix::review("Use `Dynamic`").set_here(method, "Dynamic"))
        },
    );
    let zones = frontend.get("zones");
    doubted(
        is_public_frontend(frontend)
            & zones.is_set()
            & !(balancer.is_live() || balancer.is_planned()),
        out,
        || {
            Finding::at(zones, format!("A public frontend cannot have {zones}."))
                .help("Set the zones on its public IP address.")
                .fix(Fix::review("Remove them").remove(zones))
        },
    );
    if let Some(linked) = balancer.stack.target(public).filter(|it| !it.is_data) {
        let (here, there) = (balancer.get("location"), linked.get("location"));
        doubted(other_region(here, there) & linked.exists(), out, || {
            Finding::at(
                public,
                format!("{}, but this address is in {}.", here.stated(), there.shown()),
            )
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
        Finding::at(address, format!("{}, which its subnet cannot assign.", address.stated()))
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
            Finding::at(
                name,
                format!("{}, but the load balancer has no such frontend.", name.stated()),
            )
            .related(frontends, "These are its frontends.")
            .help("Use the name of one of them.")
        });
    }
}

fn check_in_template<'a>(rule: Part<'a>, out: &mut Findings<'a>) {
    let frontend = rule.get("frontendIPConfiguration");
    doubted(!frontend.is_set() & rule.get("frontendPort").is_set(), out, || {
        Finding::at(frontend, format!("This rule has no {frontend}."))
            .help("Give the ID of the frontend that it listens on.")
            .yields_to("unknown-property")
    });
    for (key, least, most) in [
        ("frontendPort", 0.0, 65534.0),
        ("backendPort", 0.0, 65535.0),
        ("idleTimeoutInMinutes", 4.0, 100.0),
    ] {
        let field = rule.get(key);
        doubted(field.number().is(|it| it < least || it > most), out, || {
            Finding::at(
                field,
                format!("{}, but it must be from {least} to {most}.", field.stated()),
            )
            .help("Use a number in that range.")
        });
    }
}

fn check_names<'a>(balancer: Resource<'a>, out: &mut Findings<'a>) {
    for (_, list) in balancer.get("properties").members() {
        let mut seen = FxHashMap::default();
        for name in list.items().filter_map(|it| Some(it.members().find(|it| it.0 == "name")?.1)) {
            let key = name.text().value().map(str::to_ascii_lowercase);
            let Some(twin) = key.and_then(|key| seen.insert(key, name)) else { continue };
            doubted(name.equals(twin), out, || {
                Finding::at(name, format!("{}, like that of an earlier item.", name.stated()))
                    .related(twin, "The other one is here.")
                    .help("Give each item a name of its own.")
            });
        }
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

fn check_probe<'a>(balancer: Balancer<'a>, probe: Part<'a>, out: &mut Findings<'a>) {
    let [protocol, port, path] = ["protocol", "port", "requestPath"].map(|key| probe.get(key));
    let mut refuse = |fails: Truth<'a>, field: Field<'a>, fault: &str, help: &str| {
        doubted(fails, out, || {
            Finding::at(field, format!("{}, {fault}.", field.stated())).help(help)
        });
    };
    let uses = |ports: &[f64]| port.number().is(|it| ports.contains(&it));
    refuse(
        protocol.is("Https") & balancer.is_basic(),
        protocol,
        "which a Basic load balancer does not support",
        "Use the Standard SKU.",
    );
    if probe.owner.azurerm.is_none() {
        let interval = probe.get("intervalInSeconds");
        refuse(
            interval.number().is(|it| it < 5.0),
            interval,
            "but it must be at least 5",
            "Use 5 seconds or more.",
        );
    }
    refuse(
        protocol.is("Http") & uses(&CLOSED_TO_HTTP),
        port,
        "which an HTTP probe cannot use",
        "Use a TCP probe, or another port.",
    );
    refuse(
        (protocol.is("Https") & uses(&[80.0])) | (protocol.is("Http") & uses(&[443.0])),
        protocol,
        "but its port is that of the other of HTTP and HTTPS",
        "Use `Http` for port 80, and `Https` for port 443.",
    );
    refuse(
        path.text().is(|it| it.starts_with("http://") || it.starts_with("https://")),
        path,
        "but it must be a path",
        "Write only the part after the host, such as `/health`.",
    );
}
