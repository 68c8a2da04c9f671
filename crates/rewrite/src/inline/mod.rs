//! Moves an extension that is a resource of its own into its scale set.

mod block;
mod owners;
mod readers;
mod reads;
mod repeat;
mod separate;
mod template;
mod terraform;
mod written;

use super::Outcome;
use crate::field::{Field, quoted};
use crate::fix::Fix;
use crate::model::{Extension, Resource, ScaleSet};

/// An inline extension can wait only for inline ones, so those that it waits for move with it.
/// Where they cannot, it stops waiting for them.
pub(super) fn moving_inline<'a>(
    fix: &Fix<'a>,
    set: &ScaleSet<'a>,
    extensions: &[Resource<'a>],
) -> Outcome<Fix<'a>> {
    let mover = if set.terraform.is_some() { terraform::moving } else { template::moving };
    let mut all = extensions.to_vec();
    for at in 0..MOST_MOVED {
        let Some(&next) = all.get(at) else { break };
        for (_, other) in awaited(set, next) {
            if all.iter().all(|known| known.header != other.header) {
                all.push(other);
            }
        }
    }
    if (2..MOST_MOVED).contains(&all.len())
        && let Ok(fix) = mover(fix.clone(), set, &all)
    {
        let names: Vec<_> = all[1..].iter().map(|it| quoted(it.address)).collect();
        return Ok(fix.note(format!(
            "These move with it, as it waits for them or they stand in for it: {}.",
            names.join(", ")
        )));
    }
    mover(fix.clone(), set, extensions.get(..1).unwrap_or_default())
}

/// A longer chain of extensions is for its author to move.
const MOST_MOVED: usize = 16;

/// The entries of `provisionAfterExtensions` that name separate extensions, each with the one named.
fn awaited<'a>(set: &ScaleSet<'a>, extension: Resource<'a>) -> Vec<(Field<'a>, Resource<'a>)> {
    let named = |entry: Field<'a>| {
        let name = entry.value()?.symbolic()?.to_ascii_lowercase();
        let other = set.separate_extensions().find(|other| other.name().as_ref() == Some(&name));
        Some((entry, other?.separate?))
    };
    Extension::separate(extension)
        .get("provisionAfterExtensions")
        .items()
        .filter_map(named)
        .collect()
}

/// The entries that have to go, as they name an extension that stays separate, and a note on each.
fn unawaited<'a>(
    set: &ScaleSet<'a>,
    extension: Resource<'a>,
    moved: &[Resource<'a>],
) -> Vec<(Field<'a>, String)> {
    let stays = |(_, other): &(_, Resource<'a>)| moved.iter().all(|it| it.header != other.header);
    let noted = |(entry, other): (_, Resource<'a>)| {
        let name = quoted(other.address);
        (entry, format!("It no longer waits for {name}, which is added after the scale set."))
    };
    awaited(set, extension).into_iter().filter(stays).map(noted).collect()
}
