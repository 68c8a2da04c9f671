use super::declared;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "public-ip-prefix-mismatch",
    summary: "A public IP prefix cannot give each instance an address.",
    explanation: "The prefix needs an address for each instance, of the same IP version. A /28 has \
        16. Its addresses have the Standard SKU.",
    sources: &[learn!("virtual-network/ip-services/public-ip-address-prefix")],
    examples: &[
        Example::fails(Base::Arm, from_prefix!(5)).beside(PREFIX),
        Example::passes(Base::Arm, from_prefix!(4)).beside(PREFIX),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

const PREFIX: &str = r#"
    {
      "type": "Microsoft.Network/publicIPPrefixes",
      "apiVersion": "2024-05-01",
      "name": "addresses",
      "location": "westeurope",
      "sku": { "name": "Standard" },
      "properties": { "prefixLength": 30 }
    }"#;

macro_rules! from_prefix {
    ($count:literal) => {
        concat!(
            r#""dependsOn": ["addresses"], "sku.capacity": "#, $count, r#",
            "vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.publicIPAddressConfiguration": {
              "name": "public",
              "properties": { "publicIPPrefix": { "id": "[resourceId('Microsoft.Network/publicIPPrefixes', 'addresses')]" } } }"#
        )
    };
}

use from_prefix;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for address in
        set.ip_configurations().map(|ip| ip.get("properties.publicIPAddressConfiguration"))
    {
        let (id, sku) = (address.get("properties.publicIPPrefix.id"), address.get("sku.name"));
        out.when(id.is_set() & sku.is("Basic"), || {
            Finding::at(sku, "Addresses from a prefix have the Standard SKU.")
                .help("Use the Standard SKU.")
        });
        let Some(prefix) = declared(set.resource, id, "microsoft.network/publicipprefixes") else {
            continue;
        };
        let [theirs, own] =
            [prefix.model, address].map(|it| it.get("properties.publicIPAddressVersion"));
        let differs = (theirs.is("IPv6") & !own.is("IPv6")) | (own.is("IPv6") & !theirs.is("IPv6"));
        out.when(differs, || {
            Finding::at(id, "The prefix and the instances' addresses have different IP versions.")
                .related(theirs, "This is the prefix's version.")
                .help("Use one version for both.")
        });

        let (length, capacity) = (prefix.get("properties.prefixLength"), set.get("sku.capacity"));
        let room = length
            .number()
            .map(|bits| (if bits > 32.0 { 128.0 - bits } else { 32.0 - bits }).exp2());
        out.when_known(
            room.zip(capacity.number()),
            |(room, count)| count > room,
            |(room, _)| {
                Finding::stating(capacity, format!("but the public IP prefix has {room} addresses"))
                    .related(length, "This is the prefix's length.")
                    .help("Use a shorter prefix, or fewer instances.")
            },
        );
    }
}
