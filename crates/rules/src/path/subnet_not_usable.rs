use super::samples::{in_network, network};
use crate::image::other_region;
use crate::model::{GATEWAY, Part, ResourceId, ranges_in};
use crate::rule::prelude::*;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "subnet-not-usable",
    summary: "The subnet cannot hold the instances of a scale set.",
    explanation: "An application gateway needs a subnet to itself, and Azure refuses to share it. \
        It also refuses a range that does not start at its first address. The other causes are \
        warnings: a subnet that is delegated or is reserved for a service by its name, a range \
        that is outside its network or overlaps another subnet, no IPv6 range for an IPv6 \
        configuration, or a gateway or internal load balancer in another network.",
    errors: &[
        "ApplicationGatewaySubnetCannotHaveOtherResources",
        "NetcfgSubnetRangeOutsideVnet",
        "NetcfgSubnetRangesOverlap",
        "InvalidCIDRNotation",
        "SubnetWithExternalResourcesCannotBeUsedByOtherResources",
    ],
    sources: &[
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-networking"),
        learn!("virtual-network/subnet-delegation-overview"),
    ],
    examples: &[
        IN_NETWORK.beside(network!(
            r#", "delegations": [{ "name": "web", "properties": { "serviceName": "Microsoft.Web/serverFarms" } }]"#
        )),
        IN_NETWORK.beside(concat!(
            network!(""),
            r#", { "type": "Microsoft.Network/applicationGateways", "apiVersion": "2024-05-01",
              "name": "gateway", "location": "westeurope", "dependsOn": ["net"], "properties": {
                "gatewayIPConfigurations": [{ "name": "ip", "properties": { "subnet": {
                  "id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 'app')]" } } }] } }"#
        )),
        Example::fails(Base::Linux, "").beside(
            r#"
            data "azurerm_subnet" "this" {
              name                 = "GatewaySubnet"
              resource_group_name  = "example"
              virtual_network_name = "net"
            }"#,
        ),
        IN_NETWORK.beside(network!(r#", "addressPrefixes": ["10.0.1.5/24"]"#)),
        IN_NETWORK.beside(network!(r#", "addressPrefixes": ["10.0.1.0/30"]"#)),
        IN_NETWORK.beside(concat!(
            network!(r#", "routeTable": { "id": "[resourceId('Microsoft.Network/routeTables', 'out')]" }"#),
            r#", { "type": "Microsoft.Network/routeTables", "apiVersion": "2024-05-01",
              "name": "out", "location": "eastus" }"#
        )),
        IN_NETWORK.beside(
            r#"{ "type": "Microsoft.Network/virtualNetworks", "apiVersion": "2024-05-01",
              "name": "net", "location": "westeurope", "properties": { "subnets": [{ "name": "app" }] } }"#,
        ),
        Example::fails(Base::Arm, in_network!(
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.applicationGatewayBackendAddressPools":
              [{ "id": "[resourceId('Microsoft.Network/applicationGateways/backendAddressPools', 'gateway', 'app')]" }], "#
        ))
        .beside(concat!(
            network!(""),
            r#", { "type": "Microsoft.Network/applicationGateways", "apiVersion": "2024-05-01",
              "name": "gateway", "location": "westeurope", "properties": { "backendAddressPools": [{ "name": "app" }],
                "gatewayIPConfigurations": [{ "name": "ip", "properties": { "subnet": {
                  "id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'hub', 'gateway')]" } } }] } }"#
        )),
        Example::passes(Base::Arm, in_network!("")).beside(network!("")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const IN_NETWORK: Example = Example::fails(Base::Arm, in_network!(""));

const RESERVED: [&str; 5] = [
    "GatewaySubnet",
    "AzureBastionSubnet",
    "AzureFirewallSubnet",
    "AzureFirewallManagementSubnet",
    "RouteServerSubnet",
];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mut seen = Vec::new();
    for ip in set.ip_configurations() {
        let field = ip.get("properties.subnet.id");
        let id = set.stack.id(field).value().filter(|it| it.list() == "subnets");
        let subnet = set.stack.part(field).filter(|_| id.is_some());
        let probably = field.certainty() & Truth::PROBABLY;
        if let Some(subnet) = subnet.filter(|it| it.has_known_ranges()) {
            let lacks_v6 = subnet.ranges().iter().all(|it| it.1.addr().is_ipv4());
            let fails =
                ip.get("properties.privateIPAddressVersion").is("IPv6") & lacks_v6 & probably;
            out.when(fails, || {
                let message = "This IPv6 configuration is in a subnet that has no IPv6 range.";
                Finding::at(field, message)
                    .related(subnet.field, "The subnet is declared here.")
                    .help("Add a /64 range to the subnet and its network.")
            });
        }
        if let Some(network) = id.and_then(ResourceId::parent) {
            check_gateways(set, ip, network, out);
        }
        let Some(id) = id.filter(|id| !seen.contains(id)) else { continue };
        seen.push(id);
        check_sharing(set, field, id, out);
        out.when(probably & id.name().is_some_and(|it| is_among(it, &RESERVED)), || {
            Finding::at(field, "The name of this subnet reserves it for an Azure service.")
                .help("Give the scale set a subnet of its own.")
        });
        if let Some(subnet) = subnet {
            let delegations = subnet.get("delegations");
            out.when(delegations.is_set() & probably, || {
                let message =
                    "This subnet is delegated to a service, and most services do not share one.";
                Finding::at(field, message)
                    .related(delegations, "It is delegated here.")
                    .help("Give the scale set a subnet without a delegation.")
            });
            check_attachments(set, subnet, out);
            check_notation(subnet, out);
            check_ranges(subnet, out);
        }
    }
}

fn check_gateways<'a>(
    set: &ScaleSet<'a>,
    ip: Field<'a>,
    network: ResourceId<'a>,
    out: &mut Findings<'a>,
) {
    let field = ip.get("properties.subnet.id");
    let pools = ip.get("properties.applicationGatewayBackendAddressPools").items();
    for gateway in pools.filter_map(|pool| set.stack.gateway_of(pool.get("id"))) {
        let own =
            gateway.get("properties.gatewayIPConfigurations").item(0).get("properties.subnet.id");
        let theirs = set.stack.id(own).value().and_then(ResourceId::parent);
        let differs = theirs.is_some_and(|it| it.differs_from(network));
        out.when(Truth::doubting(differs, own.doubt().or(field.doubt())) & Truth::PROBABLY, || {
            let message = "This subnet is not in the virtual network of the application gateway.";
            Finding::at(field, message)
                .related(own, "The gateway is here.")
                .help("Put both in the same virtual network.")
        });
    }
}

fn check_sharing<'a>(
    set: &ScaleSet<'a>,
    field: Field<'a>,
    id: ResourceId<'a>,
    out: &mut Findings<'a>,
) {
    let subnet_in = |it: Field<'a>| it.get("properties.subnet.id");
    for gateway in set.stack.of_kind(GATEWAY).filter(|it| !it.is_data) {
        let mut own = gateway.get("properties.gatewayIPConfigurations").items().map(subnet_in);
        let Some(own) = own.find(|it| set.stack.holds_id(*it, id).holds()) else { continue };
        let fails = set.stack.holds_id(own, id) & field.certainty() & gateway.exists();
        out.when(fails, || {
            let message = format!(
                "This is the subnet of the application gateway {}.",
                quoted(gateway.address)
            );
            Finding::at(field, message)
                .related(own, "The gateway needs the subnet to itself.")
                .help("Put the scale set in another subnet of the same network.")
        });
    }
    let balancers = set.balancers().into_iter().filter_map(|(it, _)| it.resource);
    let is_only_network = set.interface_list().count().value() == Some(1);
    for frontend in balancers
        .flat_map(|it| it.get("properties.frontendIPConfigurations").items())
        .map(subnet_in)
    {
        let networks = set.stack.id(frontend).value().and_then(|it| it.parent().zip(id.parent()));
        let differs = is_only_network && networks.is_some_and(|(a, b)| a.differs_from(b));
        let fails = Truth::doubting(differs, frontend.doubt().or(field.doubt())) & Truth::PROBABLY;
        out.when(fails, || {
            let message =
                "This subnet is not in the virtual network of the internal load balancer.";
            Finding::at(field, message)
                .related(frontend, "Its frontend is here.")
                .help("Put both in the same virtual network.")
        });
    }
}

fn check_attachments<'a>(set: &ScaleSet<'a>, subnet: Part<'a>, out: &mut Findings<'a>) {
    let Some(network) = subnet.id.parent().and_then(|id| set.stack.declared(id)) else { return };
    for path in ["networkSecurityGroup.id", "routeTable.id", "natGateway.id"] {
        let (id, is_attached) = subnet.attached(path);
        let Some(linked) = set.stack.linked(id) else { continue };
        let (here, there) = (network.get("location"), linked.get("location"));
        out.when(is_attached & other_region(here, there).holds() & Truth::PROBABLY, || {
            let name = quoted(linked.address);
            let message =
                format!("The subnet is in {}, but {name} is in {}.", here.shown(), there.shown());
            Finding::at(id, message)
                .related(there, "The other region is set here.")
                .help("Put both in the same region.")
        });
    }
}

fn check_notation<'a>(subnet: Part<'a>, out: &mut Findings<'a>) {
    // The provider's schema requires a range.
    if subnet.owner.azurerm.is_none() {
        let ways = ["addressPrefix", "addressPrefixes", "ipamPoolPrefixAllocations"];
        let lacks = !Truth::any(ways.map(|it| subnet.get(it).is_set())).unless_by_default();
        out.when(lacks.or_no() & Truth::PROBABLY, || {
            Finding::at(subnet.field, "This subnet has no address range.")
                .help("Set `addressPrefix` in its `properties`.")
                .yields_to("unknown-property")
                .yields_to("member-outside-properties")
        });
    }
    for field in subnet.get("addressPrefixes").items().chain([subnet.get("addressPrefix")]) {
        let Known::Is(text, doubt) = field.text() else { continue };
        let aligned = text.trim().parse::<ipnet::IpNet>().ok().map(|it| (it, it.trunc()));
        let is_sound = text.is_empty() || aligned.is_some_and(|(own, aligned)| own == aligned);
        out.when(Truth::doubting(!is_sound, doubt) & (Truth::PROBABLY | aligned.is_some()), || {
            let meant = aligned.filter(|_| !field.is_sensitive()).map(|it| it.1.to_string());
            let message = format!("The subnet's range {} is not in CIDR notation.", field.shown());
            Finding::at(field, message)
                .help("Write the first address of the range and its length, such as `10.0.1.0/24`.")
                .fix(meant.map(|it| Fix::review(format!("Use `{it}`")).set(field, it)))
        });
    }
}

fn check_ranges<'a>(subnet: Part<'a>, out: &mut Findings<'a>) -> Option<()> {
    let stack = subnet.owner.stack;
    let space = stack.declared(subnet.id.parent()?)?.get("properties.addressSpace.addressPrefixes");
    let spaces = ranges_in(space);
    let is_known = space.count().value() == Some(spaces.len()) && !spaces.is_empty();
    let siblings = stack.parts(subnet.id.parent()?, "subnets");
    let others =
        siblings.iter().filter(|it| it.id.differs_from(subnet.id) && it.owner.exists().holds());
    for (field, range) in subnet.ranges() {
        let probably = field.certainty() & Truth::PROBABLY;
        // Ranges of the network that adjoin may hold it together.
        let holds = |address| spaces.iter().any(|it| it.1.contains(&address));
        let is_outside = is_known && !(holds(range.network()) && holds(range.broadcast()));
        out.when(probably & is_outside, || {
            let message = format!(
                "The subnet's range {} is outside its network's address space.",
                field.shown()
            );
            Finding::at(field, message)
                .related(space, "This is the address space.")
                .help("Choose a range inside it, or add one to it.")
        });
        out.when(probably & (range.addr().is_ipv4() && range.prefix_len() > 29), || {
            let message =
                format!("The subnet's range {} is smaller than Azure allows.", field.shown());
            Finding::at(field, message).help("Use a /29 or a larger range.")
        });
        let overlaps =
            |it: &(Field<'a>, ipnet::IpNet)| it.1.contains(&range) || range.contains(&it.1);
        if let Some((other, _)) =
            others.clone().find_map(|it| it.ranges().into_iter().find(overlaps))
        {
            out.when(probably, || {
                let message =
                    format!("The subnet's range {} overlaps another subnet.", field.shown());
                Finding::at(field, message)
                    .related(other, "This is the other range.")
                    .help("Give each subnet a range of its own.")
            });
        }
    }
    None
}
