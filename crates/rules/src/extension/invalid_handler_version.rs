use super::samples::SCRIPT;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-handler-version",
    summary: "An extension's version is not in `major.minor` format.",
    explanation: "Azure chooses the patch version. In HCL, quote the version: the number `2.0` \
        becomes `2`, and `1.10` becomes `1.1`.",
    errors: &["The value of parameter typeHandlerVersion is invalid"],
    sources: &["https://github.com/Azure/azure-powershell/issues/7986"],
    examples: &[
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties.typeHandlerVersion": "1.0.2""#,
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, _: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let version = extension.get("typeHandlerVersion");
    // JSON keeps the digits of a number that HCL drops.
    let is_json_number = version.value().is_some_and(|it| it.as_number().is_some())
        && version.written() == Some(version);
    let invalid = version.text().is(|text| {
        let parts: Vec<_> = text.split('.').collect();
        let is_number = |part: &&str| part.parse::<u32>().is_ok();
        match parts[..] {
            [_, _] if parts.iter().all(is_number) => Truth::NO,
            [_, "*"] => Truth::NO,
            [_, _, _, ..] => Truth::YES,
            _ => Truth::PROBABLY & !is_json_number,
        }
    });
    out.when(invalid, || {
        let mut numbers = version
            .text()
            .value()
            .unwrap_or_default()
            .split('.')
            .map_while(|part| part.parse::<u32>().ok());
        let short = numbers.next().map(|major| format!("{major}.{}", numbers.next().unwrap_or(0)));
        Finding::stating(version, "but it must be in `major.minor` format")
            .help("Write it as a string like `\"2.1\"`.")
            .fix(short.map(|short| Fix::safe(format!("Use `{short}`")).set(version, short)))
    });
}
