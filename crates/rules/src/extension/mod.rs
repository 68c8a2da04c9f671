//! Extensions: their handlers, their order and their settings.

mod commands;
mod conflicts;
mod duplicate_extension_handler;
mod duplicate_extension_name;
mod extension_for_other_os;
mod extension_not_on_instances;
mod extension_order_cycle;
mod extension_settings_not_json;
mod extensions_without_agent;
mod handlers;
mod health_type_letter_case;
mod inline_extensions_remove_others;
mod invalid_extension_settings;
mod invalid_handler_version;
mod invalid_health_settings;
mod invalid_script_settings;
mod no_monitor_agent;
mod ordered_extension_without_settings;
mod provision_after_missing_extension;
mod requirements;
pub(super) mod samples;
mod script_download_refused;
mod script_not_downloaded;
mod script_setting_malformed;
mod secret_in_public_command;
mod separate_extension_on_legacy;
mod setting_forms;
mod unknown_extension_handler;
mod vm_extension_on_scale_set;

use crate::rule::Family;
use crate::rule::row::prelude::*;

/// The extension is a resource of its own.
pub(crate) const SEPARATE: Condition =
    fact("", &Fact::of(|it| (it.resource.kind == Extension::KIND).into()));

pub(super) const FAMILY: Family = Family {
    name: "extension",
    groups: &[
        conflicts::RULES,
        requirements::RULES,
        commands::RULES,
        &[
            extension_for_other_os::RULE,
            unknown_extension_handler::RULE,
            invalid_handler_version::RULE,
            duplicate_extension_name::RULE,
            duplicate_extension_handler::RULE,
            provision_after_missing_extension::RULE,
            extension_order_cycle::RULE,
            ordered_extension_without_settings::RULE,
            extension_settings_not_json::RULE,
            invalid_script_settings::RULE,
            script_setting_malformed::RULE,
            invalid_health_settings::RULE,
            script_not_downloaded::RULE,
            script_download_refused::RULE,
            health_type_letter_case::RULE,
            invalid_extension_settings::RULE,
            extension_not_on_instances::RULE,
            extensions_without_agent::RULE,
            inline_extensions_remove_others::RULE,
            separate_extension_on_legacy::RULE,
            vm_extension_on_scale_set::RULE,
            secret_in_public_command::RULE,
            no_monitor_agent::RULE,
        ],
    ],
};
