use vmsslint_source::{Form, Restatement};

use super::walk::{Argument, FIRST_CHECKED, arguments};
use crate::provider::Fact;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "argument-written-as-block",
    stage: Stage::Plan,
    summary: "An argument is written as a nested block.",
    explanation: "`tags { … }` worked in Terraform 0.11; later releases need `tags = { … }`. Also, \
        `sku` is a block only in the legacy resource: the Linux and Windows resources take the \
        size as a string, and the capacity as `instances`.",
    errors: &["Did you mean to define argument … If so, use the equals sign to assign it a value"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "tags {\n  team = \"web\"\n}"),
        Example::fails(
            Base::Linux,
            r#"
            instances = null
            sku {
              name     = "Standard_D2s_v5"
              capacity = 2
            }"#,
        ),
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "script"
              publisher            = "Microsoft.Azure.Extensions"
              type                 = "CustomScript"
              type_handler_version = "2.1"

              settings {
                commandToExecute = "true"
              }
            }"#,
        ),
        Example::passes(Base::Linux, "tags = {\n  team = \"web\"\n}"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource).filter(|argument| argument.is_written_as_block()) {
        let Argument { body, definition, field } = argument;
        if definition.ever(Fact::Block) || !body.takes(definition) {
            continue;
        }
        let releases = definition.releases.within(FIRST_CHECKED..);
        out.when(body.on(releases) & body.is_of_stated_type(), || {
            Finding::at(field, format!("{field} is an argument, but is written as a block."))
                .help(format!("Write `{} = …`.", definition.name))
                .fix(as_argument(argument))
        });
    }
}

fn as_argument(argument: Argument<'_>) -> Option<Fix<'_>> {
    let Argument { body, definition, field } = argument;
    let block = field.items().next().filter(|_| field.count().value() == Some(1))?;
    let (stack, at) = (body.resource.stack, block.origin()?);
    (stack.form(at) == Form::Block).then_some(())?;
    let fix = Fix::safe("Write it as an argument");
    let copy = |name| Some(New::Copy(block.member(name).origin()?.clone()));
    if definition.name == "sku" {
        let instances = body.field.member("instances");
        let capacity = copy("capacity").filter(|_| instances.value().is_none());
        let fix = fix.set_here(block, copy("name")?);
        let fix = fix.redirecting((body.resource, field), &[("sku", "sku")], false)?;
        return Some(capacity.into_iter().fold(fix, |fix, count| fix.set_here(instances, count)));
    }
    let is_flat = block.members().all(|(_, member)| member.origin().is_some());
    let is_json = matches!(definition.name, "settings" | "protected_settings");
    (is_flat && (is_json || definition.ever(Fact::Map))).then_some(())?;
    stack.restating(fix, (block, at), Restatement::Argument { is_json })
}
