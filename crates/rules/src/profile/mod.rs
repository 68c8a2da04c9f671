//! What instances are given at first boot: custom data, credentials and names.

mod keys;
mod payload;

pub(super) use keys::adding_key;

crate::rule::family! {
    "profile":
    custom_data_not_base64,
    custom_data_too_long,
    invalid_computer_name_prefix,
    invalid_scale_set_name,
    invalid_admin_username,
    weak_admin_password,
    no_way_to_sign_in,
    ssh_key_for_other_user,
    invalid_ssh_key,
    two_os_configurations,
    patch_mode_unmet,
    boot_diagnostics_account_unsupported,
}
