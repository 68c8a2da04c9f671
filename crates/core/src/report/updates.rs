//! What a change does to a scale set, as the report lists it.

use vmsslint_api::{self as api, Effect, build};

use super::Locator;
use crate::field::quoted;
use crate::model::Stack;
use crate::rule::Place;
use crate::update::{Change, Outcome, Update};

pub(crate) fn listed<'a>(
    locator: Locator<'a>,
    stack: &Stack<'a>,
    update: &Update<'a>,
) -> api::Update {
    let is_refused = (update.is_guarded() | update.name_is_taken()).holds();
    let change = |change: &Change<'a>| {
        let span = locator.span(Place::Field(change.to), Some(update.set.resource));
        let (file, range, side) = locator.locate(span.unwrap_or(update.set.header));
        let (from, to) = change.values();
        let effect = match change.outcome {
            Outcome::Replaces if is_refused => Effect::Refused,
            outcome => outcome.effect(),
        };
        let (setting, certain) = (change.setting.clone(), change.certain);
        build!(api::Change { setting, effect, certain, from, to, file, range, side })
    };
    let environment = stack.reading.environment().and_then(|name| name.rsplit('/').next());
    let environment = environment.map(|name| format!(" with {name}"));
    build!(api::Update {
        scale_set: format!("{}{}", update.set.address, environment.unwrap_or_default()),
        root: stack.root_among_several().map(str::to_owned),
        summary: summary(update, is_refused),
        changes: update.changes.iter().map(change).collect(),
    })
}

/// A notice for when the earlier state has scale sets, and yet each present one counts as new.
pub(crate) fn nothing_matched<'a>(
    before: &'a [Stack<'a>],
    updates: &[api::Update],
) -> Option<String> {
    const NOTICE: &str = "No scale set from before the change has the name or the address of one \
        after it, so nothing was compared and all count as new.";
    let is_new = |it: &api::Update| it.changes.iter().any(|it| it.effect == Effect::Creates);
    let had_one = before.iter().flat_map(Stack::scale_sets).any(|set| !set.is_off());
    (had_one && !updates.is_empty() && updates.iter().all(is_new)).then(|| NOTICE.into())
}

fn summary(update: &Update<'_>, is_refused: bool) -> String {
    let Some(gravest) = update.changes.first() else { return "Nothing changes.".into() };
    let effect = match gravest.outcome.effect() {
        Effect::Creates => return "The scale set is new.".into(),
        Effect::Destroys if !gravest.holds.is_sure() => {
            return "The scale set is removed, and may be destroyed with all its instances.".into();
        }
        Effect::Destroys => return "The scale set is destroyed, with all its instances.".into(),
        Effect::InPlace => {
            return "Everything changes in place.".into();
        }
        Effect::Replaces if is_refused => "needs a replacement, which is refused".into(),
        Effect::Replaces if update.loses_scale_set().holds() => {
            "destroys the scale set, and creating it again then fails".into()
        }
        Effect::Replaces => "replaces the scale set, with all its instances".into(),
        Effect::Refused if gravest.holds.is_sure() => "is refused".into(),
        Effect::Refused => "is probably refused".into(),
        Effect::DeletesInstances => "deletes instances".into(),
        Effect::Reimages => format!("reimages every instance{}", update.pace()),
        Effect::Restarts => format!("restarts every instance{}", update.pace()),
        Effect::NotApplied => "is silently not applied".into(),
        _ => format!("reaches only new instances; for the rest, run {}", gravest.command()),
    };
    let setting = quoted(&gravest.setting);
    match gravest.certain {
        true => format!("The change to {setting} {effect}."),
        false => format!("{setting} may change, and such a change {effect}."),
    }
}
