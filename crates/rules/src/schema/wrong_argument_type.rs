use vmsslint_source::{Data, Shape};

use super::walk::{Argument, FIRST_CHECKED, arguments};
use crate::provider::{Fact, Type};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "wrong-argument-type",
    stage: Stage::Plan,
    summary: "Terraform cannot convert a value to the type of its argument.",
    explanation: "Terraform converts between strings, numbers and booleans where it can, but never \
        between those and lists or objects. An extension's `settings` is a JSON string, so an \
        object needs `jsonencode`. An argument whose name ends in `_ids` takes a list even for one \
        ID.",
    errors: &["Inappropriate value for attribute", "Attribute must be a whole number"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "script"
              publisher            = "Microsoft.Azure.Extensions"
              type                 = "CustomScript"
              type_handler_version = "2.1"
              settings             = { commandToExecute = "true" }
            }"#,
        ),
        Example::fails(Base::Linux, r#"zones = "1""#),
        Example::fails(
            Base::Linux,
            r#"
            identity {
              type         = "UserAssigned"
              identity_ids = azurerm_user_assigned_identity.this.id
            }"#,
        ),
        Example::fails(Base::Linux, r#"zones = [["1", "2"]]"#),
        Example::fails(Base::Linux, r#"overprovision = "False""#),
        Example::fails(Base::Linux, "instances = 1.5"),
        Example::passes(
            Base::Linux,
            "zones = [1, 2]\ninstances = \"2\"\noverprovision = \"false\"",
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

/// What an argument, or an item of one, has to be.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    List,
    Map,
    Scalar(Type),
}

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource).filter(|argument| !argument.is_written_as_block()) {
        let Argument { body, definition, field } = argument;
        let scalar = |fact| if let Fact::Type(scalar) = fact { Some(scalar) } else { None };
        let Some(scalar) = definition.facts_in(body.release).find_map(scalar) else { continue };
        let (wanted, parts): (_, Vec<_>) = if body.states(definition, Fact::List) {
            (Wanted::List, field.items().collect())
        } else if body.states(definition, Fact::Map) {
            (Wanted::Map, field.members().map(|(_, member)| member).collect())
        } else {
            (Wanted::Scalar(scalar), Vec::new())
        };
        // Terraform 0.11 converted more, lists inside lists among others.
        let applies = || body.on(definition.when(Fact::Type(scalar)).within(FIRST_CHECKED..));
        let mut judge = |part: Field<'a>, wanted| {
            let found = mismatch(part, wanted);
            if let Some(found) = found {
                let fails = applies() & part.certainty();
                out.when(fails, || finding(argument, part, wanted, found));
            }
            found.is_none()
        };
        if judge(field, wanted) {
            parts.into_iter().all(|part| judge(part, Wanted::Scalar(scalar)));
        }
    }
}

/// What a value is, if it cannot become what is wanted.
fn mismatch(field: Field<'_>, wanted: Wanted) -> Option<&'static str> {
    let value = field.value()?;
    let is_scalar = matches!(wanted, Wanted::Scalar(_));
    let (fits, found) = match &value.data {
        Data::Null => return None,
        Data::String(text) if !text.is_empty() && field.stands_in(text) => return None,
        Data::String(text) => (converts(text, wanted), "a string"),
        Data::Bool(_) => (matches!(wanted, Wanted::Scalar(Type::Bool | Type::String)), "a boolean"),
        Data::Number(number) => (
            wanted != Wanted::Scalar(Type::Bool) && converts(&number.to_string(), wanted),
            "a number",
        ),
        Data::List(_) => (wanted == Wanted::List, "a list"),
        Data::Object(_) => (wanted == Wanted::Map, "an object"),
        Data::Unknown(unknown) => match &unknown.shape {
            Shape::Text(_) => (is_scalar, "a string"),
            Shape::Attribute(of) if &*of.attribute == "id" => (is_scalar, "a single ID"),
            _ => return None,
        },
    };
    (!fits).then_some(found)
}

fn converts(text: &str, wanted: Wanted) -> bool {
    let number = || text.parse::<f64>().ok().filter(|number| !number.is_nan());
    match wanted {
        Wanted::List | Wanted::Map => false,
        Wanted::Scalar(Type::String) => true,
        Wanted::Scalar(Type::Bool) => matches!(text, "true" | "false" | "1" | "0"),
        Wanted::Scalar(Type::Number) => number().is_some(),
        Wanted::Scalar(Type::Integer) => number().is_some_and(|number| number.fract() == 0.0),
    }
}

fn finding<'a>(
    argument: Argument<'a>,
    part: Field<'a>,
    wanted: Wanted,
    found: &str,
) -> Finding<'a> {
    let field = argument.field;
    let expected = match wanted {
        Wanted::List => "a list",
        Wanted::Map => "a map",
        Wanted::Scalar(Type::String) => "a string",
        Wanted::Scalar(Type::Integer) => "a whole number",
        Wanted::Scalar(Type::Number) => "a number",
        Wanted::Scalar(Type::Bool) => "`true` or `false`",
    };
    let subject = if part == field { field.to_string() } else { format!("Each item of {field}") };
    let is_near = matches!(wanted, Wanted::Scalar(_)) && part.text().value().is_some();
    let found = if is_near { part.shown() } else { found.to_owned() };
    let fix = conversion(argument, part, wanted);
    let help = fix.as_ref().map_or_else(|| format!("Give it {expected}"), |fix| fix.title().into());
    Finding::at(part, format!("{subject} must be {expected}, but is {found}."))
        .help(format!("{help}."))
        .fix(fix)
}

fn conversion<'a>(argument: Argument<'a>, part: Field<'a>, wanted: Wanted) -> Option<Fix<'a>> {
    let Argument { definition, field, .. } = argument;
    let origin = part.origin().filter(|origin| origin.syntax.is_expression())?;
    Some(match (wanted, &part.value()?.data) {
        (_, Data::Object(_)) if definition.name.ends_with("settings") => {
            Fix::safe("Wrap it in `jsonencode`").wrap(field, "jsonencode")
        }
        (Wanted::Scalar(_), Data::List(_)) if part != field && definition.ever(Fact::List) => {
            Fix::safe("Wrap the list in `flatten`").wrap(field, "flatten")
        }
        (Wanted::Scalar(_), Data::List(list)) if part == field && list.items.len() == 1 => {
            Fix::review("Get the list's only item with `one`").wrap(field, "one")
        }
        (Wanted::List, Data::String(_) | Data::Number(_) | Data::Unknown(_)) => {
            Fix::safe("Put it in a list")
                .set_here(field, New::List(vec![New::Copy(origin.clone())]))
        }
        (Wanted::Scalar(Type::Bool), Data::String(_)) => {
            let flag = part.flag().value()?;
            Fix::safe(format!("Write `{flag}`")).set(part, flag)
        }
        _ => return None,
    })
}
