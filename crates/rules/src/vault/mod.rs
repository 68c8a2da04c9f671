//! Certificates that instances are given from a key vault.

mod samples;
mod vault_listed_twice;
mod vault_not_enabled_for_deployment;
mod vault_url_not_of_secret;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "vault",
    groups: &[&[
        vault_listed_twice::RULE,
        vault_url_not_of_secret::RULE,
        vault_not_enabled_for_deployment::RULE,
    ]],
};
