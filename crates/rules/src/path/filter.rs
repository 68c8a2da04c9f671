//! What network security groups let through.

use std::net::IpAddr;

use ipnet::IpNet;

use crate::model::Part;
use crate::rule::prelude::*;
use crate::words::is_among;

/// The other end of some traffic.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Peer {
    /// The load balancer's probes.
    Probe,
    /// Clients on the internet.
    Clients,
    /// Clients in the virtual network.
    Network,
    /// Servers on the internet, which the instances connect to.
    Servers,
}

#[derive(Clone, Copy)]
pub(super) struct Flow<'a> {
    pub(super) peer: Peer,
    pub(super) protocol: &'a str,
    pub(super) port: f64,
    /// Whether it arrives with the frontend's address as its destination.
    pub(super) is_floating: bool,
}

/// A security group that drops a flow.
pub(super) struct Block<'a> {
    pub(super) holds: Truth<'a>,
    pub(super) group: Resource<'a>,
    /// `None` for Azure's default rule.
    pub(super) rule: Option<Part<'a>>,
}

const ANYWHERE: [&str; 2] = ["*", "0.0.0.0/0"];

impl<'a> Flow<'a> {
    /// What drops it at the groups of a network interface or of its subnet, or else may.
    pub(super) fn block(
        self,
        set: &ScaleSet<'a>,
        nic: Field<'a>,
        subnet: Option<Part<'a>>,
    ) -> Option<Block<'a>> {
        let own = nic.get("properties.networkSecurityGroup.id");
        let shared = subnet.map(|it| it.attached("networkSecurityGroup.id"));
        let mut open = None;
        for (id, is_attached) in shared.into_iter().chain([(own, own.is_set())]) {
            let Some(group) = set.stack.linked(id) else { continue };
            let Some(mut block) = self.block_in(group, subnet) else { continue };
            block.holds = block.holds & is_attached & group.exists();
            if block.holds.holds() {
                return Some(block);
            }
            open = open.or(Some(block));
        }
        open
    }

    fn block_in(self, group: Resource<'a>, subnet: Option<Part<'a>>) -> Option<Block<'a>> {
        let rules = group.stack.parts(group.id?, "securityRules");
        let priority = |rule: Part<'a>| rule.get("priority").number();
        let allowed_before = |limit: Known<'a, f64>| {
            Truth::any(rules.iter().map(|&rule| {
                let is_earlier = priority(rule).zip(limit).is(|(own, limit)| own < limit);
                self.applies(rule, "Allow")
                    & self.may_pass(rule)
                    & self.may_reach(rule, subnet)
                    & is_earlier
            }))
        };
        let denials = rules
            .iter()
            .map(|&rule| (self.applies(rule, "Deny") & self.is_covered(rule, subnet), Some(rule)));
        let by_default = (Truth::from(self.peer == Peer::Clients), None);
        let mut blocks =
            denials.chain([by_default]).filter(|it| !it.0.is_no()).map(|(denies, rule)| {
                let limit = rule.map_or(Known::certain(f64::INFINITY), priority);
                Block { holds: denies & !allowed_before(limit), group, rule }
            });
        let first = blocks.next()?;
        let mut block = if first.holds.holds() {
            first
        } else {
            blocks.find(|it| it.holds.holds()).unwrap_or(first)
        };
        (!block.holds.is_no()).then_some(())?;
        block.holds = block.holds & !group.stack.has_unseen_parts(group.id?, "securityRules");
        Some(block)
    }

    /// Whether a rule has this access, and the flow's direction, protocol and port.
    fn applies(self, rule: Part<'a>, access: &str) -> Truth<'a> {
        let direction = if self.peer == Peer::Servers { "Outbound" } else { "Inbound" };
        let has_port = |range: &str| {
            let holds = |range: &str| {
                let (low, high) = range.split_once('-').unwrap_or((range, range));
                let bound = |text: &str| text.trim().parse::<f64>().ok();
                bound(low)
                    .zip(bound(high))
                    .is_some_and(|(low, high)| (low..=high).contains(&self.port))
            };
            range == "*" || range.split(',').any(holds)
        };
        rule.owner.exists()
            & rule.get("access").is(access)
            & rule.get("direction").is(direction)
            & rule.get("protocol").is_one_of(&["*", self.protocol])
            & any_of(rule, ["destinationPortRange", "destinationPortRanges"], &has_port)
    }

    /// The paths of the peer's addresses in a rule, and of the instance's.
    fn ends(self) -> [[&'static str; 2]; 2] {
        let source = ["sourceAddressPrefix", "sourceAddressPrefixes"];
        let destination = ["destinationAddressPrefix", "destinationAddressPrefixes"];
        if self.peer == Peer::Servers { [destination, source] } else { [source, destination] }
    }

    /// Whether a rule matches all of the flow.
    fn is_covered(self, rule: Part<'a>, subnet: Option<Part<'a>>) -> Truth<'a> {
        let tag = match self.peer {
            Peer::Probe => "AzureLoadBalancer",
            Peer::Clients | Peer::Servers => "Internet",
            Peer::Network => "VirtualNetwork",
        };
        let ranges = subnet.map(Part::ranges).unwrap_or_default();
        let is_here = |prefix: &str| {
            let holds_subnet =
                |net: IpNet| !ranges.is_empty() && ranges.iter().all(|it| net.contains(&it.1));
            is_among(prefix, &["*", "VirtualNetwork"])
                || prefix == ANYWHERE[1]
                || prefix.parse().is_ok_and(holds_subnet)
        };
        let [peer, own] = self.ends();
        any_of(rule, peer, &|it| ANYWHERE.contains(&it) || it.eq_ignore_ascii_case(tag))
            & any_of(rule, own, &is_here)
            & rule.get("sourcePortRange").is("*")
    }

    /// Whether the instance's end of a rule may be in the subnet.
    fn may_reach(self, rule: Part<'a>, subnet: Option<Part<'a>>) -> Truth<'a> {
        let subnet = subnet.filter(|it| it.has_known_ranges() && !self.is_floating);
        let Some(ranges) = subnet.map(Part::ranges) else { return Truth::YES };
        let is_elsewhere = |prefix: &str| {
            let net = prefix.parse().or_else(|_| prefix.parse::<IpAddr>().map(IpNet::from));
            net.is_ok_and(|net| !ranges.iter().any(|it| it.1.contains(&net) || net.contains(&it.1)))
        };
        let own = self.ends()[1];
        (!any_of(rule, own, &is_elsewhere).holds()
            || !any_of(rule, own, &|it| !is_elsewhere(it)).is_no())
        .into()
    }

    /// Whether a rule may match some of the flow.
    fn may_pass(self, rule: Part<'a>) -> Truth<'a> {
        let fits = |prefix: &str| match self.peer {
            Peer::Probe => {
                is_among(prefix, &["*", "0.0.0.0/0", "AzureLoadBalancer", "VirtualNetwork"])
                    || prefix.starts_with("168.63.")
            }
            Peer::Clients | Peer::Servers => {
                !is_among(prefix, &["AzureLoadBalancer", "VirtualNetwork"])
            }
            Peer::Network => !is_among(prefix, &["AzureLoadBalancer", "Internet"]),
        };
        let by_group =
            rule.get("sourceApplicationSecurityGroups").is_set() & (self.peer == Peer::Network);
        // Clients pick their own port at random.
        let has_one_source_port =
            rule.get("sourcePortRange").text().is(|it| it.parse::<u16>().is_ok());
        (any_of(rule, self.ends()[0], &fits) | by_group) & !has_one_source_port
    }
}

/// Whether a text passes a test, in a property that has a form for one and a form for several.
fn any_of<'a>(
    rule: Part<'a>,
    [one, several]: [&'static str; 2],
    test: &dyn Fn(&str) -> bool,
) -> Truth<'a> {
    rule.get(one).text().is(test) | rule.get(several).any(|it| it.text().is(test))
}
