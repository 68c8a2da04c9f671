//! Finds a setting that has changed although the fix was not about it.

use vmsslint_source::{Data, Value, is_same_name};

use crate::field::Step;

/// The path of the first difference that is no target, holds none and lies in none.
pub(super) fn stray<'v>(
    old: &'v Value,
    new: &'v Value,
    targets: &[&[Step<'_>]],
) -> Option<Vec<Step<'v>>> {
    if targets.iter().any(|target| target.is_empty()) || old.same(new) {
        return None;
    }
    let inside = |step: Step<'v>, old: Option<&'v Value>, new: Option<&'v Value>| {
        let rest = targets.iter().filter(|it| is_same(it[0], step)).map(|it| &it[1..]);
        let rest: Vec<_> = rest.collect();
        let below = match (old, new) {
            (Some(old), Some(new)) => stray(old, new, &rest),
            (one, other) => (rest.is_empty() && !is_nothing(one.or(other)?)).then(Vec::new),
        };
        Some([vec![step], below?].concat())
    };
    // Each instance holds the whole `for_each`, and shows by its other settings what it takes of it.
    let is_block = old.origin.as_ref().is_some_and(|origin| origin.syntax.is_block());
    match (&old.data, &new.data) {
        (Data::Object(a), Data::Object(b)) => (a.members.iter().chain(&b.members))
            .filter(|(key, _)| !(is_block && &**key == "for_each"))
            .find_map(|(key, _)| inside(Step::Key(key), old.get(key), new.get(key))),
        (Data::List(a), Data::List(b)) if a.items.len() <= b.items.len() => (0..b.items.len())
            .find_map(|at| inside(Step::Index(at), a.items.get(at), b.items.get(at))),
        _ => targets.is_empty().then(Vec::new),
    }
}

fn is_same(a: Step<'_>, b: Step<'_>) -> bool {
    match (a, b) {
        (Step::Key(a), Step::Key(b)) => is_same_name(a, b),
        _ => a == b,
    }
}

/// A null, or the blocks of a `dynamic` that makes none.
fn is_nothing(value: &Value) -> bool {
    value.is_null() || (value.origin.is_none() && value.as_list().is_some_and(<[_]>::is_empty))
}
