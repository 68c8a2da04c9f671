//! The paths that traffic takes to and from the instances.

mod downloads;
mod filter;
mod flexible_without_outbound_path;
mod frontend_sku_mismatch;
mod inline_parts_remove_others;
mod nat_gateway_unusable;
mod no_outbound_path;
mod outbound_rule_invalid;
mod routes;
pub(super) mod samples;
mod security_rule_invalid;
mod subnet_not_usable;
mod traffic_blocked;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "path",
    groups: &[
        &[
            subnet_not_usable::RULE,
            traffic_blocked::RULE,
            no_outbound_path::RULE,
            flexible_without_outbound_path::RULE,
            nat_gateway_unusable::RULE,
            outbound_rule_invalid::RULE,
            frontend_sku_mismatch::RULE,
            security_rule_invalid::RULE,
            inline_parts_remove_others::RULE,
        ],
        routes::RULES,
    ],
};

pub(crate) use downloads::downloader;

use crate::model::{Balancer, Part};
use crate::network::is_public_frontend;
use crate::rule::prelude::*;

/// The rules in one list of a load balancer that apply to a backend pool of an IP configuration.
fn rules_for<'a>(
    set: &ScaleSet<'a>,
    ip: Field<'a>,
    list: &'static str,
) -> Vec<(Balancer<'a>, Part<'a>)> {
    let mut found = Vec::new();
    for pool in ip.get("properties.loadBalancerBackendAddressPools").items() {
        let Some(id) = set.stack.id(pool.get("id")).value() else { continue };
        let Some(balancer) = Balancer::of(set.stack, id) else { continue };
        for rule in balancer.parts(list).into_iter().filter(|it| it.owner.exists().holds()) {
            let is_for_it = |pool: Field<'a>| set.stack.holds_id(pool, id).holds();
            if is_for_it(rule.get("backendAddressPool.id"))
                || (list == "loadBalancingRules" && rule.pools().any(is_for_it))
            {
                found.push((balancer, rule));
            }
        }
    }
    found
}

/// Whether a load balancer has a public frontend.
fn is_public(balancer: Balancer<'_>) -> Truth<'_> {
    let Some(resource) = balancer.resource else { return Truth::UNDECIDED };
    resource.get("properties.frontendIPConfigurations").any(is_public_frontend)
}

/// Whether the SKU of a load balancer or a public address is Basic, as it is by default.
fn is_basic(sku: Field<'_>) -> Truth<'_> {
    sku.text().or("Basic").is(|it| it.eq_ignore_ascii_case("Basic"))
}

fn making_standard(address: Resource<'_>) -> Fix<'_> {
    Fix::review("Make the address Standard")
        .note("A deployed address is replaced.")
        .set(address.get("sku.name"), "Standard")
        .set(address.get("properties.publicIPAllocationMethod"), "Static")
}

/// Whether the name of a type or a setting has one of some parts, in either format's spelling.
fn has_part(name: &str, parts: &[&str]) -> bool {
    let name = name.replace('_', "").to_ascii_lowercase();
    parts.iter().any(|part| name.contains(part))
}
