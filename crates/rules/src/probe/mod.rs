//! The chain from a load balancer's probe through a rule to the scale set's backend pool.

mod balancer_rule_mismatch;
mod probe_rule_not_awaited;
mod probe_unused_by_rule;
mod probe_without_backend_pool;
pub(super) mod samples;
mod settings;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "probe",
    groups: &[
        &[
            probe_unused_by_rule::RULE,
            probe_without_backend_pool::RULE,
            probe_rule_not_awaited::RULE,
        ],
        settings::RULES,
        &[balancer_rule_mismatch::RULE],
    ],
};
