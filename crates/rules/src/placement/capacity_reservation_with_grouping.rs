use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "capacity-reservation-with-grouping",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A capacity reservation cannot be combined with a single placement group or a \
        proximity placement group.",
    explanation: "The Linux and Windows resources use a single placement group by default, so you \
        must turn it off explicitly.",
    errors: &[
        "`single_placement_group` must be set to `false` when `capacity_reservation_group_id` is \
         specified",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            "capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id",
        ),
        Example::passes(
            Base::Orchestrated,
            "capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id",
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let reservation = set.vm.get("capacityReservation.capacityReservationGroup.id");
    let (single, proximity) =
        (set.get("properties.singlePlacementGroup"), set.get("properties.proximityPlacementGroup"));
    out.when(reservation.is_set() & single.is_true() & set.provider_is_witness(), || {
        Finding::at(
            reservation,
            format!("{reservation} needs several placement groups, but {}.", single.stated()),
        )
        .related(single, "This keeps the instances in one group.")
        .help(format!("Set {single} to `false`."))
        .fix(Fix::several_placement_groups(set))
    });
    // The provider's schema keeps these two apart itself.
    out.when(
        reservation.is_set()
            & proximity.get("id").is_set()
            & set.azurerm.is_none()
            & Truth::PROBABLY,
        || {
            Finding::at(reservation, format!("{reservation} cannot be combined with {proximity}."))
                .related(proximity, "The proximity placement group is set here.")
                .help("Keep one of the two.")
                .fix(Fix::review("Remove the proximity placement group").remove(proximity))
        },
    );
}
