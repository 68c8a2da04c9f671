//! The names of the scale set and of its instances.

use vmsslint_source::Part;

use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[COMPUTER_NAME_PREFIX, SCALE_SET_NAME];

const COMPUTER_NAME_PREFIX: Rule = Rule {
    name: "invalid-computer-name-prefix",
    summary: "The computer name prefix is too long, or contains invalid characters.",
    explanation: "Azure appends six characters, so the prefix can have at most 9 on Windows and 58 \
        on Linux. Windows allows only letters, digits and hyphens. If no prefix is set, the \
        provider uses the scale set's name, which is often too long for Windows or contains an \
        underscore.",
    errors: &[
        "Windows computer name prefix cannot be more than 9 characters long",
        "unable to assume default computer name prefix",
        "Linux host name cannot exceed … characters in length",
        "computer_name_prefix … can be at most … characters",
    ],
    sources: &[azurerm!("issues/871"), LINUX_CODE],
    examples: &[
        Example::fails(Base::Windows, r#"name = "vmss-frontend""#),
        Example::fails(Base::Linux, r#"name = "web_frontend""#),
        Example::fails(Base::ArmWindows, r#""vm.osProfile.computerNamePrefix": "frontend-web""#),
        Example::passes(Base::Linux, r#"name = "vmss-frontend""#),
    ],
    ..Rule::error(Check::ScaleSet(check_prefix))
};

fn check_prefix<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let prefix = set.vm.get("osProfile.computerNamePrefix");
    let is_placeholder =
        prefix.value().is_some_and(|it| it.as_str().is_some()) && prefix.text().value().is_none();
    let Some(parts) = prefix.value().and_then(|it| it.parts()).filter(|_| !is_placeholder) else {
        return;
    };
    let known: String = parts
        .iter()
        .filter_map(|part| if let Part::Known(text) = part { Some(&**text) } else { None })
        .collect();
    let windows = set.runs(Os::Windows);
    let most = if windows.holds() { 9 } else { 58 };
    let is_allowed =
        |c: &char| c.is_ascii_alphanumeric() || *c == '-' || (*c == '.' && !windows.holds());
    let is_whole = prefix.needs().is_none() && !known.is_empty();
    let (fault, is_firm) = if known.chars().count() > most {
        let is_firm = if windows.holds() { windows } else { set.provider_is_witness() };
        (format!("is longer than {most} characters"), is_firm)
    } else if let Some(wrong) =
        known.chars().find(|c| c.is_ascii_punctuation() && !is_allowed(c) && *c != '`')
    {
        (format!("contains the character `{wrong}`"), windows | set.provider_is_witness())
    } else if is_whole && windows.holds() && known.chars().all(|c| c.is_ascii_digit()) {
        ("contains only digits".into(), windows)
    } else {
        return;
    };
    out.when(prefix.is_set() & is_firm, || {
        let letters =
            known.replace('_', "-").chars().filter(is_allowed).take(most).collect::<String>();
        let short = letters.trim_matches(['-', '.']);
        let is_usable = short.contains(|c: char| c.is_ascii_alphabetic()) && !prefix.is_sensitive();
        let better = if is_usable { short } else { "vm" };
        let (at, message) = match prefix.is_written() {
            true => (prefix, format!("{prefix} {fault}.")),
            false => (
                set.get("name"),
                format!("Without {prefix}, the provider uses `name`, which {fault}."),
            ),
        };
        Finding::at(at, message)
            .help(format!("Set {prefix} to at most {most} letters, digits and hyphens."))
            .fix(Fix::review(format!("Use the prefix `{better}`")).set_here(prefix, better))
    });
}

const SCALE_SET_NAME: Rule = Rule {
    name: "invalid-scale-set-name",
    summary: "The scale set's name is not valid.",
    explanation: "The name may contain letters, digits, `.`, `_` and `-`. It must start with a \
        letter or digit, and end with a letter, digit or `_`. Azure allows 64 characters, and the \
        provider 80.",
    errors: &[
        "\"name\" may only contain alphanumeric characters, dots, dashes and underscores",
        "\"name\" must begin with an alphanumeric character",
        "\"name\" must end with an alphanumeric character or underscore",
    ],
    sources: &[azurerm!("blob/v5.2.0/internal/services/compute/validate/virtual_machine_name.go")],
    examples: &[
        Example::fails_in_both(r#""name": "web tier", "vm.osProfile.computerNamePrefix": "web""#),
        Example::passes(Base::Linux, r#"name = "web.tier-1""#),
    ],
    ..Rule::error(Check::ScaleSet(check_name))
};

fn check_name<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let name = set.get("name");
    let Some(text) = name.text().value().filter(|_| !set.is_live()) else { return };
    let is_inner = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let tidy: String = text.chars().map(|c| if is_inner(c) { c } else { '-' }).take(64).collect();
    let tidy = tidy.trim_start_matches(['.', '_', '-']).trim_end_matches(['.', '-']);
    let is_checked = set.azurerm.is_some_and(|tf| !tf.is_legacy());
    let only_long = text.len() <= 80 && text.starts_with(tidy) && text.len() > 64;
    let only_digits = is_checked && text.chars().all(|c| c.is_ascii_digit());
    let is_firm = Truth::PROBABLY | (is_checked && !only_long);
    out.when(name.is_set() & (tidy != text || only_digits) & is_firm, || {
        let better = format!("{}{tidy}", if only_digits || tidy.is_empty() { "vmss" } else { "" });
        let fix = Fix::review(format!("Use `{better}`")).set_here(name, better);
        Finding::stating(name, "which is not a valid scale set name")
            .help(
                "Use up to 64 letters, digits, `.`, `_` and `-`. Include at least one letter, and \
                 start and end with a letter or digit.",
            )
            .fix((!name.is_sensitive()).then_some(fix))
    });
}
