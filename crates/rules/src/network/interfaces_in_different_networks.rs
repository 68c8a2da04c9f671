use super::samples::in_ip;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "interfaces-in-different-networks",
    summary: "The subnets of a scale set are in different virtual networks.",
    explanation: "All network interfaces of a virtual machine must be in the same virtual network.",
    sources: &[LINUX_DOCS],
    examples: &[
        Example::fails(
            Base::Arm,
            concat!(
                in_ip!(
                    r#""subnet.id":
                      "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'hub', 'app')]""#
                ),
                r#", "vm.networkProfile.networkInterfaceConfigurations.1": { "name": "second",
              "properties.ipConfigurations.0": { "name": "ip",
                "properties.subnet.id":
                  "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'spoke', 'app')]" } }"#,
            ),
        ),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let subnets = set.ip_configurations().map(|ip| ip.get("properties.subnet.id"));
    let mut networks =
        subnets.filter_map(|subnet| Some((subnet, set.stack.id(subnet).value()?.parent()?)));
    let Some((first, network)) = networks.next() else { return };
    for (subnet, other) in networks {
        out.when(subnet.is_set() & other.differs_from(network), || {
            let message = format!(
                "{subnet} is in a different virtual network from the scale set's first subnet."
            );
            Finding::at(subnet, message)
                .related(first, "This is the first subnet.")
                .help("Use subnets of the same virtual network.")
        });
    }
}
