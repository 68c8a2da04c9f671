use std::net::IpAddr;

use ipnet::IpNet;
use rustc_hash::FxHashMap;

use crate::model::Part;
use crate::rule::prelude::*;

/// A template's group with the rule `web`, and another that has these further properties.
macro_rules! group {
    ($more:literal) => {
        concat!(
            r#"{
  "type": "Microsoft.Network/networkSecurityGroups", "apiVersion": "2024-05-01",
  "name": "web", "location": "westeurope", "properties": { "securityRules": [
    { "name": "web", "properties": { "direction": "Inbound", "access": "Allow",
      "protocol": "Tcp", "sourcePortRange": "*", "destinationAddressPrefix": "*",
      "priority": 100, "sourceAddressPrefix": "*", "destinationPortRange": "80" } },
    { "name": "admin", "properties": { "direction": "Inbound", "access": "Allow",
      "protocol": "Tcp", "sourcePortRange": "*", "destinationAddressPrefix": "*",
      "#,
            $more,
            " } }] } }"
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "security-rule-invalid",
    summary: "A rule of a network security group is incomplete, malformed or repeated.",
    explanation: "Each rule needs a name of its own, and a priority from 100 to 4096 that no other \
        rule of its direction has. It gives its source and destination, and their ports, in either \
        the singular or the plural property. Several ports go into the plural one, and a service \
        tag or `*` into the singular one.",
    errors: &[
        "SecurityRuleConflict",
        "SecurityRuleInvalidPortRange",
        "SecurityRuleInvalidAddressPrefix",
    ],
    sources: &[
        learn!("virtual-network/network-security-groups-overview"),
        azurerm!("blob/v4.74.0/website/docs/r/network_security_rule.html.markdown"),
    ],
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_network_security_rule" "web" {
              name                        = "web"
              resource_group_name         = "example"
              network_security_group_name = "web"
              priority                    = 100
              direction                   = "Inbound"
              access                      = "Allow"
              protocol                    = "Tcp"
              source_address_prefix       = "*"
              source_port_range           = "*"
              destination_address_prefix  = "*"
              destination_port_range      = "80,443"
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(group!(
            r#""priority": 100, "sourceAddressPrefix": "*", "destinationPortRange": "22""#
        )),
        Example::fails(Base::Arm, "").beside(group!(
            r#""priority": 5000, "sourceAddressPrefix": "*", "destinationPortRange": "22""#
        )),
        Example::fails(Base::Arm, "")
            .beside(group!(r#""priority": 110, "destinationPortRange": "22""#)),
        Example::fails(Base::Arm, "").beside(group!(
            r#""priority": 110, "sourceAddressPrefixes": ["Internet"], "destinationPortRange": "22""#
        )),
        Example::passes(Base::Arm, "").beside(group!(
            r#""priority": 110, "sourceAddressPrefix": "Internet", "destinationPortRanges": ["22"]"#
        )),
    ],
    ..Rule::error(Check::Resource(check))
};

const GROUP: &str = "microsoft.network/networksecuritygroups";

/// What a rule must give, in its singular and its plural property.
const PORTS: [[&str; 2]; 2] =
    [["sourcePortRange", "sourcePortRanges"], ["destinationPortRange", "destinationPortRanges"]];
/// Likewise, and the application security groups that may stand in their place.
const ADDRESSES: [[&str; 3]; 2] = [
    ["sourceAddressPrefix", "sourceAddressPrefixes", "sourceApplicationSecurityGroups"],
    [
        "destinationAddressPrefix",
        "destinationAddressPrefixes",
        "destinationApplicationSecurityGroups",
    ],
];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    match resource.kind.strip_prefix(GROUP).filter(|_| !resource.is_data) {
        Some("") => {
            for rule in resource.get("properties.securityRules").items() {
                check_rule(resource, rule.get("properties"), out);
            }
            let rules = resource.id.map(|id| resource.stack.parts(id, "securityRules"));
            check_repeats(resource, &rules.unwrap_or_default(), out);
        }
        Some("/securityrules") => check_rule(resource, resource.get("properties"), out),
        _ => {}
    }
}

fn check_repeats<'a>(group: Resource<'a>, rules: &[Part<'a>], out: &mut Findings<'a>) {
    let (mut names, mut priorities) = (FxHashMap::default(), FxHashMap::default());
    // A template may declare a group twice, each time with all of its rules.
    for &rule in rules.iter().filter(|it| it.owner == group || it.owner.kind != GROUP) {
        let name = rule.field.get("name");
        let key = name.text().value().filter(|_| rule.owner == group);
        let twin = key.and_then(|key| names.insert(key.to_ascii_lowercase(), name));
        if let Some(twin) = twin {
            out.when(name.equals(twin) & Truth::PROBABLY, || {
                Finding::stating(name, "like that of an earlier rule")
                    .related(twin, "The other one is here.")
                    .help("Give each rule a name of its own.")
            });
        }
        let (priority, direction) = (rule.get("priority"), rule.get("direction"));
        let Some((number, way)) = priority.number().zip(direction.text()).value() else { continue };
        let first = *priorities.entry((number as u32, way.to_ascii_lowercase())).or_insert(rule);
        let is_same =
            priority.equals(first.get("priority")) & direction.equals(first.get("direction"));
        let both_exist = first.owner.exists() & rule.owner.exists();
        out.when(is_same & both_exist.or_no() & first.id.differs_from(rule.id), || {
            let is_free = |it: &f64| {
                rules.iter().all(|other| other.get("priority").number().value() != Some(*it))
            };
            let free = (1..10).map(|step| number + f64::from(step)).find(is_free);
            let moving = |free: f64| {
                Fix::review(format!("Use priority {free}"))
                    .note("The other rule is then matched first.")
                    .set_here(priority, free)
            };
            Finding::stating(priority, "like that of another rule in this direction")
                .related(first.get("priority"), "The other one is here.")
                .help("Give each rule a priority of its own.")
                .fix(free.filter(|&it| it <= 4096.0).map(moving))
        });
    }
}

fn check_rule<'a>(owner: Resource<'a>, rule: Field<'a>, out: &mut Findings<'a>) {
    // The provider's schema has this range.
    if owner.azurerm.is_none() {
        let priority = rule.get("priority");
        let is_outside = priority.number().is(|it| !(100.0..=4096.0).contains(&it));
        out.when(is_outside & Truth::PROBABLY, || {
            Finding::stating(priority, "but it must be from 100 to 4096")
                .help("Use a priority in that range.")
        });
    }
    for [one, several] in PORTS.map(|keys| keys.map(|key| rule.get(key))) {
        check_choice(one, several, Truth::NO, out);
        for port in several.items().chain([one]) {
            out.when_known(
                port.text(),
                |text| !text.is_empty() && !is_port_range(text),
                |text| {
                    let ranges: Vec<_> = text.split(',').map(str::trim).collect();
                    let is_list = port == one
                        && !port.is_sensitive()
                        && ranges.iter().all(|it| is_port_range(it));
                    let list = New::List(ranges.into_iter().map(New::from).collect());
                    let fix = Fix::review(format!("List them in {several}"));
                    Finding::stating(port, "which is not a port range")
                        .help(format!(
                            "Write one port, a range such as `8000-8100`, or `*`. List several in {several}."
                        ))
                        .fix(is_list.then(|| fix.remove(one).set_here(several, list)))
                },
            );
        }
    }
    for [one, several, groups] in ADDRESSES.map(|keys| keys.map(|key| rule.get(key))) {
        check_choice(one, several, groups.is_set(), out);
        for prefix in several.items().chain([one]) {
            out.when(prefix.text().is(is_malformed_address), || {
                Finding::stating(prefix, "which is not an address range")
                    .help(format!("Write one such as `10.0.0.0/24`. List several in {several}."))
            });
        }
        for prefix in several.items() {
            let is_tag = |text: &str| text.starts_with(char::is_alphabetic) && !text.contains(':');
            out.when(prefix.text().is(is_tag) & Truth::PROBABLY, || {
                Finding::at(prefix, format!("{several} cannot hold the tag {}.", prefix.shown()))
                    .help(format!("Give the tag in {one}, in a rule of its own."))
            });
        }
    }
}

fn check_choice<'a>(
    one: Field<'a>,
    several: Field<'a>,
    is_given_otherwise: Truth<'a>,
    out: &mut Findings<'a>,
) {
    let both = one.is_set() & several.is_set();
    out.when(both & both.is_sure() & Truth::PROBABLY, || {
        Finding::at(several, format!("{several} cannot be combined with {one}."))
            .related(one, "The other one is here.")
            .help("Keep one of the two.")
            .yields_to("conflicting-arguments")
    });
    let lacks = !(one.is_set() | several.is_set() | is_given_otherwise).unless_by_default();
    out.when(lacks.or_no() & Truth::PROBABLY, || {
        Finding::at(one, format!("This rule has neither {one} nor {several}."))
            .help(format!("Set {one}. `*` matches everything."))
            .yields_to("missing-companion-argument")
            .yields_to("member-outside-properties")
            .yields_to("unknown-property")
            .yields_to("unknown-argument")
    });
}

fn is_port_range(text: &str) -> bool {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let port = |text: &str| text.trim().parse::<u16>().ok();
    text == "*" || port(low).zip(port(high)).is_some_and(|(low, high)| low <= high)
}

/// Whether it starts like an IPv4 address, and is neither one nor a range of them.
fn is_malformed_address(text: &str) -> bool {
    let is_address = |text: &str| text.trim().parse::<IpAddr>().is_ok();
    text.starts_with(|c: char| c.is_ascii_digit())
        && !text.contains(':')
        && !text.split('-').all(is_address)
        && text.trim().parse::<IpNet>().is_err()
}

#[test]
fn ports_and_addresses_have_their_forms() {
    assert!(["*", "0", "22", "80-90"].into_iter().all(is_port_range));
    assert!(!["80,443", "90-80", "65536", "ssh", "80-"].into_iter().any(is_port_range));
    assert!(["10.0.0.0/33", "10.0.300.1", "1.1.1.1,2.2.2.2"].into_iter().all(is_malformed_address));
    let sound = ["*", "Internet", "10.0.0.4", "0.0.0.0/0", "2001:db8::/32"];
    assert!(!sound.into_iter().any(is_malformed_address));
}
