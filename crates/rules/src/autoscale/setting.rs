//! An autoscale setting, its target and its profiles.

use super::samples::{SETTING, WITH_RULES};
use crate::lower::SCALE_SET;
use crate::rule::row::prelude::*;

pub(super) const KIND: &str = "microsoft.insights/autoscalesettings";

pub(super) const FOR_SCALE_SET: Condition =
    fact("", &Fact::of(|it| may_drive_scale_set(it.resource).into()));
pub(super) const AUTOSCALE: Scope = resources(&SETTING).only_if(&[FOR_SCALE_SET]);
pub(super) const SCALE_RULE: Scope =
    resources(&WITH_RULES).each("properties.profiles[].rules[]").only_if(&[FOR_SCALE_SET]);

/// The scale set that a resource drives, if it is an autoscale setting, and whether it is on.
pub(crate) fn driven(setting: Resource<'_>) -> Option<(ScaleSet<'_>, Truth<'_>)> {
    (setting.kind == KIND).then_some(())?;
    let set = ScaleSet::new(setting.stack.target(setting.get("properties.targetResourceUri"))?)?;
    Some((set, !setting.get("properties.enabled").is_false()))
}

/// The `capacity` of each profile of an autoscale setting.
pub(super) fn capacities(setting: Resource<'_>) -> impl Iterator<Item = Field<'_>> {
    let profiles = (setting.kind == KIND).then(|| setting.get("properties.profiles").items());
    profiles.into_iter().flatten().map(|profile| profile.get("capacity"))
}

/// The scale set's capacity, or the maximum of an autoscale profile if that is known to be more.
pub(crate) fn largest_count<'a>(set: &ScaleSet<'a>) -> Field<'a> {
    let drives = |it: &Resource<'a>| {
        driven(*it).is_some_and(|(own, is_on)| own.resource == set.resource && is_on.holds())
    };
    let maxima =
        set.stack.of_kind(KIND).filter(drives).flat_map(capacities).map(|it| it.get("maximum"));
    maxima.fold(set.get("sku.capacity"), |most, it| {
        if it.number().value() > most.number().value() { it } else { most }
    })
}

/// Whether a resource is an autoscale setting, other than for something that is no scale set.
pub(super) fn may_drive_scale_set(setting: Resource<'_>) -> bool {
    setting.kind == KIND
        && is_scale_set(setting, setting.get("properties.targetResourceUri")) != Some(false)
}

/// Whether an ID is that of a scale set, if that is known.
pub(super) fn is_scale_set<'a>(setting: Resource<'a>, id: Field<'a>) -> Option<bool> {
    let by_id = setting.stack.id(id).value().map(|id| id.kind() == SCALE_SET);
    let by_reference = || Some(id.reference()?.kind.ends_with("_virtual_machine_scale_set"));
    setting.stack.target(id).map(|it| it.kind == SCALE_SET).or(by_id).or_else(by_reference)
}

/// The profiles of an autoscale setting for a scale set.
pub(super) fn profiles(setting: Resource<'_>) -> Vec<Field<'_>> {
    let list = may_drive_scale_set(setting).then(|| setting.get("properties.profiles"));
    list.into_iter().flat_map(Field::items).collect()
}
