use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "too-many-network-interfaces",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The scale set has more network interfaces than its size can attach.",
    explanation: "Each size has a maximum number of network interfaces, as low as two for small \
        sizes. One interface can have several IP configurations.",
    errors: &["The number of network interfaces … exceeds the maximum allowed for the virtual \
               machine size"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/sizes/general-purpose/dsv3-series",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails_in_both(
            r#""vm.networkProfile.networkInterfaceConfigurations.1": {},
            "vm.networkProfile.networkInterfaceConfigurations.2": {}"#,
        ),
        Example::passes(
            Base::Arm,
            r#"
            "vm.networkProfile.networkInterfaceConfigurations.1": {
              "name": "nic1", "properties.primary": false,
              "properties.ipConfigurations.0":
                { "name": "ip", "properties.subnet.id": "[parameters('subnetId')]" }
            }"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let list = set.interface_list();
    super::limit::check(set, list, "network interfaces", |size| size.max_network_interfaces, out);
}
