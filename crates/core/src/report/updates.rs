//! What a change does to a scale set, as the report lists it.

use std::collections::BTreeSet;

use vmsslint_api::{self as api, Effect, Unchecked, UncheckedKind, build};
use vmsslint_source::paths;

use super::Locator;
use crate::field::quoted;
use crate::model::Stack;
use crate::preview::{Change, Obstacle, Outcome, Uncompared, Update};
use crate::rule::Place;
use crate::{FRONTENDS, Role};

/// What the previews of all scale sets add to a report.
#[derive(Default)]
pub(crate) struct Previews {
    pub(crate) updates: Vec<api::Update>,
    pub(crate) uncompared: BTreeSet<Unchecked>,
    /// Whether the state before is Azure's output, which may show only some scale sets.
    is_live: bool,
}

impl Previews {
    pub(crate) fn new<'a>(before: &'a [Stack<'a>]) -> Self {
        let is_live = before.iter().flat_map(Stack::scale_sets).any(|set| set.is_live());
        Self { is_live, ..Self::default() }
    }

    pub(crate) fn add<'a>(&mut self, locator: Locator<'a>, stack: &Stack<'a>, update: &Update<'a>) {
        let mut entry = listed(locator, stack, update);
        if self.is_live && is_new(&entry) {
            entry.summary = "The scale set is new, or is missing from Azure's output.".into();
        }
        self.updates.push(entry);
        for &Uncompared { field, obstacle } in &update.uncompared {
            let (why, remedy) = match obstacle {
                Obstacle::Unknown(needs) => (
                    format!("{} is unknown", quoted(needs)),
                    "Give it a value, or compare with the configuration that was deployed.",
                ),
                Obstacle::Unread(source) => (
                    format!("it comes from {}, which was not read", quoted(source)),
                    "Give both sides the files that it reads, or check a plan.",
                ),
                Obstacle::Withheld => (
                    "Azure does not show its value".into(),
                    "Compare with the configuration that was deployed, or check a plan.",
                ),
            };
            let span = locator.span(Place::Field(field), Some(update.set.resource));
            let reason = format!("{field} could not be compared, because {why}.");
            let entry = Unchecked::new(UncheckedKind::Value, reason, remedy);
            self.uncompared.insert(locator.unchecked(span.unwrap_or(update.set.header), entry));
        }
    }
}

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
        let note = change.note.clone();
        build!(api::Change { setting, effect, certain, from, to, note, file, range, side })
    };
    let environment = stack.reading.environment().map(|name| short_name(name, stack));
    let environment = environment.map(|name| format!(" with {name}"));
    build!(api::Update {
        scale_set: format!("{}{}", update.set.address, environment.unwrap_or_default()),
        root: stack.root_among_several().map(str::to_owned),
        summary: summary(update, is_refused) + &caveat(update),
        changes: update.changes.iter().map(change).collect(),
        rollout: update.rollout(),
    })
}

/// An environment without its folder, unless only that tells it from others.
fn short_name<'n>(name: &'n str, stack: &Stack<'_>) -> &'n str {
    let base = paths::split(name).1;
    let mut others = stack.peers.iter().filter_map(|it| it.environment());
    let is_common = FRONTENDS.role_of_name(name) == Some(Role::Unit)
        || others.any(|it| it != name && paths::split(it).1 == base);
    if is_common { name } else { base }
}

/// A notice for when the earlier state has scale sets, and yet each present one counts as new.
pub(crate) fn nothing_matched<'a>(
    before: &'a [Stack<'a>],
    updates: &[api::Update],
) -> Option<String> {
    const NOTICE: &str = "No scale set from before the change has the name or the address of one \
        after it, so nothing was compared and all count as new.";
    let had_one = before.iter().flat_map(Stack::scale_sets).any(|set| !set.is_off());
    (had_one && !updates.is_empty() && updates.iter().all(is_new)).then(|| NOTICE.into())
}

fn is_new(update: &api::Update) -> bool {
    update.changes.iter().any(|it| it.effect == Effect::Creates && it.to.is_none())
}

/// Names what could not be compared, in a sentence to follow the summary.
fn caveat(update: &Update<'_>) -> String {
    let mut names: Vec<String> = Vec::new();
    for Uncompared { field, .. } in &update.uncompared {
        names.extend(Some(field.to_string()).filter(|name| !names.contains(name)));
    }
    match names.is_empty() {
        true => String::new(),
        false => format!(" {} could not be compared.", names.join(", ")),
    }
}

fn summary(update: &Update<'_>, is_refused: bool) -> String {
    let Some(gravest) = update.changes.first() else { return "Nothing changes.".into() };
    let renaming =
        update.with(Outcome::Creates).next().filter(|_| gravest.outcome == Outcome::InPlace);
    let gravest = renaming.unwrap_or(gravest);
    let effect = match gravest.outcome.effect() {
        Effect::Creates if gravest.is_whole() => return "The scale set is new.".into(),
        Effect::Creates => "creates a second scale set, and leaves the old one running".into(),
        Effect::Destroys if !gravest.holds.is_sure() => {
            return "The scale set is removed, and may be destroyed with all its instances.".into();
        }
        Effect::Destroys => return "The scale set is destroyed, with all its instances.".into(),
        Effect::InPlace => {
            let is_all = update.uncompared.is_empty();
            return if is_all {
                "Everything changes in place."
            } else {
                "The changes found are in place."
            }
            .into();
        }
        Effect::Replaces if is_refused => "needs a replacement, which is refused".into(),
        Effect::Replaces if update.loses_scale_set().holds() => {
            "destroys the scale set, and creating it again then fails".into()
        }
        Effect::Replaces => "replaces the scale set, with all its instances".into(),
        Effect::Refused if gravest.holds.is_sure() => "is refused".into(),
        Effect::Refused => "is probably refused".into(),
        Effect::DeletesInstances => "deletes instances".into(),
        Effect::ReplacesInstances => format!("replaces every instance{}", update.pace()),
        Effect::Reimages if gravest.outcome == Outcome::UpgradesOs => {
            format!("reimages every instance that is not on the newest image{}", update.pace())
        }
        Effect::Reimages => format!("reimages every instance{}", update.pace()),
        Effect::Restarts => format!("restarts every instance{}", update.pace()),
        Effect::NotApplied => "is silently not applied".into(),
        _ => format!("reaches only new instances; for the rest, run {}", update.command()),
    };
    let setting = quoted(&gravest.setting);
    match gravest.certain {
        true => format!("The change to {setting} {effect}."),
        false => format!("{setting} may change, and such a change {effect}."),
    }
}
