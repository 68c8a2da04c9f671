//! Changes an expression from the form that the old attribute takes to that of its new place.

use vmsslint_terraform::rewrite::expression::{
    as_call, call, from_template, interpolated, literal, operand, string_inside, tuple_items,
};

use super::job::Job;
use super::{Outcome, settings};
use crate::lower::{Conversion, Entry, Kind};
use crate::provider::{Fact, Type};
use vmsslint_rules::unmet;

const HOME: &str = "/home/";
const KEY_FILE: &str = "/.ssh/authorized_keys";

/// The expression for an attribute of another azurerm resource.
pub(super) fn for_azurerm(
    job: &Job<'_, '_>,
    from: &Entry,
    to: &Entry,
    value: &str,
) -> Outcome<String> {
    check_format(job, from, to)?;
    let mut value = allowed_word(job, from, to, value)?;
    if !job.has(to, Fact::Required) {
        value = null_if_empty(job, from, value);
    }
    if from.default_in(job.subject.tf.release) != to.default_in(job.release) {
        value = with_default(job, from, value);
    }
    match (of(from), of(to)) {
        (Conversion::Base64, _) => Ok(encoded(job, from, &value)),
        (Conversion::None, Conversion::With(_)) => key_owner(job, from, &value),
        _ => Ok(value),
    }
}

/// The expression for a property of the request.
pub(super) fn for_request(job: &Job<'_, '_>, from: &Entry, value: &str) -> String {
    let value = with_default(job, from, null_if_empty(job, from, typed(job, from, value)));
    let unless_null = |converted: String| match may_be_null(job, from, &value) {
        true => format!("{} == null ? null : {converted}", operand(&value)),
        false => converted,
    };
    match of(from) {
        Conversion::Negated => match literal(&value) {
            Some(flag) => (flag != "true").to_string(),
            None => format!("!{}", operand(&value)),
        },
        Conversion::Objects(key) => match tuple_items(&value).as_deref() {
            Some([only]) if !value.contains(['#', '*', '\n']) => format!("[{{ {key} = {only} }}]"),
            _ => unless_null(format!("[for {key} in {} : {{ {key} = {key} }}]", operand(&value))),
        },
        Conversion::Listed => unless_null(format!("[{value}]")),
        Conversion::Json => match as_call(&value) {
            Some(("jsonencode", data)) if data.ends_with('}') => data.trim_start().to_owned(),
            _ => unless_null(call("jsondecode", &[&value])),
        },
        Conversion::Base64 => encoded(job, from, &value),
        Conversion::With(_) => format!("\"{HOME}{}{KEY_FILE}\"", interpolated(&value)),
        Conversion::None | Conversion::When(_) | Conversion::Words(..) => value,
    }
}

pub(super) fn of(entry: &Entry) -> Conversion {
    if let Kind::Attribute(attribute) = entry.kind {
        attribute.conversion
    } else {
        Conversion::None
    }
}

pub(super) fn may_be_null(job: &Job<'_, '_>, from: &Entry, value: &str) -> bool {
    literal(value).is_none()
        && string_inside(value).is_none()
        && !value.starts_with(['[', '<'])
        && from.default_in(job.subject.tf.release).is_none()
        && (job.subject.may_be_null(&from.terraform)
            || job.subject.may_be_empty(&from.terraform, value))
}

fn null_if_empty(job: &Job<'_, '_>, from: &Entry, value: String) -> String {
    match job.subject.may_be_empty(&from.terraform, &value) {
        true => format!("{0} == \"\" ? null : {0}", operand(&value)),
        false => value,
    }
}

/// Refuses a value that the new attribute checks more strictly than the old one did.
fn check_format(job: &Job<'_, '_>, from: &Entry, to: &Entry) -> Outcome {
    let old = job.subject.definition(&from.terraform);
    let is_new =
        |fact: &Fact| matches!(fact, Fact::Format(_)) && !old.is_some_and(|it| it.ever(*fact));
    let formats: Vec<_> = job.facts(&to.terraform).into_iter().filter(is_new).collect();
    job.subject.refuse_values(&from.terraform, |value| {
        let text =
            value.as_str().filter(|it| !it.is_empty() && matches!(of(from), Conversion::None))?;
        let demand = formats.iter().find_map(|format| unmet(*format, text))?;
        Some(format!("In the new resource, `{}` has to be {demand}.", to.terraform.join(".")))
    })
}

/// Keeps the old default for an expression that may be null.
fn with_default(job: &Job<'_, '_>, from: &Entry, value: String) -> String {
    let default = from.default_in(job.subject.tf.release).map(|it| settings::expression(job, it));
    let is_open = literal(&value).is_none() && job.subject.may_be_null(&from.terraform);
    match default.filter(|default| is_open && *default != value) {
        Some(default) => call("coalesce", &[&value, &default]),
        None => value,
    }
}

/// Spells a word as the new attribute does: the legacy resource did not mind letter case.
fn allowed_word(job: &Job<'_, '_>, from: &Entry, to: &Entry, value: &str) -> Outcome<String> {
    let one_of = |fact| if let Fact::OneOf(words) = fact { Some(words) } else { None };
    let Some(words) = job.facts(&to.terraform).into_iter().find_map(one_of) else {
        return Ok(value.to_owned());
    };
    let is_allowed = |text: &str| text.is_empty() || words.iter().any(|word| word == text);
    let refusal = || {
        let (old, new) = (from.terraform.join("."), to.terraform.join("."));
        let words = words.iter().collect::<Vec<_>>().join("`, `");
        format!("`{old}` has a value that the new `{new}` does not take. It takes `{words}`.")
    };
    if let Some(text) = literal(value) {
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(text));
        return word.map(|word| format!("\"{word}\"")).ok_or_else(refusal);
    }
    // The expression for the priority has been changed, so its old values say nothing.
    if from.name() != "priority" {
        job.subject
            .refuse_values(&from.terraform, |it| (!is_allowed(it.as_str()?)).then(refusal))?;
    }
    Ok(value.to_owned())
}

/// Makes the conversions that azurerm makes by its schema, and azapi does not.
fn typed(job: &Job<'_, '_>, from: &Entry, value: &str) -> String {
    let Some(definition) = job.subject.definition(&from.terraform) else { return value.into() };
    let is = |kind| definition.ever(Fact::Type(kind));
    let values = job.subject.values(&from.terraform);
    let items = || values.iter().flat_map(|it| it.as_list().unwrap_or(std::slice::from_ref(*it)));
    let has_text = items().any(|item| item.as_str().is_some());
    let function = match () {
        () if is(Type::String) && items().any(|item| item.as_number().is_some()) => "tostring",
        () if is(Type::Bool) && has_text => "tobool",
        () if (is(Type::Integer) || is(Type::Number)) && has_text => "tonumber",
        () => return value.into(),
    };
    match literal(value) {
        Some(text) if function != "tostring" => text.to_owned(),
        None if definition.ever(Fact::List) => {
            format!("[for item in {} : {function}(item)]", operand(value))
        }
        _ => call(function, &[value]),
    }
}

/// The legacy resource encodes custom data unless it is base64 already.
fn encoded(job: &Job<'_, '_>, from: &Entry, value: &str) -> String {
    let is_plain = |text: &str| {
        let is_foreign = |c: char| !c.is_ascii_alphanumeric() && !"+/=\r\n".contains(c);
        text.contains(|c: char| c.is_ascii() && is_foreign(c))
            || (text.chars().all(|c| c.is_ascii_alphanumeric()) && !text.len().is_multiple_of(4))
    };
    let texts: Vec<_> =
        job.subject.values(&from.terraform).iter().map(|value| value.symbolic()).collect();
    let is_text = |text: &Option<String>| text.as_deref().is_some_and(is_plain);
    let bare = string_inside(value).map_or_else(|| value.to_owned(), from_template);
    let is_written_out = string_inside(&bare).is_some() || bare.starts_with("<<");
    match as_call(&bare) {
        Some(("base64encode" | "filebase64" | "base64gzip" | "textencodebase64", _)) => {
            value.into()
        }
        Some(("file" | "templatefile", _)) => call("base64encode", &[value]),
        _ if is_written_out && texts.iter().all(is_text) => call("base64encode", &[value]),
        _ => {
            let as_it_is = call("regex", &["\"^(?:[A-Za-z0-9+/=]{4}\\\\s*)+$\"", value]);
            let ways = [as_it_is.as_str(), &call("base64encode", &[value]), "null"];
            call("try", &ways[..if may_be_null(job, from, value) { 3 } else { 2 }])
        }
    }
}

/// The user whose home holds the key file at a path.
fn key_owner(job: &Job<'_, '_>, from: &Entry, path: &str) -> Outcome<String> {
    fn user(path: &str) -> Option<&str> {
        path.strip_prefix(HOME)?.strip_suffix(KEY_FILE)
    }
    if let Some(user) = string_inside(path).and_then(user) {
        return Ok(from_template(user));
    }
    let refusal = || format!("The new resource can put an SSH key only in `{HOME}USER{KEY_FILE}`.");
    job.subject.refuse_values(&from.terraform, |it| user(it.as_str()?).is_none().then(refusal))?;
    Ok(format!("{}[2]", call("split", &["\"/\"", path])))
}
