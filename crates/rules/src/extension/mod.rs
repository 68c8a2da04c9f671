//! Extensions: their handlers, their order and their settings.

mod handlers;
pub(super) mod samples;

crate::rule::family! {
    "extension":
    extension_for_other_os,
    unknown_extension_handler,
    invalid_handler_version,
    duplicate_extension_name,
    duplicate_extension_handler,
    provision_after_missing_extension,
    extension_order_cycle,
    ordered_extension_without_settings,
    extension_settings_not_json,
    two_protected_settings,
    invalid_script_settings,
    script_setting_malformed,
    invalid_health_settings,
    extensions_without_agent,
    inline_extensions_remove_others,
    separate_extension_on_legacy,
    vm_extension_on_scale_set,
}
