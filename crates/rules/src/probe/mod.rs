//! The chain from a load balancer's probe through a rule to the scale set's backend pool.

mod balancer_rule_mismatch;
mod probe_in_flexible;
mod probe_path_mismatch;
mod probe_rule_not_awaited;
mod probe_unused_by_rule;
mod probe_without_backend_pool;
pub(super) mod samples;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "probe",
    groups: &[&[
        probe_unused_by_rule::RULE,
        probe_without_backend_pool::RULE,
        probe_rule_not_awaited::RULE,
        probe_in_flexible::RULE,
        probe_path_mismatch::RULE,
        balancer_rule_mismatch::RULE,
    ]],
};
