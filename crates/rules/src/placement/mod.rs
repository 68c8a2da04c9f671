//! Zones, fault domains and placement groups.

crate::rule::family! {
    "placement":
    capacity_over_limit,
    zone_balance_without_zones,
    zones_with_placement_policy,
    invalid_zone,
    fault_domain_count_invalid,
    proximity_group_across_zones,
    capacity_reservation_with_grouping,
}
