use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-scale-set-name",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The scale set's name is not valid.",
    explanation: "The name may contain letters, digits, `.`, `_` and `-`. It must start with a \
        letter or digit, and end with a letter, digit or `_`. Azure allows 64 characters, and the \
        provider 80.",
    errors: &[
        "\"name\" may only contain alphanumeric characters, dots, dashes and underscores",
        "\"name\" must begin with an alphanumeric character",
        "\"name\" must end with an alphanumeric character or underscore",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/validate/virtual_machine_name.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails_in_both(r#""name": "web tier", "vm.osProfile.computerNamePrefix": "web""#),
        Example::passes(Base::Linux, r#"name = "web.tier-1""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let name = set.get("name");
    let Some(text) = name.text().value().filter(|_| !set.is_live()) else { return };
    let is_inner = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let tidy: String = text.chars().map(|c| if is_inner(c) { c } else { '-' }).take(64).collect();
    let tidy = tidy.trim_start_matches(['.', '_', '-']).trim_end_matches(['.', '-']);
    let is_checked = set.azurerm.is_some_and(|tf| !tf.is_legacy());
    let only_long = text.len() <= 80 && text.starts_with(tidy) && text.len() > 64;
    let only_digits = is_checked && text.chars().all(|c| c.is_ascii_digit());
    out.when(
        name.is_set()
            & (tidy != text || only_digits)
            & (Truth::PROBABLY | (is_checked && !only_long)),
        || {
            let better = if only_digits || tidy.is_empty() {
                format!("vmss{tidy}")
            } else {
                tidy.to_owned()
            };
            Finding::at(name, format!("{}, which is not a valid scale set name.", name.stated()))
                .help(
                    "Use up to 64 letters, digits, `.`, `_` and `-`. Include at least one letter, \
                     and start and end with a letter or digit.",
                )
                .fix(
                    (!name.is_sensitive())
                        .then(|| Fix::review(format!("Use `{better}`")).set_here(name, better)),
                )
        },
    );
}
