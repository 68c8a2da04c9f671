use super::setting::{Setting, walk};
use super::{SCHEMAS, api_version};
use crate::data::arm_schema::Member;
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "invalid-property-value",
    summary: "A property has a value that Azure does not allow.",
    explanation: "Many properties accept only certain values, in any letter case, or a number in a \
        range. If Azure often adds values, as for disk types, an unknown value is only a \
        warning.",
    errors: &[
        "Error converting value … to type '…'",
        "The value of parameter … is invalid.",
        "of parameter … is out of range. The value must be between",
    ],
    sources: &["https://github.com/jclouds/jclouds-labs/pull/394", SCHEMAS],
    examples: &[
        Example::fails(Base::Arm, r#""properties.upgradePolicy.mode": "Manuel""#),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.caching": "WriteOnly""#),
        Example::fails(Base::Arm, r#""properties.scaleInPolicy.rules": ["OldestVMs"]"#),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.createOption": "Image""#),
        Example::passes(Base::Arm, r#""vm.storageProfile.osDisk.caching": "readwrite""#),
    ],
    ..Rule::error(Check::Resource(check))
};

/// Properties whose words have stayed the same for years, so that any other is a fault.
const SETTLED: [&str; 11] = [
    "caching",
    "createOption",
    "deleteOption",
    "evictionPolicy",
    "mode",
    "orchestrationMode",
    "osType",
    "priority",
    "privateIPAddressVersion",
    "protocol",
    "publicIPAddressVersion",
];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    walk(resource, &mut |setting| {
        let Some(schema) = setting.schema.filter(|_| !setting.wants_list()) else { return };
        let Some(finding) = wrong_word(setting, schema).or_else(|| out_of_range(setting, schema))
        else {
            return;
        };
        let field = setting.field();
        let may_grow = schema.values().next().is_some() && !SETTLED.contains(&schema.name);
        let fails = api_version::is_described_or_unknown(resource)
            & field.certainty()
            & (Truth::PROBABLY | !may_grow);
        out.when(fails, || {
            finding
                .yields_on(field, "network-api-version-mismatch")
                .yields_on(field, "rolling-percentage-out-of-range")
        });
    });
}

fn wrong_word<'a>(setting: &Setting<'_, 'a>, schema: &Member) -> Option<Finding<'a>> {
    let text = setting.value.as_str().filter(|text| !text.is_empty())?;
    schema.values().next()?;
    let is_known =
        |word: &str| schema.values().any(|known| known.eq_ignore_ascii_case(word.trim()));
    if text.split(',').all(is_known) || setting.field().stands_in(text) {
        return None;
    }
    let field = setting.field();
    // An OS disk shares its list of options with data disks, and takes only one of them.
    let is_os_disk = field.keys().ends_with(&["osDisk", "createOption"]);
    let usable = || schema.values().filter(|word| !is_os_disk || *word == "FromImage");
    let words: Vec<_> = usable().map(quoted).collect();
    let meant = closest(&text.replace(' ', ""), usable());
    let guess = meant.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
    let fixes = (usable().filter(|word| meant.is_none_or(|meant| meant == *word)))
        .map(|word| Fix::review(format!("Use `{word}`")).set(field, word));
    let finding =
        Finding::at(field, format!("{}, which Azure does not recognise.{guess}", field.stated()));
    Some(finding.help(format!("Use one of {}.", words.join(", "))).fixes(fixes.take(3)))
}

fn out_of_range<'a>(setting: &Setting<'_, 'a>, schema: &Member) -> Option<Finding<'a>> {
    let (least, most) = (schema.minimum().unwrap_or(0.0), schema.maximum()?);
    let field = setting.field();
    let number = field.number().value().filter(|number| !(least..=most).contains(number))?;
    let nearest = number.max(least).min(most);
    let finding = Finding::stating(field, format!("but must be between {least} and {most}"));
    Some(
        finding
            .help("Choose a number in that range.")
            .fix(Fix::review(format!("Use {nearest}")).set(field, nearest)),
    )
}
