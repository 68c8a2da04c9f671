//! The settings of the common extension handlers.

use std::sync::LazyLock;

use super::arm_schema::{Member, read_table};

static HANDLERS: LazyLock<Vec<Member>> =
    LazyLock::new(|| read_table(include_str!("../../data/extensions.txt")));

/// The handler of a type, whose members are `settings` and `protectedSettings`.
pub fn handler(kind: &str) -> Option<&'static Member> {
    HANDLERS.iter().find(|it| it.name.split('|').any(|name| name.eq_ignore_ascii_case(kind)))
}

#[test]
fn what_a_setting_needs_is_a_setting_of_its_handler() {
    for handler in HANDLERS.iter() {
        for path in handler.paths() {
            let needs = path[path.len() - 1].facts_named("needs").flat_map(|it| it.split('|'));
            needs.for_each(|needed| assert!(handler.at(needed).is_some(), "{needed}"));
        }
    }
    assert!(handler("keyvaultforlinux").is_some_and(|it| it.is("internet")));
}
