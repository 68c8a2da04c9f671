use vmsslint_source::{Form, Origin, Value};

use super::walk::{Argument, FIRST_CHECKED, arguments};
use crate::provider::{Definition, Fact};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "block-written-as-argument",
    stage: Stage::Plan,
    summary: "A nested block is written with an equals sign.",
    explanation: "Terraform 0.11 treated `os_disk = { … }` and `os_disk { … }` as the same, but \
        later releases do not. To generate blocks from a variable, use a `dynamic` block.",
    errors: &["Did you mean to define a block of type"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            os_disk = {
              caching              = "ReadWrite"
              storage_account_type = "Standard_LRS"
            }"#,
        ),
        Example::fails(Base::Linux, r#"identity = [{ type = "SystemAssigned" }]"#),
        Example::passes(Base::Linux, "identity {\n  type = \"SystemAssigned\"\n}"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource).filter(|argument| argument.is_written_as_attribute()) {
        let Argument { body, definition, field } = argument;
        if !definition.ever(Fact::Block) {
            continue;
        }
        let releases = definition.when(Fact::Block) - definition.when(Fact::OrAttribute);
        out.when(body.on(releases.within(FIRST_CHECKED..)), || {
            let name = definition.name;
            Finding::at(field, format!("{field} is a block, but is written as an argument."))
                .help(format!("Write `{name} {{ … }}` without `=`, or use a `dynamic` block."))
                .fix(as_blocks(argument))
        });
    }
}

fn as_blocks(argument: Argument<'_>) -> Option<Fix<'_>> {
    let Argument { body, definition, field } = argument;
    let (into, fix) = (body.field.origin()?, Fix::safe("Write it as a block").remove(field));
    let blocks = blocks_of(definition, field.value()?, field.origin()?, body.resource)?;
    Some(blocks.into_iter().fold(fix, |fix, value| {
        let key = definition.name.to_owned();
        fix.change(vmsslint_source::Change::Insert { into: into.clone(), key, value })
    }))
}

/// The blocks for an object, or a list of objects, that is written out at `place`.
fn blocks_of(
    definition: &Definition,
    value: &Value,
    place: &Origin,
    user: Resource<'_>,
) -> Option<Vec<New>> {
    // Rewriting would lose a comment.
    (user.stack.form(place) == Form::WrittenOut && !user.stack.has_comment_in(place.span))
        .then_some(())?;
    if let Some(items) = value.as_list() {
        let blocks =
            items.iter().map(|item| blocks_of(definition, item, item.origin.as_ref()?, user));
        return Some(blocks.collect::<Option<Vec<_>>>()?.concat());
    }
    let mut members = Vec::new();
    for (name, member) in &value.as_object()?.members {
        let origin = member.origin.as_ref().filter(|origin| origin.syntax.is_expression())?;
        let values = match definition.get(name).filter(|inner| inner.ever(Fact::Block)) {
            Some(inner) => blocks_of(inner, member, origin, user)?,
            None => vec![New::Copy(origin.clone())],
        };
        members.extend(values.into_iter().map(|value| (name.to_string(), value)));
    }
    Some(vec![New::Block(members)])
}
