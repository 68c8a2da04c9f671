use super::other_size;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "size-without-accelerated-networking",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Accelerated networking is turned on for a size that does not support it.",
    explanation: "Most current sizes support accelerated networking. The Av2 series, the smaller \
        sizes of the first B series and the confidential sizes do not.",
    errors: &["VMSizeIsNotPermittedToEnableAcceleratedNetworking"],
    sources: &["https://github.com/hashicorp/terraform-provider-azurerm/issues/1383"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            sku = "Standard_B2s"
            network_interface {
              name                          = "nic"
              primary                       = true
              enable_accelerated_networking = true

              ip_configuration {
                name      = "ip"
                primary   = true
                subnet_id = data.azurerm_subnet.this.id
              }
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#"
            "sku.name": "Standard_B2ms",
            "vm.networkProfile.networkInterfaceConfigurations.0":
              { "properties.enableAcceleratedNetworking": true }"#,
        ),
        Example::passes(
            Base::Arm,
            r#"
            "sku.name": "Standard_B12ms",
            "vm.networkProfile.networkInterfaceConfigurations.0":
              { "properties.enableAcceleratedNetworking": true }"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (field, size) in set.sizes() {
        let lacks_it = size.is(|size| !size.takes_accelerated_networking());
        for interface in set.interface_list().items() {
            let flag = interface.get("properties.enableAcceleratedNetworking");
            out.when(flag.is_true() & lacks_it, || {
                let off = Fix::review("Turn accelerated networking off")
                    .note("Latency is higher without it.");
                let message = format!(
                    "{flag} is on, and the size {} does not support accelerated networking.",
                    field.shown()
                );
                Finding::at(flag, message)
                    .help("Turn it off, or use a size that supports it.")
                    .related(field, "This size does not support accelerated networking.")
                    .fix(off.set(flag, false))
                    .fix(other_size(set, field))
            });
        }
    }
}
