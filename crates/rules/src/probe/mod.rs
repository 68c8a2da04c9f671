//! The chain from a load balancer's probe through a rule to the scale set's backend pool.

pub(super) mod samples;

crate::rule::family! {
    "probe":
    probe_unused_by_rule,
    probe_without_backend_pool,
    probe_rule_not_awaited,
    probe_in_flexible,
    probe_path_mismatch,
    balancer_rule_mismatch,
}
