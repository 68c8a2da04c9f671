//! Where an ID is expected, and of which kind of resource. Images have rules of their own.

use crate::lower::SCALE_SET;
use crate::rule::prelude::*;

/// A field that takes an ID.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) field: Field<'a>,
    /// The ARM type in lower case. Empty if any will do.
    pub(crate) kind: &'static str,
    pub(super) noun: &'static str,
}

/// A path with `*` for each item of a list, the type, and its name in words.
type Row = (&'static str, &'static str, &'static str);

const ENCRYPTION_SET: (&str, &str) =
    ("microsoft.compute/diskencryptionsets", "a disk encryption set");

#[rustfmt::skip]
const IN_SCALE_SET: &[Row] = &[
    ("properties.proximityPlacementGroup.id", "microsoft.compute/proximityplacementgroups", "a proximity placement group"),
    ("properties.hostGroup.id", "microsoft.compute/hostgroups", "a dedicated host group"),
    ("identity.userAssignedIdentities.*", "microsoft.managedidentity/userassignedidentities", "a user-assigned identity"),
];

#[rustfmt::skip]
const IN_PROFILE: &[Row] = &[
    ("networkProfile.healthProbe.id", "microsoft.network/loadbalancers/probes", "a load balancer probe"),
    ("networkProfile.networkInterfaceConfigurations.*.properties.networkSecurityGroup.id", "microsoft.network/networksecuritygroups", "a network security group"),
    ("capacityReservation.capacityReservationGroup.id", "microsoft.compute/capacityreservationgroups", "a capacity reservation group"),
    ("osProfile.secrets.*.sourceVault.id", "microsoft.keyvault/vaults", "a key vault"),
    ("extensionProfile.extensions.*.properties.protectedSettingsFromKeyVault.sourceVault.id", "microsoft.keyvault/vaults", "a key vault"),
    ("storageProfile.osDisk.managedDisk.diskEncryptionSet.id", ENCRYPTION_SET.0, ENCRYPTION_SET.1),
    ("storageProfile.osDisk.managedDisk.securityProfile.diskEncryptionSet.id", ENCRYPTION_SET.0, ENCRYPTION_SET.1),
    ("storageProfile.dataDisks.*.managedDisk.diskEncryptionSet.id", ENCRYPTION_SET.0, ENCRYPTION_SET.1),
    ("applicationProfile.galleryApplications.*.packageReferenceId", "microsoft.compute/galleries/applications/versions", "a gallery application's version"),
];

#[rustfmt::skip]
const IN_IP_CONFIGURATION: &[Row] = &[
    ("subnet.id", "microsoft.network/virtualnetworks/subnets", "a subnet"),
    ("loadBalancerBackendAddressPools.*.id", "microsoft.network/loadbalancers/backendaddresspools", "a load balancer's backend pool"),
    ("loadBalancerInboundNatPools.*.id", "microsoft.network/loadbalancers/inboundnatpools", "a load balancer's NAT pool"),
    ("applicationGatewayBackendAddressPools.*.id", "microsoft.network/applicationgateways/backendaddresspools", "an application gateway's backend pool"),
    ("applicationSecurityGroups.*.id", "microsoft.network/applicationsecuritygroups", "an application security group"),
    ("publicIPAddressConfiguration.properties.publicIPPrefix.id", "microsoft.network/publicipprefixes", "a public IP prefix"),
];

const SUBNET: (&str, &str) = ("microsoft.network/virtualnetworks/subnets", "a subnet");
const POOL: (&str, &str) =
    ("microsoft.network/loadbalancers/backendaddresspools", "a load balancer's backend pool");
const FRONTEND: (&str, &str) =
    ("microsoft.network/loadbalancers/frontendipconfigurations", "a load balancer's frontend");

/// Below the `properties` of a part of a load balancer, a gateway or a network.
#[rustfmt::skip]
const IN_PART: &[Row] = &[
    ("subnet.id", SUBNET.0, SUBNET.1),
    ("publicIPAddress.id", "microsoft.network/publicipaddresses", "a public IP address"),
    ("networkSecurityGroup.id", "microsoft.network/networksecuritygroups", "a network security group"),
    ("natGateway.id", "microsoft.network/natgateways", "a NAT gateway"),
    ("routeTable.id", "microsoft.network/routetables", "a route table"),
];

#[rustfmt::skip]
const IN_BALANCER_RULE: &[Row] = &[
    ("probe.id", "microsoft.network/loadbalancers/probes", "a load balancer probe"),
    ("backendAddressPool.id", POOL.0, POOL.1),
    ("backendAddressPools.*.id", POOL.0, POOL.1),
    ("frontendIPConfiguration.id", FRONTEND.0, FRONTEND.1),
    ("frontendIPConfigurations.*.id", FRONTEND.0, FRONTEND.1),
];

#[rustfmt::skip]
const IN_AUTOSCALE: &[Row] = &[
    ("targetResourceUri", "", "the resource to scale"),
    ("profiles.*.rules.*.metricTrigger.metricResourceUri", "", "the resource that has the metric"),
];

/// The attributes by which a Terraform resource names its parent.
#[rustfmt::skip]
const OF_PARENT: &[Row] = &[
    ("virtual_machine_scale_set_id", SCALE_SET, "a scale set"),
    ("loadbalancer_id", "microsoft.network/loadbalancers", "a load balancer"),
    ("subnet_id", SUBNET.0, SUBNET.1),
];

/// The fields of a resource that take an ID and hold something.
pub(crate) fn slots(resource: Resource<'_>) -> Vec<Slot<'_>> {
    let mut slots = Vec::new();
    if let Some(set) = ScaleSet::new(resource) {
        let ips = set.ip_configurations().map(|ip| (ip.get("properties"), IN_IP_CONFIGURATION));
        for (start, rows) in
            [(set.model, IN_SCALE_SET), (set.vm, IN_PROFILE)].into_iter().chain(ips)
        {
            rows.iter().for_each(|row| gather(start, row.0, row, &mut slots));
        }
        return slots;
    }
    let is_child =
        resource.kind == Extension::KIND || resource.kind.starts_with("microsoft.network/");
    if let Some(tf) = resource.azurerm.filter(|_| is_child) {
        OF_PARENT.iter().for_each(|row| gather(tf.body, row.0, row, &mut slots));
    }
    let tables: &[&[Row]] = match resource.kind.split('/').nth(1) {
        Some("loadbalancers") => &[IN_PART, IN_BALANCER_RULE],
        Some("virtualnetworks" | "applicationgateways") => &[IN_PART],
        Some("autoscalesettings") => &[IN_AUTOSCALE],
        _ => return slots,
    };
    let own = resource.get("properties");
    let items = own.members().flat_map(|(_, list)| list.items()).flat_map(Field::members);
    let parts = items.filter(|it| it.0.eq_ignore_ascii_case("properties")).map(|it| it.1);
    for start in parts.chain([own]) {
        tables.iter().copied().flatten().for_each(|row| gather(start, row.0, row, &mut slots));
    }
    slots
}

fn gather<'a>(field: Field<'a>, path: &'static str, row: &Row, slots: &mut Vec<Slot<'a>>) {
    if field.value().is_none() {
        return;
    }
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    match key {
        "" => slots.push(Slot { field, kind: row.1, noun: row.2 }),
        "*" => field.items().for_each(|item| gather(item, rest, row, slots)),
        _ if field
            .value()
            .is_some_and(|it| it.as_unknown().is_none() && it.get_ignoring_case(key).is_none()) => {
        }
        _ => gather(field.member(key), rest, row, slots),
    }
}

impl<'a> Slot<'a> {
    /// Points the field at the resources of the right kind in the input, if there are few.
    pub(super) fn fixes(self, user: Resource<'a>) -> Vec<Fix<'a>> {
        let using = |found: Resource<'a>| {
            Some(
                Fix::review(format!("Use {}", quoted(found.address)))
                    .set_here(self.field, found.id_for(user)?),
            )
        };
        let mut candidates: Vec<_> = user.stack.of_kind(self.kind).take(4).collect();
        candidates.sort_by_key(|found| !found.get("name").equals(self.field).holds());
        candidates.into_iter().filter_map(using).take(3).collect()
    }
}
