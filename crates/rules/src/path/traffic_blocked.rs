use super::filter::{Block, Flow, Peer};
use super::samples::{in_network, network};
use super::{is_public, rules_for};
use crate::model::{Balancer, Part};
use crate::rule::prelude::*;

macro_rules! balanced {
    ($more:literal) => {
        in_network!(concat!(
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties": { "#,
            $more,
            r#""ipConfigurations.0.properties.loadBalancerBackendAddressPools.0.id":
            "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]" },"#
        ))
    };
}

macro_rules! surroundings {
    ($access:literal, $destination:literal, $subnet:literal) => {
        concat!(
            network!($subnet),
            r#", { "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01",
              "name": "front", "location": "westeurope", "sku": { "name": "Standard" }, "properties": {
                "frontendIPConfigurations": [{ "name": "ip", "properties": { "publicIPAddress": {
                  "id": "[resourceId('Microsoft.Network/publicIPAddresses', 'ip')]" } } }],
                "backendAddressPools": [{ "name": "pool" }],
                "loadBalancingRules": [{ "name": "web", "properties": {
                  "protocol": "Tcp", "frontendPort": 80, "backendPort": 80, "backendAddressPool": {
                    "id": "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]" } } }] } },
            { "type": "Microsoft.Network/networkSecurityGroups", "apiVersion": "2024-05-01",
              "name": "web", "location": "westeurope", "properties": { "securityRules": [{
                "name": "web", "properties": { "priority": 200, "direction": "Inbound", "protocol": "Tcp",
                  "sourceAddressPrefix": "*", "sourcePortRange": "*",
                  "destinationAddressPrefix": ""#, $destination, r#"", "destinationPortRange": "80", "access": ""#,
            $access,
            r#"" } }] } }"#
        )
    };
}

/// An internal load balancer, whose rule has these further properties.
macro_rules! internal {
    ($more:literal) => {
        concat!(
            network!(""),
            r#", {
  "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01",
  "name": "front", "location": "westeurope", "sku": { "name": "Standard" }, "properties": {
    "backendAddressPools": [{ "name": "pool" }],
    "loadBalancingRules": [{ "name": "web", "properties": {
      "protocol": "Tcp", "frontendPort": 80, "backendPort": 80"#,
            $more,
            " } }] } }"
        )
    };
}

const GUARDED: &str = balanced!(
    r#""networkSecurityGroup.id": "[resourceId('Microsoft.Network/networkSecurityGroups', 'web')]","#
);

pub(super) const RULE: Rule = Rule {
    name: "traffic-blocked",
    stage: Stage::Runtime,
    summary: "Health probes or load-balanced traffic cannot reach the instances.",
    explanation: "Traffic must pass the network security groups of both the subnet and the network \
        interface. A rule that denies everything also overrides Azure's default rule for probes, \
        so every instance counts as unhealthy, and rolling upgrades and repairs cannot \
        succeed.\n\nA public Standard load balancer is closed by default: without a security group \
        that allows the traffic, nothing gets in. This is only advice if there is no sign of an \
        application yet: no probe, custom data or extension.\n\nReplies are lost if the default \
        route leads to a firewall that the requests did not pass. A rule needs a backend pool, and \
        the instances must be in it.",
    sources: &[
        learn!("load-balancer/outbound-rules"),
        learn!("load-balancer/skus"),
        learn!("firewall/integrate-lb"),
        learn!("virtual-network/network-security-groups-overview"),
    ],
    examples: &[
        Example::fails(Base::Arm, GUARDED).beside(surroundings!("Deny", "*", "")),
        Example::fails(Base::Arm, balanced!("")).beside(surroundings!("Allow", "*", "")),
        Example::fails(Base::Arm, GUARDED).beside(surroundings!("Allow", "203.0.113.7", "")),
        Example::fails(Base::Arm, GUARDED).beside(concat!(
            surroundings!(
                "Allow",
                "*",
                r#",
  "routeTable": { "id": "[resourceId('Microsoft.Network/routeTables', 'out')]" }"#
            ),
            r#", {
  "type": "Microsoft.Network/routeTables", "apiVersion": "2024-05-01",
  "name": "out", "location": "westeurope", "properties": { "routes": [{ "name": "firewall",
    "properties": { "addressPrefix": "0.0.0.0/0", "nextHopType": "VirtualAppliance",
      "nextHopIpAddress": "10.0.9.4" } }] } }"#
        )),
        Example::fails(Base::Arm, balanced!("")).beside(internal!("")),
        Example::fails(Base::Arm, in_network!("")).beside(internal!(
            r#", "backendAddressPool": { "id":
        "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]" }"#
        )),
        Example::passes(Base::Arm, GUARDED).beside(surroundings!("Allow", "*", "")),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    check_membership(set, out);
    for nic in set.interface_list().items() {
        for ip in nic.get("properties.ipConfigurations").items() {
            let rules = rules_for(set, ip, "loadBalancingRules");
            let subnet = || set.stack.part(ip.get("properties.subnet.id"));
            let way = |subnet| Way { set, nic, subnet };
            if !rules.is_empty() {
                let way = way(subnet());
                _ = rules.into_iter().any(|(balancer, rule)| way.check_rule(balancer, rule, out));
            }
            for pool in ip.get("properties.applicationGatewayBackendAddressPools").items() {
                way(subnet()).check_gateway(pool.get("id"), out);
            }
        }
    }
}

/// Parts of the names of other resource types that a load balancer may serve.
const OTHER_BACKENDS: [&str; 4] = ["networkinterface", "pooladdress", "kubernetes", "azapi"];

fn check_membership<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) -> Option<()> {
    for (balancer, pool) in set.balancers() {
        let is_only = balancer.parts("backendAddressPools").len() == 1;
        for rule in balancer.parts("loadBalancingRules") {
            let pools = rule.get("backendAddressPools");
            let has_pool =
                (rule.get("backendAddressPool.id").is_set() | pools.is_set()).unless_by_default();
            let fails = !has_pool & rule.owner.exists();
            out.when(fails.or_no(), || {
                let id =
                    set.stack.part(pool).and_then(|it| it.id_for(rule.owner)).filter(|_| is_only);
                let reference = id.map(|id| New::object([("id", id)]));
                let using = |reference| match rule.owner.azurerm {
                    Some(_) => Fix::review("Use the scale set's pool")
                        .set_here(pools, New::List(vec![reference])),
                    None => Fix::review("Use the scale set's pool")
                        .set_here(rule.get("backendAddressPool"), reference),
                };
                let message = "This rule has no backend pool, so its traffic goes nowhere.";
                Finding::at(rule.field, message)
                    .related(pool, "The instances are in this pool.")
                    .help("Give the rule that pool.")
                    .fix(reference.map(using))
                    .yields_to("probe-unused-by-rule")
                    .yields_to("unknown-property")
            });
        }
    }
    let ip = set.ip_configurations().next()?;
    let joins = set
        .any_ip_configuration(|ip| ip.get("properties.loadBalancerBackendAddressPools").is_set());
    joins.unless_by_default().is_no().then_some(())?;
    let kinds = set.stack.declared_kinds()?;
    let is_other = |kind: &String| super::has_part(kind, &OTHER_BACKENDS);
    (!kinds.keys().any(is_other) && set.stack.scale_sets().nth(1).is_none()).then_some(())?;
    let balancers = set.stack.of_kind(Balancer::KIND).filter_map(Balancer::declared_as);
    let mut rules = balancers.flat_map(|it| it.parts("loadBalancingRules"));
    let rule =
        rules.find(|it| it.owner.exists().holds() && it.pools().any(|it| it.is_set().holds()))?;
    let pools = ip.get("properties.loadBalancerBackendAddressPools");
    let shows_all = set.stack.shows_all();
    out.when(shows_all.or_no(), || {
        let id =
            rule.pools().find_map(|it| set.stack.part(it)).and_then(|it| it.id_for(set.resource));
        let joining = |id| {
            Fix::review("Join the rule's pool")
                .set_here(pools, New::List(vec![New::object([("id", id)])]))
        };
        let message =
            "The instances are in no backend pool, so the load balancer sends them nothing.";
        Finding::at(pools, message)
            .related(rule.field, "Nothing else in the input can serve this rule.")
            .help(format!("List the rule's pool in {pools}."))
            .fix(id.map(joining))
            .yields_to("probe-without-backend-pool")
    });
    None
}

/// What stands between the instances and the network.
struct Way<'s, 'a> {
    set: &'s ScaleSet<'a>,
    nic: Field<'a>,
    subnet: Option<Part<'a>>,
}

impl<'a> Way<'_, 'a> {
    /// Says whether it has reported something.
    fn check_rule(&self, balancer: Balancer<'a>, rule: Part<'a>, out: &mut Findings<'a>) -> bool {
        let public = is_public(balancer);
        let peer = if public.holds() { Peer::Clients } else { Peer::Network };
        let protocol = if rule.get("protocol").is("Udp").holds() { "Udp" } else { "Tcp" };
        let probe =
            self.set.stack.part(rule.probe()).map(|it| (Peer::Probe, "Tcp", it.get("port")));
        let is_known = public.holds() || public.is_no();
        let flows =
            probe.into_iter().chain(is_known.then(|| (peer, protocol, rule.get("backendPort"))));
        // Until something listens, a closed port is only worth a note.
        let is_idle = rule.probe().is_set().is_no()
            && self.set.vm.get("osProfile.customData").is_set().is_no()
            && self.set.extensions().next().is_none();
        let graded =
            |found: Finding<'a>| if is_idle { found.severity(Severity::Advice) } else { found };
        for (peer, protocol, port) in flows {
            // Port 0 stands for all ports.
            let Some(number) = port.number().value().filter(|it| *it > 0.0) else { continue };
            let is_floating = !rule.get("enableFloatingIP").is_true().is_no();
            let flow = Flow { peer, protocol, port: number, is_floating };
            if let Some(block) = flow.block(self.set, self.nic, self.subnet) {
                let fails = block.holds & port.certainty();
                out.when(fails, || graded(finding(flow, &block, port)));
                if fails.holds() {
                    return true;
                }
            }
        }
        let Some(subnet) = self.subnet.filter(|_| public.holds()) else { return false };
        if let Some(route) = detour(subnet) {
            out.when(public & route.owner.exists(), || {
                let message = "Replies to the public load balancer's clients take this route, and \
                    a firewall drops replies to requests that it has not seen.";
                Finding::at(route.get("nextHopType"), message)
                    .related(rule.field, "The requests come in through this rule.")
                    .help("Let requests in through the firewall, to an internal load balancer.")
            });
            return true;
        }
        let own = self.nic.get("properties.networkSecurityGroup.id");
        let has_group = own.is_set() | subnet.attached("networkSecurityGroup.id").1;
        let is_closed = public & !balancer.is_basic() & !has_group.unless_by_default();
        out.when(is_closed, || {
            let message = "Neither the network interface nor its subnet has a network security \
                           group, so the public Standard load balancer lets no traffic in.";
            graded(Finding::at(own, message))
                .related(rule.field, "This rule forwards traffic that is then dropped.")
                .help("Attach a security group with a rule that allows the backend port.")
                .fix(
                    Fix::review("Declare an input for a security group")
                        .note("The group must allow the backend port.")
                        .ask_for(
                            self.set.resource,
                            own,
                            "network_security_group_id",
                            "The security group of the instances.",
                        ),
                )
        });
        is_closed.holds()
    }

    /// Which settings lead to which pool is not followed, so all of their ports must be blocked.
    fn check_gateway(&self, pool: Field<'a>, out: &mut Findings<'a>) -> Option<()> {
        let settings =
            self.set.stack.gateway_of(pool)?.get("properties.backendHttpSettingsCollection");
        let (mut all, mut first) = (!settings.has_unseen_items(), None);
        for port in settings.items().map(|it| it.get("properties.port")) {
            let flow = Flow {
                peer: Peer::Network,
                protocol: "Tcp",
                port: port.number().value()?,
                is_floating: false,
            };
            let block = flow.block(self.set, self.nic, self.subnet)?;
            all = all & block.holds;
            first = first.or(Some((flow, block, port)));
        }
        let (flow, block, port) = first?;
        out.when(all, || finding(flow, &block, port));
        None
    }
}

/// The default route of a subnet, if it leads to an appliance and no other leads to the internet.
fn detour(subnet: Part<'_>) -> Option<Part<'_>> {
    let (stack, (table, is_attached)) = (subnet.owner.stack, subnet.attached("routeTable.id"));
    let id = stack.linked(table).filter(|_| is_attached.holds())?.id?;
    let routes = stack.parts(id, "routes");
    let has_way_out = Truth::any(routes.iter().map(|it| it.get("nextHopType").is("Internet")));
    (has_way_out | stack.has_unseen_parts(id, "routes")).is_no().then_some(())?;
    routes.into_iter().find(|it| {
        (it.get("addressPrefix").is("0.0.0.0/0") & it.get("nextHopType").is("VirtualAppliance"))
            .holds()
    })
}

fn finding<'a>(flow: Flow<'a>, block: &Block<'a>, port: Field<'a>) -> Finding<'a> {
    let (what, source) = match flow.peer {
        Peer::Probe => ("the load balancer's health probe", "AzureLoadBalancer"),
        Peer::Network => ("the load-balanced traffic", "VirtualNetwork"),
        _ => ("the load-balanced traffic", "Internet"),
    };
    let (group, number) = (quoted(block.group.address), port.shown());
    let found = match block.rule {
        Some(rule) => Finding::at(
            rule.get("access"),
            format!("This rule of the security group {group} denies {what} on port {number}."),
        ),
        None => Finding::at(
            block.group,
            format!("No rule of the security group {group} allows {what} on port {number}."),
        ),
    };
    found
        .related(port, "The port is set here.")
        .help(format!(
            "Allow that port from `{source}`, in a rule that comes before any that denies it."
        ))
        .fix(allowing(flow, block, source).filter(|_| !port.is_sensitive()))
}

fn allowing<'a>(flow: Flow<'a>, block: &Block<'a>, source: &str) -> Option<Fix<'a>> {
    let rules = block.group.stack.parts(block.group.id?, "securityRules");
    // Terraform's inline rules would remove the separate ones.
    rules.iter().all(|rule| rule.owner == block.group).then_some(())?;
    let limit = block.rule.map_or(Some(4001.0), |rule| rule.get("priority").number().value())?;
    let is_free = |priority: &f64| {
        rules.iter().all(|it| it.get("priority").number().is(|own| own == *priority).is_no())
    };
    let priority = (100..limit.min(4097.0) as u32).rev().map(f64::from).find(is_free)?;
    let properties = New::object([
        ("priority", priority.into()),
        ("direction", "Inbound".into()),
        ("access", "Allow".into()),
        ("protocol", flow.protocol.into()),
        ("sourceAddressPrefix", source.into()),
        ("sourcePortRange", "*".into()),
        ("destinationAddressPrefix", "*".into()),
        ("destinationPortRange", flow.port.to_string().into()),
    ]);
    let name = format!("allow-{}-{}", source.to_ascii_lowercase(), flow.port);
    let fix = Fix::review(format!("Allow port {} from `{source}`", flow.port))
        .note("This opens the port for everything that the group protects.");
    let list = block.group.get("properties.securityRules");
    Some(fix.push(list, New::object([("name", name.into()), ("properties", properties)])))
}
