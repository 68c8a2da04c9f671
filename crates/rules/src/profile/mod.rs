//! What instances are given at first boot: custom data, credentials and names.

mod boot_diagnostics_account_unsupported;
mod custom_data;
mod instances;
mod invalid_ssh_key;
mod keys;
mod names;
mod password;
mod patching;
mod sign_in;
mod tags;
mod two_os_configurations;
mod user;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "profile",
    groups: &[
        patching::RULES,
        custom_data::RULES,
        names::RULES,
        user::RULES,
        password::RULES,
        sign_in::RULES,
        &[
            invalid_ssh_key::RULE,
            two_os_configurations::RULE,
            boot_diagnostics_account_unsupported::RULE,
        ],
        instances::RULES,
        tags::RULES,
    ],
};
