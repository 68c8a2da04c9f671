//! Upgrade policies, repairs, and the health signal that they need.

mod automatic_mode_on_old_provider;
mod health_signal;
mod invalid_duration;
mod os;
mod os_upgrade_with_pinned_image;
mod os_upgrade_without_health_signal;
mod patching;
mod policy;
mod repairs;
mod repairs_without_health_signal;
mod rolling_without_health_signal;
pub(super) mod samples;
mod two_health_signals;
mod unfit_for_agent_pool;
mod unfit_for_service_fabric;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "upgrade",
    groups: &[
        repairs::RULES,
        os::RULES,
        policy::RULES,
        &[
            rolling_without_health_signal::RULE,
            invalid_duration::RULE,
            automatic_mode_on_old_provider::RULE,
            os_upgrade_without_health_signal::RULE,
            repairs_without_health_signal::RULE,
            os_upgrade_with_pinned_image::RULE,
            two_health_signals::RULE,
            unfit_for_service_fabric::RULE,
            unfit_for_agent_pool::RULE,
        ],
        patching::RULES,
    ],
};
