use super::walk::{Argument, arguments, either, text_of};
use crate::provider::{Definition, Fact, Releases, Words};
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "argument-value-not-allowed",
    stage: Stage::Plan,
    summary: "An argument has a value that the azurerm provider does not allow.",
    explanation: "Azure ignores the case of these values, but the provider does not. The provider \
        also accepts only the values that existed when it was released.",
    errors: &["expected … to be one of"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, r#"upgrade_mode = "manual""#),
        Example::fails(Base::Linux, r#"priority = "Low""#),
        Example::fails(Base::Windows, r#"timezone = "Pacific Standard""#),
        Example::fails(
            Base::Linux,
            r#"
            os_disk {
              caching              = "ReadWrite"
              storage_account_type = "StandardSSD_ZRS"
            }"#,
        )
        .provider("3.29.1"),
        Example::passes(Base::Legacy, r#"upgrade_policy_mode = "manual""#).provider("2.99.0"),
    ],
    ..Rule::error(Check::Resource(check))
};

/// Past this many, the allowed words are not listed.
const MOST_LISTED: usize = 8;

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let Argument { body, definition, .. } = argument;
        let words = |fact| if let Fact::OneOf(words) = fact { Some(words) } else { None };
        let Some(words) = definition.facts_in(body.release).find_map(words) else { continue };
        for field in argument.scalars() {
            let fails = text_of(field).is(|text| body.refused_on(refusing(definition, text)));
            out.when(fails, || finding(argument, field, words));
        }
    }
}

/// The releases that do not allow a word.
fn refusing(definition: &Definition, text: &str) -> Releases {
    let lacking = |is_same: fn(&str, &str) -> bool| {
        let lacks = |words: Words| !words.iter().any(|word| is_same(word, text));
        definition.when_any(&|fact| matches!(fact, Fact::OneOf(words) if lacks(words)))
    };
    (lacking(str::eq) - definition.when(Fact::AnyCase)) | lacking(str::eq_ignore_ascii_case)
}

fn finding<'a>(argument: Argument<'a>, field: Field<'a>, words: Words) -> Finding<'a> {
    let Argument { body, definition, .. } = argument;
    let text = field.text().value().unwrap_or_default();
    let words = words.iter().filter(|word| !word.is_empty());
    let shown = if text.is_empty() { "empty".into() } else { field.shown() };
    let stated = format!("{} is {shown}", argument.field);
    let write = |word: &str| format!("Write `{word}`");

    if let Some(word) = words.clone().find(|word| word.eq_ignore_ascii_case(text)) {
        let message = format!("{stated}, but the provider needs it spelled `{word}`.");
        return Finding::at(field, message)
            .help("The value is case-sensitive.")
            .fix(Fix::safe(write(word)).set(field, word));
    }
    let allowed = match words.clone().count() {
        ..=MOST_LISTED => format!("Use {}.", either(words.clone())),
        _ => "Use one of the values in the provider's documentation.".into(),
    };
    let later = (definition.releases - refusing(definition, text)).within(body.release..);
    if let Some(release) = later.oldest() {
        return Finding::at(field, format!("{stated}, which needs azurerm {release} or later."))
            .help(format!("Upgrade the provider. Otherwise: {allowed}"))
            .fix(Fix::raising_provider(body.resource, body.tf, release));
    }
    if text == "Low" && words.clone().any(|word| word == "Spot") {
        return Finding::at(field, format!("{stated}, which only the legacy resource allows."))
            .help("It was renamed to `Spot`, which also requires `eviction_policy`.");
    }
    let longer: Vec<_> = words.clone().filter(|word| word.starts_with(text)).collect();
    let completed = longer.first().copied().filter(|_| longer.len() == 1);
    let meant = completed.or_else(|| closest(text, words)).filter(|_| !field.is_sensitive());
    let hint = meant.map_or_else(String::new, |word| format!(" Did you mean `{word}`?"));
    Finding::at(field, format!("{stated}, which the provider does not allow.{hint}"))
        .help(allowed)
        .fix(meant.map(|word| Fix::review(write(word)).set(field, word)))
}
