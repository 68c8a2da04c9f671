//! Faults of the text itself.

crate::rule::family! {
    "input":
    syntax_error,
    typographic_characters,
    old_terraform_syntax,
    expression_fails,
    part_not_checked,
    evaluation_limit_reached,
    unknown_rule_name,
}
