//! The routes of a route table.

use crate::rule::row::prelude::*;

const ROUTE: ResourceType = ResourceType {
    kind: "microsoft.network/routetables/routes",
    arm: r#"{ "type": "Microsoft.Network/routeTables", "apiVersion": "2024-05-01",
        "name": "example", "location": "westeurope", "properties": { "routes": [{ "name": "out",
        "properties": { "addressPrefix": "0.0.0.0/0", "nextHopType": "Internet" } }] } }"#,
    terraform: r#"resource "azurerm_route" "this" {
  name                = "out"
  resource_group_name = "example"
  route_table_name    = "example"
  address_prefix      = "0.0.0.0/0"
  next_hop_type       = "Internet"
}"#,
};

const KIND: &str = ".properties.nextHopType";
const ADDRESS: &str = ".properties.nextHopIpAddress";

pub(super) const RULES: &[Rule] = &[Rule {
    name: "route-invalid",
    summary: "A route's next hop address does not match its type.",
    explanation: "A route to a virtual appliance needs its address. No other route may have one.",
    sources: &[azurerm!("blob/v4.74.0/website/docs/r/route.html.markdown")],
    ..Rule::of(&[
        resources(&ROUTE).when(&[is(KIND, "VirtualAppliance")]).requires(supplied(ADDRESS)),
        resources(&ROUTE)
            .when(&[is(KIND, "Internet|None|VnetLocal|VirtualNetworkGateway")])
            .forbids(has(ADDRESS))
            .sample(r#"".properties.nextHopIpAddress": "10.0.0.4""#),
    ])
}];
