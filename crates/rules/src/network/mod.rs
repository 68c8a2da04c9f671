//! Network interfaces, load balancers and subnets.

pub(super) mod samples;

crate::rule::family! {
    "network":
    no_single_primary,
    ipv6_primary,
    subnet_missing,
    auxiliary_settings_incomplete,
    basic_balancer_too_small,
    basic_balancer_shared,
    two_balancers_of_one_kind,
    balancer_rules_collide,
    public_ip_sku_differs_from_balancer,
    extra_public_ip_ignored,
    interfaces_in_different_networks,
    subnet_too_small,
    nat_pool_too_small,
}
