//! How many instances a scale set runs when autoscale decides that.

use super::diff::{compare, is_ignored};
use super::equality::{Likeness, States};
use super::{Change, Outcome, Update};
use crate::field::Field;
use crate::logic::Truth;
use crate::model::{Resource, ScaleSet};

const KIND: &str = "microsoft.insights/autoscalesettings";

/// The autoscale setting that drives a scale set.
fn setting<'a>(set: &ScaleSet<'a>) -> Option<Resource<'a>> {
    settings(set).find(|it| !it.get("properties.enabled").is_false().holds())
}

fn settings<'a>(set: &ScaleSet<'a>) -> impl Iterator<Item = Resource<'a>> {
    let target = |it: &Resource<'a>| set.stack.target(it.get("properties.targetResourceUri"));
    set.stack.of_kind(KIND).filter(move |it| target(it) == Some(set.resource))
}

fn profiles(setting: Resource<'_>) -> impl Iterator<Item = Field<'_>> {
    setting.get("properties.profiles").items()
}

/// A number of instances, with the setting that gives it.
type Bound<'a> = (f64, Field<'a>);

/// The fewest and the most instances that a scale set runs, if they are known.
pub(super) fn bounds<'a>(set: &ScaleSet<'a>) -> Option<[Bound<'a>; 2]> {
    let bound = |field: Field<'a>| Some((field.number().value()?, field));
    let Some(setting) = setting(set) else {
        return bound(set.get("sku.capacity")).map(|fixed| [fixed, fixed]);
    };
    let mut found: Option<[Bound<'a>; 2]> = None;
    for capacity in profiles(setting).map(|it| it.get("capacity")) {
        let (low, high) = (bound(capacity.get("minimum"))?, bound(capacity.get("maximum"))?);
        let [least, most] = found.unwrap_or([low, high]);
        found = Some([
            if low.0 < least.0 { low } else { least },
            if high.0 > most.0 { high } else { most },
        ]);
    }
    found
}

const ABOVE_MAXIMUM: &str =
    "Autoscale deletes the instances above the new maximum, with their disks.";

/// The changes to how autoscale drives the scale set.
pub(super) fn changes<'a>(update: &Update<'a>) -> Vec<Change<'a>> {
    let (old, set) = (update.old, update.set);
    let whole = |it| Change::whole(it, Outcome::InPlace, "");
    let mut changes = Vec::new();
    match (setting(&old), setting(&set)) {
        (Some(was), Some(now)) => {
            changes = changed_limits(was, now);
            let differences = compare(was, now).differences;
            let others = differences
                .iter()
                .filter(|it| !it.to.keys().last().is_some_and(|key| LIMITS.contains(key)));
            let certain = others.map(|it| it.certain).max();
            changes.extend(certain.map(|certain| Change { certain, ..whole(now) }));
        }
        // What Azure reports of a scale set does not show its autoscale.
        (None, Some(now)) if !old.is_live() => changes.push(whole(now)),
        // A deployment leaves alone what its template does not list.
        (Some(was), None) if set.terraform.is_some() || settings(&set).next().is_some() => {
            changes.push(whole(was));
        }
        _ => {}
    }
    if let Some(([_, from], [_, to])) = bounds(&old).zip(bounds(&set))
        && to.0 < from.0
        && setting(&set).is_some()
        && !changes.iter().any(|it| it.outcome == Outcome::DeletesInstances)
    {
        changes.push(Change::plain(from.1, to.1, Outcome::DeletesInstances, ABOVE_MAXIMUM));
    }
    changes
}

const LIMITS: [&str; 2] = ["maximum", "minimum"];
/// Azure allows no more, and each is compared with all the old ones.
const MOST_PROFILES: usize = 20;

/// The limits that differ between two profiles of the same name.
fn changed_limits<'a>(old: Resource<'a>, new: Resource<'a>) -> Vec<Change<'a>> {
    let states = States { old: old.stack, new: new.stack };
    let mut left: Vec<_> = profiles(old).take(MOST_PROFILES).collect();
    let mut changes = Vec::new();
    for profile in profiles(new).take(MOST_PROFILES) {
        let name = |it: Field<'a>| it.get("name").value().map(|name| name.fingerprint());
        let Some(at) = left.iter().position(|it| name(*it) == name(profile)) else { continue };
        let was = left.remove(at);
        for key in LIMITS {
            let [from, to] = [was, profile].map(|it| it.get("capacity").get(key));
            let likeness = states.compare(key, from, to);
            if likeness == Likeness::Same || to.value().is_none() || is_ignored(new, to) {
                continue;
            }
            let rises = from.number().zip(to.number()).is(|(old, new)| new >= old).holds();
            let change = match key == "maximum" && !rises {
                true => Change::plain(from, to, Outcome::DeletesInstances, ABOVE_MAXIMUM),
                false => Change::plain(from, to, Outcome::InPlace, ""),
            };
            let certain = likeness == Likeness::Differs;
            changes.push(Change { certain, holds: Truth::PROBABLY | certain, ..change });
        }
    }
    changes
}

/// Any update sends the written number of instances, whatever autoscale has made of it.
pub(super) fn reset_capacity<'a>(update: &Update<'a>) -> Option<Change<'a>> {
    let set = update.set;
    let capacity = set.request().get("sku.capacity");
    let is_sent = capacity.is_set().holds() && !is_ignored(set.resource, capacity);
    let is_listed = update.changes.iter().any(|change| change.to == capacity);
    // A plan and a running scale set show the real number, which is compared like any other.
    let is_real = set.is_planned() || update.old.is_live();
    if update.changes.is_empty() || !is_sent || is_listed || is_real {
        return None;
    }
    let reason = "Autoscale manages the instance count, and this update resets it to the value in \
        the configuration. Azure deletes any extra instances.";
    let change = Change::plain(capacity, capacity, Outcome::DeletesInstances, reason);
    setting(&set).map(|_| Change { certain: false, holds: Truth::PROBABLY, ..change })
}
