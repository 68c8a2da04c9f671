//! Changes to the resources and data sources whose results a scale set takes.

use vmsslint_source::{Shape, Unknown};

use super::change::changed_keys;
use super::equality::{Likeness, States, find_unknown};
use super::{Change, Outcome, Update};
use crate::field::{Dialect, Field, Tree, quoted};
use crate::logic::Truth;
use crate::model::ScaleSet;

/// The replacements that `replace_triggered_by` asks for.
pub(super) fn triggers<'a>(update: &Update<'a>) -> Vec<Change<'a>> {
    const REASON: &str = "What it names changes, so Terraform destroys the scale set, with all its \
        instances and their disks, and creates it again.";
    let of = |set: ScaleSet<'a>| set.stack.reading.triggers.get(set.address);
    let (Some(old), Some(new)) = (of(update.old), of(update.set)) else { return Vec::new() };
    let states = States { old: update.old.stack, new: update.set.stack };
    let change = |entry: Field<'a>| {
        let name = entry.value()?.as_str()?;
        let likeness = states.values(old.get(name)?, new.get(name)?);
        let certain = likeness == Likeness::Differs;
        (likeness != Likeness::Same).then(|| Change {
            certain,
            holds: Truth::PROBABLY | certain,
            note: Some(format!("It names {}.", quoted(name))),
            ..Change::plain(entry, entry, Outcome::Replaces, REASON)
        })
    };
    update
        .lifecycle("replace_triggered_by")
        .into_iter()
        .flat_map(Field::items)
        .filter_map(change)
        .collect()
}

/// The argument that makes the same data source or resource give another result.
pub(super) fn changed_argument<'a>(update: &Update<'a>, to: Field<'a>) -> Option<String> {
    let tree = Tree { dialect: Dialect::Terraform, ..*to.tree() };
    let describe = |address: &str| {
        let [old, new] = [update.old, update.set].map(|set| set.stack.reading.asked.get(address));
        let (old, new) = (Field::root(old?, tree), Field::root(new?, tree));
        let key = *changed_keys(old, new).first()?;
        let argument = Change::plain(old.member(key), new.member(key), Outcome::InPlace, "");
        // What a secret is made from may be one too.
        let words =
            if to.is_sensitive() { format!("{} changes", quoted(key)) } else { argument.stated() };
        Some(format!("In {}, {words}.", quoted(address)))
    };
    let of_result = |unknown: &Unknown| match &unknown.shape {
        Shape::Attribute(reference) => describe(&reference.address),
        _ => None,
    };
    find_unknown(to.value()?, &of_result, 0)
}
