//! Reads from an extension's scale set ID which scale sets it goes to.

use vmsslint_terraform::rewrite::expression::{
    bare, call_arguments, conditional, literal, operand, tuple_items,
};
use vmsslint_terraform::rewrite::traversals;

use crate::module::Module;

/// Locals and choices nest no deeper in an ID.
const DEEPEST: usize = 6;
/// No ID is chosen among more at once, and each may lead to as many again.
const WIDEST: usize = 4;

/// A scale set block that the ID may name.
pub(super) struct Owner {
    pub(super) address: String,
    /// The expression that picks an instance.
    pub(super) index: Option<String>,
    /// The conditions under which it is the one.
    pub(super) conditions: Vec<String>,
}

/// `None` if the ID is computed in another way than by a choice among references.
pub(super) fn owners(module: &Module<'_>, id: &str) -> Option<Vec<Owner>> {
    within(module, id, DEEPEST)
}

fn within(module: &Module<'_>, id: &str, depth: usize) -> Option<Vec<Owner>> {
    let (id, depth) = (bare(id), depth.checked_sub(1)?);
    let all = |ids: &[&str]| {
        (ids.len() <= WIDEST).then_some(())?;
        let found: Option<Vec<_>> = ids.iter().map(|id| within(module, id, depth)).collect();
        Some(found?.into_iter().flatten().collect::<Vec<_>>())
    };
    if literal(id).is_some_and(|text| text.is_empty() || text == "null") {
        return Some(Vec::new());
    }
    if let Some([condition, yes, no]) = conditional(id) {
        let (mut yes, mut no) = (all(&[yes])?, all(&[no])?);
        yes.iter_mut().for_each(|owner| owner.conditions.push(condition.into()));
        no.iter_mut().for_each(|owner| owner.conditions.push(negated(condition)));
        return Some(yes.into_iter().chain(no).collect());
    }
    if let Some(items) = tuple_items(id) {
        return all(&items);
    }
    if let Some((function, arguments)) = call_arguments(id) {
        return match (function, &arguments[..]) {
            ("element", [list, index]) => {
                let mut owners = all(&[list])?;
                if let [only] = &mut owners[..] {
                    only.index = Some(bare(index).into());
                }
                Some(owners)
            }
            ("try" | "coalesce" | "coalescelist" | "one" | "join" | "concat", _) => all(&arguments),
            _ => None,
        };
    }
    let segments = traversals(id).into_iter().next()?;
    let names: Vec<_> = segments.iter().map(|segment| &id[segment.name.clone()]).collect();
    if segments[0].name.start > 0 || segments.last()?.indices.end < id.len() {
        return None;
    }
    let address = format!("{}.{}", names[0], names.get(1)?);
    match names[..] {
        ["local", ..] => all(&[&(module.declaration(&address)? + &id[segments[1].name.end..])]),
        [_, _, "id"] => {
            let index = segments[1..].iter().find_map(|it| index(&id[it.indices.clone()]));
            Some(vec![Owner { address, index: index.map(Into::into), conditions: Vec::new() }])
        }
        _ => None,
    }
}

/// The expression in `[0]` or `.0`. A splat has none.
pub(super) fn index(indices: &str) -> Option<&str> {
    let inside = indices.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.or(indices.strip_prefix('.')).map(str::trim).filter(|index| *index != "*").map(bare)
}

pub(super) fn negated(condition: &str) -> String {
    match condition.strip_prefix('!').filter(|rest| operand(rest) == *rest) {
        Some(rest) => bare(rest).into(),
        None => format!("!{}", operand(condition)),
    }
}
