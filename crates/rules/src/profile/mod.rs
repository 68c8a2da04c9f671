//! What instances are given at first boot: custom data, credentials and names.

mod admin_username_literal;
mod boot_diagnostics_account_unsupported;
mod custom_data_not_base64;
mod custom_data_not_run_on_windows;
mod custom_data_too_long;
mod instances;
mod invalid_admin_username;
mod invalid_computer_name_prefix;
mod invalid_scale_set_name;
mod invalid_ssh_key;
mod keys;
mod linux_password_sign_in;
mod no_way_to_sign_in;
mod password_in_plain_text;
mod password_parameter_not_secure;
mod patching;
mod payload;
mod ssh_key_for_other_user;
mod tags;
mod two_os_configurations;
mod weak_admin_password;

use crate::rule::Family;
pub(super) use keys::adding_key;

pub(super) const FAMILY: Family = Family {
    name: "profile",
    groups: &[
        patching::RULES,
        &[
            custom_data_not_base64::RULE,
            custom_data_too_long::RULE,
            invalid_computer_name_prefix::RULE,
            invalid_scale_set_name::RULE,
            invalid_admin_username::RULE,
            weak_admin_password::RULE,
            no_way_to_sign_in::RULE,
            ssh_key_for_other_user::RULE,
            invalid_ssh_key::RULE,
            two_os_configurations::RULE,
            boot_diagnostics_account_unsupported::RULE,
            linux_password_sign_in::RULE,
            password_in_plain_text::RULE,
            password_parameter_not_secure::RULE,
            custom_data_not_run_on_windows::RULE,
            admin_username_literal::RULE,
        ],
        instances::RULES,
        tags::RULES,
    ],
};
