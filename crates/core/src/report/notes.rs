//! What the owner of a scale set should know even though nothing is wrong.

use vmsslint_api::Effect;

use crate::model::ScaleSet;
use crate::preview::foresee;

/// What a change to the scale set's custom data will do.
pub(super) fn of(set: &ScaleSet<'_>) -> Option<String> {
    let data = Some(set.vm.get("osProfile.customData")).filter(|data| data.is_set().holds())?;
    let foreseen = foresee(set, data)?;
    let effect = match foreseen.effect {
        Effect::Refused => "is probably refused",
        Effect::Replaces => "replaces the scale set",
        Effect::ReplacesInstances => "replaces the running instances",
        Effect::Reimages if foreseen.is_sure => "wipes the running instances",
        Effect::Reimages => "may wipe the running instances",
        _ => "does not reach running instances",
    };
    Some(format!("A change to {data} {effect}. {}", foreseen.reason))
}
