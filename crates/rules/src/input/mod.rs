//! Faults of the text itself.

mod evaluation_limit_reached;
mod expression_fails;
mod old_terraform_syntax;
mod part_not_checked;
mod syntax_error;
mod typographic_characters;
mod unknown_rule_name;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "input",
    groups: &[&[
        syntax_error::RULE,
        typographic_characters::RULE,
        old_terraform_syntax::RULE,
        expression_fails::RULE,
        part_not_checked::RULE,
        evaluation_limit_reached::RULE,
        unknown_rule_name::RULE,
    ]],
};
