use super::filter::{Flow, Peer};
use super::samples::{in_network, network};
use super::{downloader, is_public, rules_for};
use crate::model::Part;
use crate::rule::prelude::*;

const INSTALLING: &str = in_network!(
    r##""vm.osProfile.customData": "[base64('#!/bin/sh\napt-get install -y nginx')]","##
);

pub(super) const RULE: Rule = Rule {
    name: "no-outbound-path",
    stage: Stage::Runtime,
    summary: "An extension or cloud-init needs the internet, but the instances cannot reach it.",
    explanation: "Instances have no default outbound access in Flexible mode, in a private subnet, \
        or in the pool of a Standard load balancer. They then need a NAT gateway, an outbound \
        rule, a public load-balancing rule that does SNAT, a route to a firewall, or public \
        addresses. A security rule or a route can also drop the traffic.\n\nThis is reported only \
        if the input declares the network, and it has no peering or gateway.",
    errors: &["failed to download file", "Failed to download all specified files"],
    sources: &[
        learn!("virtual-network/ip-services/default-outbound-access"),
        learn!("load-balancer/outbound-rules"),
    ],
    examples: &[
        Example::fails(Base::Arm, INSTALLING)
            .beside(network!(r#", "defaultOutboundAccess": false"#)),
        Example::fails(Base::ArmFlexible, INSTALLING).beside(network!("")),
        Example::fails(Base::Arm, INSTALLING).beside(concat!(
            network!(
                r#",
  "natGateway": { "id": "[resourceId('Microsoft.Network/natGateways', 'out')]" }"#
            ),
            r#", {
  "type": "Microsoft.Network/natGateways", "apiVersion": "2024-05-01",
  "name": "out", "location": "westeurope", "sku": { "name": "Standard" } }"#
        )),
        Example::passes(Base::Arm, INSTALLING).beside(network!("")),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

/// Parts of the names of resource types that may lead out of a network, or to a proxy.
const DETOURS: [&str; 4] = ["peering", "virtualhub", "virtualnetworkgateway", "routeserver"];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    _ = check_primary(set, out);
}

fn check_primary<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) -> Option<()> {
    downloader(set, false)?;
    let primary = |list: Field<'a>| {
        list.items()
            .find(|it| it.get("properties.primary").is_true().holds())
            .or(list.items().next())
    };
    let nic = primary(set.interface_list())?;
    let ip = primary(nic.get("properties.ipConfigurations"))?;
    let subnet = set.stack.part(ip.get("properties.subnet.id"))?;
    let network = set.stack.declared(subnet.id.parent()?)?;
    let kinds = set.stack.declared_kinds()?;
    let declares = |parts: &[&str]| kinds.keys().any(|it| super::has_part(it, parts));
    let reaches_azure =
        !subnet.get("serviceEndpoints").is_set().is_no() || declares(&["privateendpoint"]);
    let need = downloader(set, reaches_azure)?;
    let is_alone = !declares(&DETOURS) && !network.model.members().any(has_peerings);
    is_alone.then_some(())?;

    let user = match need.keys().last() {
        Some(&"type") => format!("The extension {}", need.shown()),
        _ => need.to_string(),
    };
    let finding =
        |cause: &str| Finding::at(need, format!("{user} needs the internet, but {cause}."));
    let block = |port| {
        Flow { peer: Peer::Servers, protocol: "Tcp", port, is_floating: false }.block(
            set,
            nic,
            Some(subnet),
        )
    };
    if let Some((secure, plain)) = block(443.0).zip(block(80.0))
        && let Some(rule) = secure.rule
    {
        out.when(secure.holds & plain.holds, || {
            finding(&format!(
                "the security group {} denies outbound traffic",
                quoted(secure.group.address)
            ))
            .related(rule.get("access"), "This rule denies it.")
            .help("Allow port 443 to the hosts or service tags that the instances need.")
        });
        return None;
    }
    let (table, has_table) = subnet.attached("routeTable.id");
    if let Some(route) = dead_end(set, table) {
        out.when(has_table & route.owner.exists(), || {
            finding("the subnet's default route drops all traffic")
                .related(route.get("nextHopType"), "This route has no next hop.")
                .help("Route the traffic to a firewall, or remove the route.")
        });
        return None;
    }
    let (gateway, has_gateway) = subnet.attached("natGateway.id");
    let is_bare = |gateway: &Resource<'a>| match gateway.azurerm {
        Some(_) => !declares(&["natgatewaypublicip"]),
        None => ["publicIpAddresses", "publicIpPrefixes"]
            .iter()
            .all(|it| gateway.get("properties").get(it).is_set().is_no()),
    };
    if let Some(gateway) = set.stack.linked(gateway).filter(|it| is_bare(it)) {
        out.when(has_gateway & !has_table & set.stack.shows_all(), || {
            finding("the subnet's NAT gateway has no public address")
                .related(gateway, "All outbound traffic goes through this gateway.")
                .help("Attach a public IP address or a prefix to the gateway.")
        });
        return None;
    }
    let (lacks_default, cause) = without_default_access(set, subnet);
    let has_own =
        set.any_ip_configuration(|ip| ip.get("properties.publicIPAddressConfiguration").is_set());
    let has_way = has_own | has_gateway | has_table | leaves_through_balancer(set);
    out.when(lacks_default & !has_way.unless_by_default(), || {
        finding(&format!("the instances have no outbound path: {cause}"))
            .related(
                ip.get("properties.loadBalancerBackendAddressPools"),
                "No rule gives this pool outbound access.",
            )
            .help(
                "Attach a NAT gateway to the subnet, or add an outbound rule to a public load \
                 balancer.",
            )
            .fixes(through_balancer(set, ip))
    });
    None
}

/// Has a load-balancing rule do SNAT, or else adds an outbound rule to a template's load balancer.
fn through_balancer<'a>(set: &ScaleSet<'a>, ip: Field<'a>) -> Option<Fix<'a>> {
    let (balancer, pool) = set.balancers().into_iter().find(|it| is_public(it.0).holds())?;
    let note = "The instances then reach the internet from the frontend's address.";
    let mut rules = rules_for(set, ip, "loadBalancingRules").into_iter();
    let has_none = balancer.parts("outboundRules").is_empty();
    if let Some((_, rule)) = rules.find(|it| it.0.id == balancer.id && has_none) {
        let fix = Fix::review("Turn on the rule's outbound SNAT").note(note);
        return Some(fix.set(rule.get("disableOutboundSnat"), false));
    }
    let owner = balancer.resource.filter(|_| has_none)?;
    let reference = |part: Part<'a>| Some(New::object([("id", part.id_for(owner)?)]));
    let properties = New::object([
        ("protocol", "All".into()),
        (
            "frontendIPConfigurations",
            New::List(vec![reference(*balancer.parts("frontendIPConfigurations").first()?)?]),
        ),
        ("backendAddressPool", reference(set.stack.part(pool)?)?),
    ]);
    let rule = New::object([("name", "outbound".into()), ("properties", properties)]);
    Some(
        Fix::review("Add an outbound rule")
            .note(note)
            .push(owner.get("properties.outboundRules"), rule),
    )
}

fn has_peerings((key, part): (&str, Field<'_>)) -> bool {
    key.eq_ignore_ascii_case("properties") && !part.get("virtualNetworkPeerings").is_set().is_no()
}

/// The only route of a table, if it drops everything.
fn dead_end<'a>(set: &ScaleSet<'a>, table: Field<'a>) -> Option<Part<'a>> {
    let id = set.stack.linked(table)?.id?;
    let [route] = set.stack.parts(id, "routes")[..] else { return None };
    let drops = route.get("addressPrefix").is("0.0.0.0/0") & route.get("nextHopType").is("None");
    (drops & !set.stack.has_unseen_parts(id, "routes")).holds().then_some(route)
}

fn without_default_access<'a>(set: &ScaleSet<'a>, subnet: Part<'a>) -> (Truth<'a>, &'static str) {
    let is_behind_standard = Truth::any(set.balancers().into_iter().map(|(it, _)| !it.is_basic()));
    let causes = [
        (is_behind_standard, "a Standard load balancer takes away the default one"),
        (subnet.get("defaultOutboundAccess").is_false(), "their subnet is private"),
        (set.is_flexible(), "Flexible mode has no default one"),
    ];
    let cause = causes.iter().find(|it| it.0.holds()).map_or("", |it| it.1);
    (Truth::any(causes.map(|it| it.0)), cause)
}

fn leaves_through_balancer<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let of_balancer = |pool: Field<'a>| {
        let id = set.stack.id(pool.get("id")).value();
        let balancer = id.and_then(|id| crate::model::Balancer::of(set.stack, id));
        let Some(balancer) = balancer.filter(|it| it.resource.is_some()) else {
            return Truth::UNDECIDED;
        };
        let unseen = ["outboundRules", "loadBalancingRules"].map(|list| {
            let is_unsure = |rule: &Part<'a>| {
                let target = rule.get("backendAddressPool.id");
                let is_open =
                    |it: Field<'a>| !it.is_set().is_no() && set.stack.id(it).value().is_none();
                !rule.owner.exists().holds()
                    || is_open(target)
                    || (list == "loadBalancingRules"
                        && (rule.pools().any(is_open)
                            || !rule.get("backendAddressPools").has_unseen_items().is_no()))
            };
            set.stack.has_unseen_parts(balancer.id, list)
                | (Truth::UNDECIDED & balancer.parts(list).iter().any(is_unsure))
        });
        is_public(balancer) & (balancer.is_basic() | Truth::any(unseen))
    };
    set.any_ip_configuration(|ip| {
        let translates = |(balancer, rule): (_, Part<'a>)| {
            is_public(balancer) & !rule.get("disableOutboundSnat").is_true()
        };
        Truth::any(rules_for(set, ip, "loadBalancingRules").into_iter().map(translates))
            | ip.get("properties.loadBalancerBackendAddressPools").any(of_balancer)
            | !rules_for(set, ip, "outboundRules").is_empty()
    })
}
