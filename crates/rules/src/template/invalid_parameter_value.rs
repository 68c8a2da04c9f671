use vmsslint_source::{Change, Data, Value, is_placeholder, json};

use super::PARAMETER_FILES;
use super::arguments::arguments;
use crate::model::Stack;
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "invalid-parameter-value",
    stage: Stage::Plan,
    summary: "A value in a parameter file does not match the parameter's declaration.",
    explanation: "Azure checks each value against its parameter's type, `allowedValues` and limits \
        before it deploys anything. Unlike in a resource, a quoted number or boolean is not \
        converted. vmsslint assumes that placeholders and empty strings are filled in later.",
    errors: &[
        "Template parameter JToken type is not valid. Expected '…'. Actual '…'.",
        "The provided value for the template parameter '…' … is not valid. The parameter \
         value is not part of the allowed value(s).",
    ],
    sources: &[
        "https://github.com/OutSystems/AzureARMTemplates/issues/17",
        "https://github.com/Azure/azure-quickstart-templates/pull/760",
        PARAMETER_FILES,
    ],
    examples: &[
        Example::fails(Base::Arm, "")
            .declaring(r#""count": { "type": "int" }"#)
            .given(r#""count": "3""#),
        Example::fails(Base::Arm, "")
            .declaring(r#""count": { "type": "int", "maxValue": 100 }"#)
            .given(r#""count": 200"#),
        Example::fails(Base::Arm, "")
            .declaring(r#""tier": { "type": "string", "allowedValues": ["web", "worker"] }"#)
            .given(r#""tier": "workers""#),
        Example::passes(Base::Arm, "")
            .declaring(r#""count": { "type": "int" }"#)
            .given(r#""count": "$(count)""#),
    ],
    ..Rule::error(Check::Stack(check))
};

/// What a value must be, and a value near it that is.
struct Demand {
    text: String,
    nearest: Option<New>,
}

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    for argument in arguments(stack) {
        let Some((declaration, value)) =
            argument.declaration.zip(argument.entry.get_ignoring_case("value"))
        else {
            continue;
        };
        let is_open = value.as_str().is_some_and(|text| text.is_empty() || is_placeholder(text));
        let Some(at) =
            value.origin.as_ref().filter(|_| value.is_known() && !value.is_null() && !is_open)
        else {
            continue;
        };
        let unmet = of_type(declaration, value)
            .or_else(|| allowed(declaration, value))
            .or_else(|| within(declaration, value));
        let Some(Demand { text, nearest }) = unmet else { continue };
        let replace = |with| {
            Fix::review("Use the nearest valid value")
                .change(Change::Replace { at: at.clone(), with })
        };
        out.when(true, || {
            let message = format!("The parameter {} must be {text}.", quoted(argument.name));
            let finding = Finding::at(at.whole(), message)
                .help("Change the value, or the parameter's declaration.")
                .fix(nearest.map(replace));
            declaration
                .origin
                .iter()
                .filter_map(|it| it.key)
                .fold(finding, |it, key| it.related(key, "It is declared here."))
        });
    }
}

fn of_type(declaration: &Value, value: &Value) -> Option<Demand> {
    let kind = declaration.get_ignoring_case("type")?.as_str()?.to_ascii_lowercase();
    let text = value.as_str().map(|text| text.trim().to_ascii_lowercase()).unwrap_or_default();
    let (wanted, nearest) = match (kind.as_str(), &value.data) {
        ("string" | "securestring", Data::String(_))
        | ("bool", Data::Bool(_))
        | ("array", Data::List(_))
        | ("object" | "secureobject", Data::Object(_)) => return None,
        ("int", Data::Number(number)) if number.fract() == 0.0 => return None,
        ("string", Data::Number(_) | Data::Bool(_)) => {
            ("a string", json::compact(value).map(New::from))
        }
        ("string" | "securestring", _) => ("a string", None),
        ("int", _) => ("a whole number without quotes", text.parse::<i32>().ok().map(New::from)),
        ("bool", _) => {
            ("`true` or `false` without quotes", text.parse::<bool>().ok().map(New::from))
        }
        ("array", _) => ("a list", None),
        ("object" | "secureobject", _) => ("an object", None),
        _ => return None,
    };
    Some(Demand { text: wanted.into(), nearest })
}

fn allowed(declaration: &Value, value: &Value) -> Option<Demand> {
    let allowed =
        declaration.get_ignoring_case("allowedValues").filter(|it| it.is_known())?.as_list()?;
    let is_it = |choice: &Value| match choice.as_str().zip(value.as_str()) {
        Some((choice, text)) => choice.eq_ignore_ascii_case(text) || choice.starts_with('['),
        None => choice.same(value),
    };
    let is_scalar = value.as_list().is_none() && value.as_object().is_none();
    (is_scalar && !allowed.is_empty() && !allowed.iter().any(is_it)).then(|| Demand {
        text: "one of its `allowedValues`".into(),
        nearest: value
            .as_str()
            .and_then(|text| closest(text, allowed.iter().filter_map(Value::as_str)))
            .map(New::from),
    })
}

fn within(declaration: &Value, value: &Value) -> Option<Demand> {
    let (size, least, most, unit) = match &value.data {
        Data::Number(number) => (*number, "minValue", "maxValue", ""),
        Data::String(text) => {
            (text.encode_utf16().count() as f64, "minLength", "maxLength", " characters long")
        }
        Data::List(list) => (list.items.len() as f64, "minLength", "maxLength", " items long"),
        _ => return None,
    };
    let limit = |key| declaration.get_ignoring_case(key)?.as_number();
    let too_small = limit(least).filter(|&least| size < least).map(|least| ("least", least));
    let (side, limit) =
        too_small.or_else(|| limit(most).filter(|&most| size > most).map(|most| ("most", most)))?;
    Some(Demand {
        text: format!("at {side} {limit}{unit}"),
        nearest: unit.is_empty().then(|| limit.into()),
    })
}
