//! Network interfaces, load balancers and subnets.

mod balancer_parts;
mod balancer_rules_collide;
mod balancer_setting_invalid;
mod basic_balancer_shared;
mod basic_balancer_too_small;
mod extra_public_ip_ignored;
mod interfaces;
mod interfaces_in_different_networks;
mod nat_pool_too_small;
mod no_single_primary;
mod public_ip_sku_differs_from_balancer;
pub(super) mod samples;
mod settings;
mod subnet_missing;
mod subnet_too_small;
mod two_balancers_of_one_kind;

use crate::field::Field;
use crate::logic::Truth;
use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "network",
    groups: &[
        interfaces::RULES,
        &[
            no_single_primary::RULE,
            subnet_missing::RULE,
            basic_balancer_too_small::RULE,
            basic_balancer_shared::RULE,
            two_balancers_of_one_kind::RULE,
            balancer_rules_collide::RULE,
            balancer_setting_invalid::RULE,
            public_ip_sku_differs_from_balancer::RULE,
            extra_public_ip_ignored::RULE,
            interfaces_in_different_networks::RULE,
            subnet_too_small::RULE,
            nat_pool_too_small::RULE,
        ],
        settings::RULES,
    ],
};

pub(crate) fn is_public_frontend(frontend: Field<'_>) -> Truth<'_> {
    frontend.get("properties.publicIPAddress.id").is_set()
        | frontend.get("properties.publicIPPrefix.id").is_set()
}
