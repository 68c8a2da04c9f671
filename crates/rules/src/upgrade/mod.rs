//! Upgrade policies, repairs, and the health signal that they need.

mod health_signal;
pub(super) mod samples;

pub(super) use health_signal::adding_health_extension;

crate::rule::family! {
    "upgrade":
    rolling_without_health_signal,
    surge_with_overprovisioning,
    rolling_policy_missing,
    rolling_policy_unused,
    rolling_percentage_out_of_range,
    invalid_duration,
    cross_zone_upgrade_without_zones,
    os_upgrade_policy_in_wrong_mode,
    automatic_mode_on_old_provider,
    os_upgrade_without_health_signal,
    repairs_without_health_signal,
    os_upgrade_with_pinned_image,
    os_upgrade_image_not_enrolled,
    os_upgrade_with_guest_patching,
    os_upgrade_in_flexible,
    two_health_signals,
    upgrade_mode_missing,
    upgrade_mode_without_profile,
    unfit_for_service_fabric,
    unfit_for_agent_pool,
}
