use crate::rule::prelude::*;
use vmsslint_source::Part;

pub(super) const RULE: Rule = Rule {
    name: "invalid-computer-name-prefix",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The computer name prefix is too long, or contains invalid characters.",
    explanation: "Azure appends six characters, so the prefix can have at most 9 on Windows and \
        58 on Linux. Windows allows only letters, digits and hyphens. If no prefix is set, the \
        provider uses the scale set's name, which is often too long for Windows or contains an \
        underscore.",
    errors: &[
        "Windows computer name prefix cannot be more than 9 characters long",
        "unable to assume default computer name prefix",
        "Linux host name cannot exceed … characters in length",
        "computer_name_prefix … can be at most … characters",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/871",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Windows, r#"name = "vmss-frontend""#),
        Example::fails(Base::Linux, r#"name = "web_frontend""#),
        Example::fails(Base::ArmWindows, r#""vm.osProfile.computerNamePrefix": "frontend-web""#),
        Example::passes(Base::Linux, r#"name = "vmss-frontend""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
        (
            format!("is longer than {most} characters"),
            if windows.holds() { windows } else { set.provider_is_witness() },
        )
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
        let better = if short.contains(|c: char| c.is_ascii_alphabetic()) && !prefix.is_sensitive()
        {
            short
        } else {
            "vm"
        };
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
