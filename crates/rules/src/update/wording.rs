//! What the rules on updates share.

use crate::rule::prelude::*;
use vmsslint_preview::{Change, Outcome, Update};

pub(super) const UPGRADE_GUIDE: &str = "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-upgrade-scale-set";
pub(super) const UPGRADE_POLICY: &str = "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-upgrade-policy";

pub(super) const CUSTOM_IMAGE: &str = "
    source_image_id        = data.azurerm_image.app.id
    source_image_reference = null";
pub(super) const LINUX: &Example = &Example::passes(Base::Linux, "");
pub(super) const ARM: &Example = &Example::passes(Base::Arm, "");

pub(super) const SIDE_BY_SIDE: &str = "Keep the old value, or create a second scale set under \
    another name, move the load to it, and then delete this one.";

/// The rest of a rule on what a change does, and of one on a change that fails.
pub(super) const EFFECT: Rule = Rule { stage: Stage::Update, ..Rule::of(&[]) };
pub(super) const REFUSAL: Rule = Rule { severity: Severity::Error, ..EFFECT };

/// The check that reports the changes with one outcome.
macro_rules! on {
    ($outcome:ident, $finish:expr) => {
        Check::Update(|update, out| report(update, Outcome::$outcome, out, $finish))
    };
}
pub(super) use on;

/// Finishes the finding on a group of changes with its help and fixes.
type Finish<'a> = fn(&Update<'a>, &[&Change<'a>], Finding<'a>) -> Finding<'a>;

/// Reports the changes with one outcome: one finding for all that have the same reason.
pub(super) fn report<'a>(
    update: &Update<'a>,
    outcome: Outcome,
    out: &mut Findings<'a>,
    finish: Finish<'a>,
) {
    let mut groups: Vec<Vec<&Change<'a>>> = Vec::new();
    for change in update.with(outcome) {
        match groups.iter_mut().find(|group| group[0].reason == change.reason) {
            Some(group) => group.push(change),
            None => groups.push(vec![change]),
        }
    }
    for group in groups {
        let holds = Truth::any(group.iter().map(|change| change.holds));
        out.when(holds, || finish(update, &group, described(group[0], &group[1..])));
    }
    for (_, open) in update.open.iter().filter(|(own, _)| *own == outcome) {
        out.when(*open, || Finding::at(&update.set, ""));
    }
}

/// The finish for a change that no order of steps makes possible.
pub(super) fn refused<'a>(
    update: &Update<'a>,
    changes: &[&Change<'a>],
    finding: Finding<'a>,
) -> Finding<'a> {
    finding.help(SIDE_BY_SIDE).fix(update.reverting(changes))
}

/// The fix that moves to the release in which the provider no longer does this.
pub(super) fn raising<'a>(update: &Update<'a>, change: &Change<'a>) -> Option<Fix<'a>> {
    Fix::raising_provider(update.set.resource, update.set.azurerm?, change.mended?)
}

/// Adds to the message how many instances go at a time, unless its reason says so already.
pub(super) fn pace<'a>(
    update: &Update<'a>,
    changes: &[&Change<'a>],
    finding: Finding<'a>,
) -> Finding<'a> {
    let loses_jobs = update.rollout().is_some_and(|rollout| rollout.loses_jobs);
    let finding =
        if loses_jobs { finding.adding("The agents' running jobs are lost.") } else { finding };
    let pace = update.pace();
    if pace.is_empty() || changes[0].states_pace() {
        return finding;
    }
    finding.adding(&format!("This affects the instances{}.", &pace[1..]))
}

fn described<'a>(first: &Change<'a>, others: &[&Change<'a>]) -> Finding<'a> {
    let more = match others {
        [] => String::new(),
        [other] => format!(", and {}", other.stated()),
        _ => format!(", with {} more settings", others.len()),
    };
    let finding = Finding::at(first.to, format!("{}{more}. {}", first.stated(), first.reason));
    let finding = finding.related(first.from, "This was the value before the change.");
    others.iter().fold(finding, |finding, it| finding.related(it.to, format!("{}.", it.stated())))
}
