//! What only Uniform or only Flexible scale sets take.

crate::rule::family! {
    "orchestration":
    system_identity_in_flexible,
    identity_ids_mismatch,
    network_api_version_mismatch,
    flexible_without_fault_domain_count,
    setting_of_other_mode,
    single_placement_group_in_flexible,
    profile_without_size,
    size_mix_incomplete,
    request_incomplete,
}
