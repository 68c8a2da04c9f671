use super::{declared, zones_within};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "placement-group-mismatch",
    summary: "The scale set does not match its host, capacity reservation or proximity group.",
    explanation: "The scale set and the group need the same zones. A dedicated host group also \
        needs automatic placement, and the scale set's number of fault domains. A capacity \
        reservation group needs a reservation for the scale set's size.",
    sources: &[
        learn!("virtual-machines/dedicated-hosts"),
        learn!("virtual-machines/capacity-reservation-overview"),
    ],
    examples: &[
        Example::fails(Base::Linux, ON_HOSTS).beside(hosts!("")),
        Example::fails(Base::Linux, ON_HOSTS).beside(hosts!(
            "automatic_placement_enabled = true\n  zone                        = \"1\""
        )),
        Example::fails(
            Base::Orchestrated,
            "capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id",
        )
        .beside(RESERVATION),
        Example::passes(Base::Linux, ON_HOSTS).beside(hosts!("automatic_placement_enabled = true")),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

const ON_HOSTS: &str =
    "host_group_id = azurerm_dedicated_host_group.this.id\nplatform_fault_domain_count = 2";

const RESERVATION: &str = r#"
    resource "azurerm_capacity_reservation_group" "this" {
      name                = "example"
      resource_group_name = "example"
      location            = "westeurope"
    }

    resource "azurerm_capacity_reservation" "this" {
      name                          = "example"
      capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id

      sku {
        name     = "Standard_D4s_v5"
        capacity = 2
      }
    }"#;

macro_rules! hosts {
    ($more:literal) => {
        concat!(
            r#"
resource "azurerm_dedicated_host_group" "this" {
  name                        = "example"
  resource_group_name         = "example"
  location                    = "westeurope"
  platform_fault_domain_count = 2
  "#,
            $more,
            "\n}"
        )
    };
}

use hosts;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let zones = set.get("zones");
    let mut refuse =
        |id: Field<'a>, cause: Field<'a>, is_met: Truth<'a>, what: &str, fix: Option<Fix<'a>>| {
            out.when(id.is_set() & is_met, || {
                Finding::at(id, format!("The group in {id} {what}."))
                    .related(cause, "This is the group's setting.")
                    .help("Make the group and the scale set agree.")
                    .fix(fix)
            });
        };
    let other_zones = |group: Resource<'a>| {
        let theirs = group.get("zones");
        !zones_within(zones, theirs) | (theirs.is_set() & !zones.is_set())
    };

    let id = set.get("properties.hostGroup.id");
    if let Some(hosts) = declared(set.resource, id, "microsoft.compute/hostgroups") {
        let automatic = hosts.get("properties.supportAutomaticPlacement");
        let enabling = Fix::review("Turn automatic placement on")
            .note("This replaces a host group that exists.")
            .set(automatic, true);
        refuse(id, automatic, !automatic.is_true(), "needs automatic placement", Some(enabling));
        refuse(id, hosts.get("zones"), other_zones(hosts), "is not in the scale set's zones", None);
        let [theirs, own] =
            [hosts, set.resource].map(|it| it.get("properties.platformFaultDomainCount"));
        let has_fewer = theirs.number().zip(own.number()).is(|(a, b)| a < b);
        refuse(id, theirs, has_fewer, "has fewer fault domains than the scale set", None);
    }

    let id = set.vm.get("capacityReservation.capacityReservationGroup.id");
    if let Some(group) = declared(set.resource, id, "microsoft.compute/capacityreservationgroups") {
        refuse(id, group.get("zones"), other_zones(group), "is not in the scale set's zones", None);
        let reservations =
            group.children("microsoft.compute/capacityreservationgroups/capacityreservations");
        let sizes: Vec<_> = reservations.map(|it| it.get("sku.name")).collect();
        if let Some(&first) = sizes.first() {
            let has = |own| Truth::any(sizes.iter().map(|size| size.equals(own)));
            let is_reserved = Truth::any(set.size_fields().into_iter().map(has));
            refuse(
                id,
                first,
                !is_reserved & set.stack.is_whole(),
                "reserves other sizes than the scale set's",
                None,
            );
        }
    }

    let id = set.get("properties.proximityPlacementGroup.id");
    if let Some(group) = declared(set.resource, id, "microsoft.compute/proximityplacementgroups") {
        let theirs = group.get("zones");
        let is_elsewhere = theirs.is_set() & zones.is_set() & !zones_within(theirs, zones);
        refuse(id, theirs, is_elsewhere, "is not in the scale set's zone", None);
    }
}
