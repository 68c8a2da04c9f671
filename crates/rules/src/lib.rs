//! Every rule, in families by subject. `docs/writing-rules.md` says how to add one.
//!
//! This crate is internal to vmsslint and knows no format. Its API may change in any release.

mod access;
mod autoscale;
mod cloud_init;
mod companion;
mod disk;
mod extension;
mod image;
mod input;
mod legacy;
mod network;
mod orchestration;
mod path;
mod placement;
mod probe;
mod profile;
mod reference;
mod region;
mod release;
mod remedies;
mod retirement;
pub mod rule;
mod schema;
mod size;
mod specialized;
mod spot;
mod substitute;
mod template;
mod unmanaged;
mod update;
mod upgrade;
mod vault;

use vmsslint_api::RuleInfo;
use vmsslint_azurerm::{lower, provider};
use vmsslint_model::{self as model, data, duration, field, fix, logic, suggest, words};

pub use self::schema::unmet;
use crate::rule::{Family, Rule};

pub const FAMILIES: &[Family] = &[
    // One family a line, in the order of the rule reference.
    input::FAMILY,
    template::FAMILY,
    specialized::FAMILY,
    unmanaged::FAMILY,
    legacy::FAMILY,
    schema::FAMILY,
    image::FAMILY,
    size::FAMILY,
    region::FAMILY,
    upgrade::FAMILY,
    probe::FAMILY,
    extension::FAMILY,
    reference::FAMILY,
    network::FAMILY,
    path::FAMILY,
    autoscale::FAMILY,
    placement::FAMILY,
    spot::FAMILY,
    orchestration::FAMILY,
    disk::FAMILY,
    profile::FAMILY,
    cloud_init::FAMILY,
    vault::FAMILY,
    companion::FAMILY,
    access::FAMILY,
    update::FAMILY,
    release::FAMILY,
    retirement::FAMILY,
];

/// The name that turns `PRACTICE_RULES` on in the settings.
pub const PRACTICE: &str = "practice";

/// Advice that has a cost, and so is off until the user opts in.
const PRACTICE_RULES: &[&str] = &[
    "admin-username-literal",
    "encryption-at-host-off",
    "no-health-signal",
    "no-monitor-agent",
    "old-api-version",
    "os-upgrades-off",
    "public-ip-on-instances",
    "secure-boot-off",
    "single-zone",
    "strict-zone-balance",
    "vm-agent-off",
    "windows-update-off",
];

/// The rule reference.
pub fn rules() -> Vec<RuleInfo> {
    FAMILIES.iter().flat_map(|family| family.rules().map(|rule| rule.info(family))).collect()
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(Family::rules)
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}

#[test]
fn no_two_rules_share_a_name() {
    let names: std::collections::BTreeSet<_> = all().map(|rule| rule.name).collect();
    assert_eq!(names.len(), all().count());
}

#[test]
fn each_name_of_practice_is_a_rule_that_is_off() {
    assert_eq!(all().filter(|rule| !rule.is_on_by_default()).count(), PRACTICE_RULES.len());
}
