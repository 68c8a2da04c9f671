//! Restates a plain template in Bicep, so that each example of a rule is written once.

use vmsslint_arm::values::{field, section, text_field};
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Data, Value};

use crate::edit::{key, quoted, symbol_for};

/// `None` for a template with loops, nested resources, or functions that Bicep has operators for.
pub fn from_template(json: &str) -> Option<String> {
    let template = json::data(json, Dialect::Strict)?;
    field(&template, "$schema")?;
    let mut blocks = Vec::new();
    for (name, declared) in section(&template, "parameters") {
        blocks.push(parameter(name, declared)?);
    }
    for (name, value) in section(&template, "variables") {
        blocks.push(format!("var {name} = {}\n", spelled(value, "")?));
    }
    let mut named: Vec<(String, &Value)> = Vec::new();
    for resource in field(&template, "resources")?.as_list()? {
        let is_taken = |name: &str| {
            named.iter().any(|it| it.0 == name) || json.contains(&format!("('{name}')"))
        };
        named.push((symbol_for(text_field(resource, "type")?, &is_taken), resource));
    }
    for (symbol, resource) in &named {
        let (kind, version) = (text_field(resource, "type")?, text_field(resource, "apiVersion")?);
        let mut body = String::new();
        for (name, value) in resource.members() {
            let value = match &**name {
                "type" | "apiVersion" => continue,
                "condition" | "resources" | "scope" => return None,
                "dependsOn" => {
                    let all = value.children().map(|it| awaited(it.as_str()?, &named));
                    format!("[{}]", all.collect::<Option<Vec<_>>>()?.join(", "))
                }
                _ => spelled(value, "  ")?,
            };
            body += &format!("  {}: {value}\n", key(name));
        }
        blocks.push(format!("resource {symbol} '{kind}@{version}' = {{\n{body}}}\n"));
    }
    Some(blocks.join("\n")).filter(|text| !text.contains(" copy"))
}

fn parameter(name: &str, declared: &Value) -> Option<String> {
    let kind = text_field(declared, "type")?.to_ascii_lowercase();
    let (mut decorators, mut default) = (String::new(), String::new());
    for (facet, value) in declared.members() {
        match &**facet {
            "type" if kind.starts_with("secure") => decorators += "@secure()\n",
            "type" | "metadata" => {}
            "defaultValue" => default = format!(" = {}", spelled(value, "")?),
            _ => {
                decorators +=
                    &format!("@{}({})\n", facet.trim_end_matches("Values"), spelled(value, "")?)
            }
        }
    }
    Some(format!("{decorators}param {name} {}{default}\n", kind.trim_start_matches("secure")))
}

/// The symbolic name for an entry of `dependsOn`, which is a resource's name or its ID.
fn awaited<'n>(entry: &str, named: &'n [(String, &Value)]) -> Option<&'n str> {
    let is_it = |resource: &Value| {
        let (kind, name) = (text_field(resource, "type")?, text_field(resource, "name")?);
        let names = name.replace('/', "', '");
        Some(entry == name || entry == format!("[resourceId('{kind}', '{names}')]"))
    };
    named.iter().find(|it| is_it(it.1) == Some(true)).map(|it| &*it.0)
}

fn spelled(value: &Value, indent: &str) -> Option<String> {
    let inner = format!("{indent}  ");
    let mut lines = String::new();
    let (open, close) = match &value.data {
        Data::String(text) if text.starts_with('[') => return expression(text),
        Data::String(text) => return Some(quoted(text)),
        Data::Number(number) if number.fract() != 0.0 => return Some(format!("json('{number}')")),
        Data::List(list) if !list.items.is_empty() => {
            for item in &list.items {
                lines += &format!("{inner}{}\n", spelled(item, &inner)?);
            }
            ('[', ']')
        }
        Data::Object(object) if !object.members.is_empty() => {
            for (name, member) in &object.members {
                let name = if name.starts_with('[') {
                    format!("'${{{}}}'", expression(name)?)
                } else {
                    key(name)
                };
                lines += &format!("{inner}{name}: {}\n", spelled(member, &inner)?);
            }
            ('{', '}')
        }
        _ => return json::compact(value),
    };
    Some(format!("{open}\n{lines}{indent}{close}"))
}

/// The code and the texts of an ARM expression take turns, and most of the code is Bicep as it is.
fn expression(text: &str) -> Option<String> {
    const OPERATORS: [&str; 9] =
        ["if(", "equals(", "not(", "and(", "or(", "add(", "mul(", "create", "copyIndex"];
    let inside = text
        .strip_prefix('[')?
        .strip_suffix(']')
        .filter(|it| !it.contains("''") && it.contains('('))?;
    let (mut spelled, mut is_name) = (String::new(), false);
    for (at, piece) in inside.split('\'').enumerate() {
        if at % 2 == 1 {
            spelled += &if is_name { piece.to_owned() } else { quoted(piece) };
        } else if OPERATORS.iter().any(|it| piece.contains(it)) {
            return None;
        } else {
            let code = if is_name { piece.strip_prefix(')')? } else { piece };
            let before = code.strip_suffix("parameters(").or(code.strip_suffix("variables("));
            is_name = before.is_some();
            spelled += before.unwrap_or(code);
        }
    }
    Some(spelled).filter(|it| it.matches('(').count() == it.matches(')').count())
}
