//! The standard functions that need only the values of their arguments.
//!
//! Names are in lower case. A function gives `None` when it cannot tell its result, either because
//! an argument is unknown or because the call would fail. The result is then an unknown.

mod collections;
mod encoding;
mod ids;
mod logic;
mod network;
mod numbers;
mod text;

use vmsslint_source::{Budget, Data, Encoding, Marks, Unknown, Value};

pub use self::ids::{Target, refusal};
pub(crate) use self::logic::either;
use crate::values::{defaulted, integer};

pub enum Outcome {
    Computed(Value),
    /// One of the arguments or a part of one, which keeps its trail.
    HandedOn(Value),
}

pub fn call(name: &str, arguments: &[Value], target: &Target) -> Outcome {
    if let Some(chosen) = collections::choose(name, arguments) {
        return Outcome::HandedOn(chosen);
    }
    if let Some(built) = collections::build(name, arguments) {
        // Each entry keeps its own marks, but which entries there are may rest on a default.
        let shaping = arguments.iter().filter(|_| !name.starts_with("create") && name != "array");
        return Outcome::Computed(
            shaping.fold(built, |built, it| built.marked(defaulted(it.marks))),
        );
    }
    let result = (text::call(name, arguments))
        .or_else(|| logic::call(name, arguments))
        .or_else(|| collections::inspect(name, arguments))
        .or_else(|| ids::call(name, arguments, target))
        .or_else(|| numbers::call(name, arguments))
        .or_else(|| encoding::call(name, arguments))
        .or_else(|| network::call(name, arguments))
        .unwrap_or_else(|| unknown(name, arguments));
    let result = match (name, arguments) {
        ("base64", [content]) => result.encoding(Encoding::Base64, content.clone()),
        _ => result,
    };
    Outcome::Computed(
        result.marked(arguments.iter().fold(Marks::NONE, |all, it| all | it.all_marks())),
    )
}

fn unknown(name: &str, arguments: &[Value]) -> Value {
    let never_null = matches!(
        name,
        "add"
            | "sub"
            | "mul"
            | "div"
            | "mod"
            | "int"
            | "min"
            | "max"
            | "length"
            | "bool"
            | "and"
            | "or"
            | "not"
            | "equals"
            | "empty"
            | "contains"
            | "concat"
            | "format"
            | "string"
            | "base64"
            | "substring"
            | "replace"
            | "trim"
            | "take"
            | "skip"
            | "split"
            | "join"
            | "padleft"
            | "uri"
            | "union"
            | "array"
            | "range"
            | "resourceid"
    );
    let unknown = Unknown::derived(&format!("{name}()"), arguments);
    Unknown { nullable: !never_null, ..unknown }.into()
}

/// The steps that a call takes, counting the size of its result, which is not yet made.
pub(crate) fn cost(name: &str, arguments: &[Value]) -> usize {
    let count = |index: usize| {
        let count = arguments.get(index).and_then(integer).unwrap_or(0);
        usize::try_from(count.max(0)).unwrap_or(usize::MAX)
    };
    let weight = |index: usize| arguments.get(index).map_or(0, Value::weight);
    let size = |value: &Value| value.children().size_hint().0;
    let occurrences = |pattern: &str| match arguments.first().map(|first| &first.data) {
        Some(Data::String(text)) => text.matches(pattern).count(),
        _ => weight(0),
    };
    let bytes = arguments.iter().map(Value::weight).fold(0, usize::saturating_add);
    let (bytes, values) = match name {
        "createobject" | "createarray" | "lambdavariables" => (0, 0),
        "length" | "empty" | "tryget" | "first" | "last"
            if arguments.iter().all(is_known_collection_or_key) =>
        {
            (0, arguments.first().map_or(0, size) / 32)
        }
        "range" => (0, count(1)),
        "padleft" => (bytes.saturating_add(count(1)), 0),
        "replace" => {
            let pattern = arguments.get(1).and_then(Value::as_str).unwrap_or_default();
            (bytes.saturating_add(occurrences(pattern).saturating_mul(weight(2))), 0)
        }
        "format" => {
            let heaviest = arguments.iter().skip(1).map(Value::weight).max().unwrap_or(0);
            (bytes.saturating_add(occurrences("{").saturating_mul(heaviest)), 0)
        }
        "join" => {
            (bytes.saturating_add(arguments.first().map_or(0, size).saturating_mul(weight(1))), 0)
        }
        "split" => (bytes, (weight(0) / 2).saturating_mul(arguments.get(1).map_or(1, size).max(1))),
        "json" | "base64tojson" => (bytes, weight(0) / 2),
        "flatten" | "items" | "union" | "shallowmerge" => (bytes, bytes / 16),
        _ => (bytes, arguments.iter().map(size).sum()),
    };
    (bytes / Budget::BYTES_PER_STEP).saturating_add(values)
}

/// Whether looking into a value takes no pass over all of it.
fn is_known_collection_or_key(value: &Value) -> bool {
    value.is_known() && value.as_str().is_none_or(|text| text.len() < Budget::BYTES_PER_STEP)
}
