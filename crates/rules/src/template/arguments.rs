//! What a parameter file gives a template.

use rustc_hash::FxHashMap;
use vmsslint_source::Value;

use crate::model::Stack;

pub(super) struct Argument<'a> {
    pub(super) name: &'a str,
    /// Its `{ "value": … }` object.
    pub(super) entry: &'a Value,
    pub(super) declaration: Option<&'a Value>,
}

/// The entries of the parameter file, if the template has a scale set and so is ours to check.
pub(super) fn arguments<'a>(stack: &'a Stack<'a>) -> Vec<Argument<'a>> {
    let Some(written) = written(stack).filter(|_| stack.scale_sets().next().is_some()) else {
        return Vec::new();
    };
    let declared: FxHashMap<_, _> =
        members(&written.declared).map(|(name, it)| (name.to_lowercase(), it)).collect();
    let argument = |(name, entry): (&'a str, _)| Argument {
        name,
        entry,
        declaration: declared.get(&name.to_lowercase()).copied(),
    };
    members(&written.given).map(argument).collect()
}

/// The parameters that the template declares and the file does not give.
pub(super) fn not_given<'a>(stack: &'a Stack<'a>) -> impl Iterator<Item = &'a str> {
    written(stack).into_iter().flat_map(|written| {
        let names = members(&written.declared).map(|(name, _)| name);
        names.take(MOST_PARAMETERS).filter(|name| written.given.get_ignoring_case(name).is_none())
    })
}

/// The most parameters that a template may declare.
const MOST_PARAMETERS: usize = 256;

fn written<'a>(stack: &'a Stack<'a>) -> Option<&'a vmsslint_source::Arguments> {
    stack.reading.arguments.as_ref()
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.members().iter().map(|(name, value)| (&**name, value))
}
