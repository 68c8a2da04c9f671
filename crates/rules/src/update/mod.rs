//! What a change does to a running scale set. The table in `update/effects.rs` decides which rule
//! a change belongs to.

mod change_deletes_instances;
mod change_destroys_scale_set;
mod change_fails_in_provider;
mod change_misses_running_instances;
mod change_not_applied;
mod change_reimages_instances;
mod change_replaces_instances;
mod change_replaces_scale_set;
mod change_restarts_instances;
mod disk_change_drops_image_reference;
mod image_kind_changed;
mod image_outgrows_os_disk;
mod immutable_setting_changed;
mod probe_rule_removed;
mod replacement_cannot_be_created;
mod replacement_name_taken;
mod replacement_prevented;
mod single_placement_group_restored;
mod wording;
mod zone_removed;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "update",
    groups: &[&[
        zone_removed::RULE,
        image_kind_changed::RULE,
        single_placement_group_restored::RULE,
        immutable_setting_changed::RULE,
        image_outgrows_os_disk::RULE,
        disk_change_drops_image_reference::RULE,
        probe_rule_removed::RULE,
        change_fails_in_provider::RULE,
        replacement_prevented::RULE,
        replacement_name_taken::RULE,
        replacement_cannot_be_created::RULE,
        change_destroys_scale_set::RULE,
        change_replaces_scale_set::RULE,
        change_deletes_instances::RULE,
        change_replaces_instances::RULE,
        change_reimages_instances::RULE,
        change_restarts_instances::RULE,
        change_not_applied::RULE,
        change_misses_running_instances::RULE,
    ]],
};
