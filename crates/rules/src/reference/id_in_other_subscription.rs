use super::expected::{Slot, slots};
use crate::network::samples::in_ip;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "id-in-other-subscription",
    summary: "A key vault, gateway or disk encryption set is in a different subscription from the \
        subnet.",
    explanation: "A scale set is in the same subscription as its subnet. Azure has been reported \
        to refuse certificates and gateway pools from another subscription.",
    errors: &["of the request must match the SubscriptionId … contained in the Key Vault Id"],
    sources: &[
        learn!("virtual-machines/disk-encryption"),
        "https://github.com/MicrosoftDocs/azure-docs/issues/19943",
        "https://github.com/MicrosoftDocs/azure-docs/issues/73436",
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            in_ip!(
                r#""subnet.id": "/subscriptions/5a1c9d0e-0000-4000-8000-00000000000a/resourceGroups/example/providers/Microsoft.Network/virtualNetworks/spoke/subnets/app",
                "applicationGatewayBackendAddressPools.0.id": "/subscriptions/5a1c9d0e-0000-4000-8000-00000000000b/resourceGroups/example/providers/Microsoft.Network/applicationGateways/hub/backendAddressPools/app""#
            ),
        ),
        Example::fails_in_both(
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.subnet.id":
            "/subscriptions/1/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/net/subnets/app",
            "vm.storageProfile.osDisk.managedDisk.diskEncryptionSet.id":
            "/subscriptions/2/resourceGroups/a/providers/Microsoft.Compute/diskEncryptionSets/keys""#,
        ),
        Example::fails(
            Base::ArmWindows,
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.subnet.id":
            "/subscriptions/1/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/net/subnets/app",
            "vm.extensionProfile.extensions.0": { "name": "encryption", "properties": {
              "publisher": "Microsoft.Azure.Security", "type": "AzureDiskEncryption", "typeHandlerVersion": "2.2",
              "settings": { "KeyVaultResourceId": "/subscriptions/2/resourceGroups/a/providers/Microsoft.KeyVault/vaults/keys" }
            } }"#,
        ),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let slots = slots(set.resource);
    let Some(subnet) = slots.iter().find(|slot| slot.kind.ends_with("/subnets")) else { return };
    let Some(home) = subscription(subnet.field) else { return };
    let is_bound = |slot: &&Slot<'a>| {
        slot.kind.contains("/applicationgateways/")
            || slot.kind.ends_with("/diskencryptionsets")
            || slot.field.keys().contains(&"secrets")
    };
    let encrypting = set.extensions().filter(|it| it.is_disk_encryption().holds());
    let vaults = encrypting.map(|it| it.get("settings.KeyVaultResourceId"));
    for field in slots.iter().filter(is_bound).map(|slot| slot.field).chain(vaults) {
        let is_foreign = subscription(field).is_some_and(|own| !own.eq_ignore_ascii_case(home));
        out.when(field.is_set() & is_foreign, || {
            Finding::at(field, format!("{field} is in a different subscription from the subnet."))
                .related(subnet.field, "The scale set is in this subscription.")
                .help("Use a resource in the scale set's subscription.")
        });
    }
}

fn subscription(id: Field<'_>) -> Option<&str> {
    id.text().value()?.strip_prefix("/subscriptions/")?.split('/').next()
}
