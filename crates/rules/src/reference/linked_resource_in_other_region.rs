use super::expected::slots;
use crate::image::other_region;
use crate::network::samples::{balancer, in_pool};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "linked-resource-in-other-region",
    summary: "A resource that the scale set uses is in another region.",
    explanation: "Its network resources, key vaults, disk encryption sets and proximity placement \
        group must be in its own region. For a network resource in another region, Azure reports \
        that it was not found.",
    errors: &[
        "Please make sure that the referenced resource exists, and that both resources are in \
         the same region",
        "KeyVaultAndVMInDifferentRegions",
    ],
    sources: &[
        "https://github.com/microsoft/CromwellOnAzure/issues/231",
        "https://github.com/microsoft/service-fabric-issues/issues/1166",
    ],
    examples: &[
        Example::fails(Base::Linux, r#"location = "northeurope""#).beside(NETWORK),
        Example::fails(Base::Arm, in_pool!(r#""location": "northeurope","#))
            .beside(balancer!("front", "Standard")),
        Example::passes(Base::Linux, r#"location = "West Europe""#).beside(NETWORK),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const NETWORK: &str = r#"
    data "azurerm_subnet" "this" {
      name                 = "instances"
      virtual_network_name = azurerm_virtual_network.this.name
      resource_group_name  = "example"
    }

    resource "azurerm_virtual_network" "this" {
      name                = "example"
      resource_group_name = "example"
      location            = "westeurope"
      address_space       = ["10.0.0.0/16"]
    }"#;

/// Azure is on record as refusing network resources and vaults.
const REGIONAL: [&str; 9] = [
    "microsoft.compute/diskencryptionsets",
    "microsoft.compute/proximityplacementgroups",
    "microsoft.network/applicationgateways",
    "microsoft.network/applicationsecuritygroups",
    "microsoft.network/networksecuritygroups",
    "microsoft.network/publicipprefixes",
    "microsoft.network/virtualnetworks",
    "microsoft.network/loadbalancers",
    "microsoft.keyvault/vaults",
];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let location = set.get("location");
    // One finding is enough, as the scale set's own region is the likely typo.
    let elsewhere = slots(set.resource).into_iter().find_map(|slot| {
        let id = set.stack.id(slot.field).value().filter(|id| id.kind() == slot.kind)?;
        let linked = set.stack.find(id.parent().unwrap_or(id))?;
        let differs = other_region(location, linked.get("location")) & linked.exists();
        let is_for_extension = slot.field.keys().contains(&"extensionProfile");
        (REGIONAL.contains(&linked.kind) && !is_for_extension && differs.holds())
            .then_some((slot.field, linked, differs))
    });
    let Some((id, linked, differs)) = elsewhere else { return };
    let fails =
        differs & id.is_set() & (Truth::PROBABLY | !linked.kind.starts_with("microsoft.compute"));
    out.when(fails, || {
        let (there, name) = (linked.get("location"), quoted(linked.address));
        let moving = |region| {
            Fix::review(format!("Put the scale set in {}", quoted(region)))
                .set_here(location, region)
        };
        Finding::at(id, format!("{}, but {name} is in {}.", location.stated(), there.shown()))
            .related(there, "The other region is set here.")
            .help("Put both in the same region.")
            .yields_to("placement-group-mismatch")
            .yields_to("public-ip-prefix-mismatch")
            .fix(there.text().value().filter(|_| !there.is_sensitive()).map(moving))
    });
}
