use rustc_hash::FxHashSet;
use vmsslint_source::Value;

use super::walk::{Argument, arguments};
use crate::provider::Fact;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "wrong-number-of-items",
    stage: Stage::Plan,
    summary: "A block is repeated too often, or a list is too long or too short.",
    explanation: "Most nested blocks, such as `os_disk` and `identity`, may be written only once. \
        The blocks that a `dynamic` block generates count too.",
    errors: &[
        "No more than … blocks are allowed",
        "item maximum, but config has",
        "item minimum, but config has only",
    ],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "boot_diagnostics {\n}\nboot_diagnostics {\n}"),
        Example::fails(
            Base::Linux,
            r#"
            dynamic "scale_in" {
              for_each = ["OldestVM", "NewestVM"]
              content {
                rule = scale_in.value
              }
            }"#,
        ),
        Example::passes(Base::Linux, "boot_diagnostics {\n}"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let Argument { body, definition, field } = argument;
        let is_block = definition.ever(Fact::Block);
        let is_misshapen = if is_block {
            argument.is_written_as_attribute()
        } else {
            argument.is_written_as_block()
        };
        if is_misshapen || field.value().and_then(Value::as_list).is_none() {
            continue;
        }
        let items = counted(argument);
        // A block that is left out altogether is missing, not too few.
        let can_be_few = !is_block && field.count().value().is_some();
        let breaks = |fact| match fact {
            Fact::Most(most) => items.len() > most,
            Fact::Fewest(fewest) => can_be_few && items.len() < fewest,
            _ => false,
        };
        let Some(limit) = definition.facts_in(body.release).find(|&fact| breaks(fact)) else {
            continue;
        };
        let counts = items.iter().chain([&field]).map(|item| item.certainty());
        let fails = Truth::all(counts) & body.refused_on(definition.when_any(&breaks));
        out.when(fails, || finding(argument, &items, limit));
    }
}

/// The items that are bound to count. Equal values in a set are one; equal blocks are not.
fn counted(argument: Argument<'_>) -> Vec<Field<'_>> {
    let is_set = argument.definition.ever(Fact::Set) && !argument.definition.ever(Fact::Block);
    let mut seen = FxHashSet::default();
    let mut is_new = |value: &Value| seen.insert(value.fingerprint());
    argument.field.items().filter(|item| !is_set || item.value().is_some_and(&mut is_new)).collect()
}

fn finding<'a>(argument: Argument<'a>, items: &[Field<'a>], limit: Fact) -> Finding<'a> {
    let (field, count) = (argument.field, items.len());
    let Fact::Most(most) = limit else {
        return Finding::at(field, format!("{field} has too few items."))
            .help("Add one, or make it null where that is allowed.");
    };
    if !argument.definition.ever(Fact::Block) {
        let message = format!("{field} has {count} items, but the maximum is {most}.");
        return Finding::at(field, message).help("Remove some.");
    }
    let (kept, extra) = items.split_at(most);
    // Removing one block of a `dynamic` would remove them all.
    let span = |item: &Field<'a>| item.origin().map(|origin| origin.span);
    let is_separate = kept.last().map(span) != extra.first().map(span);
    let removal =
        extra.iter().fold(Fix::review("Remove the extra blocks"), |fix, &item| fix.remove(item));
    let place = extra.first().copied().unwrap_or(field);
    Finding::at(place, format!("There are {count} {field} blocks, but the maximum is {most}."))
        .help("Merge them, or remove the extra ones.")
        .fix(is_separate.then_some(removal))
}
