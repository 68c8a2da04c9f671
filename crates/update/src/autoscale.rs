//! How many instances a scale set runs when autoscale decides that.

use super::diff::is_ignored;
use super::{Change, Outcome, Update};
use crate::field::Field;
use crate::logic::Truth;
use crate::model::ScaleSet;

const KIND: &str = "microsoft.insights/autoscalesettings";

/// The `capacity` of each autoscale profile that drives a scale set. `None` without autoscale.
fn capacities<'a>(set: &ScaleSet<'a>) -> Option<Vec<Field<'a>>> {
    let setting = set.stack.of_kind(KIND).find(|setting| {
        set.stack.target(setting.get("properties.targetResourceUri")) == Some(set.resource)
            && !setting.get("properties.enabled").is_false().holds()
    })?;
    Some(setting.get("properties.profiles").items().map(|it| it.get("capacity")).collect())
}

/// A number of instances, with the setting that gives it.
type Bound<'a> = (f64, Field<'a>);

/// The fewest and the most instances that a scale set runs, if they are known.
pub(super) fn bounds<'a>(set: &ScaleSet<'a>) -> Option<[Bound<'a>; 2]> {
    let bound = |field: Field<'a>| Some((field.number().value()?, field));
    let Some(capacities) = capacities(set) else {
        return bound(set.get("sku.capacity")).map(|fixed| [fixed, fixed]);
    };
    let mut found: Option<[Bound<'a>; 2]> = None;
    for capacity in capacities {
        let (low, high) = (bound(capacity.get("minimum"))?, bound(capacity.get("maximum"))?);
        let [least, most] = found.unwrap_or([low, high]);
        found = Some([
            if low.0 < least.0 { low } else { least },
            if high.0 > most.0 { high } else { most },
        ]);
    }
    found
}

/// The changes to the range within which autoscale keeps the scale set.
pub(super) fn changed_range<'a>(update: &Update<'a>) -> Vec<Change<'a>> {
    let [was_scaled, is_scaled] = [update.old, update.set].map(|set| capacities(&set).is_some());
    let both = bounds(&update.old).zip(bounds(&update.set)).filter(|_| is_scaled);
    let Some(([old_least, old_most], [least, most])) = both else { return Vec::new() };
    let mut changes = Vec::new();
    if most.0 < old_most.0 {
        let reason = "Autoscale deletes the instances above the new maximum, with their disks.";
        changes.push(Change::plain(old_most.1, most.1, Outcome::DeletesInstances, reason));
    } else if was_scaled && most.0 > old_most.0 {
        changes.push(Change::plain(old_most.1, most.1, Outcome::InPlace, ""));
    }
    if was_scaled && least.0 != old_least.0 {
        changes.push(Change::plain(old_least.1, least.1, Outcome::InPlace, ""));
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
    capacities(&set).map(|_| Change { certain: false, holds: Truth::PROBABLY, ..change })
}
