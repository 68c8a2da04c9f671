//! What a change does to a running scale set. The table in `update/effects.rs` decides which rule
//! a change belongs to.

mod wording;

crate::rule::family! {
    "update":
    zone_removed,
    image_kind_changed,
    single_placement_group_restored,
    immutable_setting_changed,
    image_outgrows_os_disk,
    disk_change_drops_image_reference,
    probe_rule_removed,
    change_fails_in_provider,
    replacement_prevented,
    replacement_name_taken,
    replacement_cannot_be_created,
    change_destroys_scale_set,
    change_replaces_scale_set,
    change_deletes_instances,
    change_replaces_instances,
    change_reimages_instances,
    change_restarts_instances,
    change_not_applied,
    change_misses_running_instances,
}
