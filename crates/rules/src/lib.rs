//! Every rule, in families by subject. `docs/writing-rules.md` says how to add one.
//!
//! This crate is internal to vmsslint and knows no format. Its API may change in any release.

mod advice;
mod autoscale;
mod disk;
mod extension;
mod image;
mod input;
mod legacy;
mod network;
mod orchestration;
mod placement;
mod practice;
mod probe;
mod profile;
mod reference;
mod release;
mod remedies;
mod retirement;
pub mod rule;
mod schema;
mod size;
mod specialized;
mod spot;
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
    upgrade::FAMILY,
    probe::FAMILY,
    extension::FAMILY,
    reference::FAMILY,
    network::FAMILY,
    autoscale::FAMILY,
    placement::FAMILY,
    spot::FAMILY,
    orchestration::FAMILY,
    disk::FAMILY,
    profile::FAMILY,
    vault::FAMILY,
    update::FAMILY,
    release::FAMILY,
    retirement::FAMILY,
    advice::FAMILY,
    practice::FAMILY,
];

/// The rule reference.
pub fn rules() -> Vec<RuleInfo> {
    FAMILIES.iter().flat_map(|family| family.rules().map(|rule| rule.info(family))).collect()
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    with_defaults().map(|(rule, _)| rule)
}

/// Each rule, and whether it is on by default.
pub fn with_defaults() -> impl Iterator<Item = (&'static Rule, bool)> {
    FAMILIES
        .iter()
        .flat_map(|family| family.rules().map(|rule| (rule, family.is_on_by_default())))
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}

#[test]
fn no_two_rules_share_a_name() {
    let names: std::collections::BTreeSet<_> = all().map(|rule| rule.name).collect();
    assert_eq!(names.len(), all().count());
}
