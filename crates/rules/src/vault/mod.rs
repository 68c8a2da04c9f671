//! Certificates that instances are given from a key vault.

mod samples;

crate::rule::family! {
    "vault":
    vault_listed_twice,
    vault_url_not_of_secret,
    vault_not_enabled_for_deployment,
}
