//! How a disruptive change goes through the instances, in numbers.

use vmsslint_api::{Batches, Pace, Rollout, build};

use super::case::surges;
use super::{Outcome, Update, autoscale};
use crate::model::duration;

/// Azure's share of the instances in one batch, where no policy gives it.
const DEFAULT_PERCENT: f64 = 20.0;

impl Update<'_> {
    /// `None` when no running instance is disrupted, or when the upgrade mode is unknown.
    pub fn rollout(&self) -> Option<Rollout> {
        let disrupts = |outcome: &Outcome| *outcome != Outcome::DeletesInstances;
        let outcome = self.changes.iter().map(|change| change.outcome).find(disrupts)?;
        let policy = self.set.get("properties.upgradePolicy.rollingUpgradePolicy");
        let mode = self.set.upgrade_mode().text().or("Manual").value();
        let mode_is = |word| mode.is_some_and(|mode| mode.eq_ignore_ascii_case(word));
        let pace = match outcome {
            Outcome::UpgradesOs if surges(&self.set).holds() => Pace::Surge,
            Outcome::UpgradesOs => Pace::InBatches,
            Outcome::ReplacesInstances => Pace::Surge,
            Outcome::Reimages | Outcome::Restarts if mode_is("Manual") => Pace::OneAtATime,
            Outcome::Reimages | Outcome::Restarts if mode_is("Automatic") => Pace::AllAtOnce,
            Outcome::Reimages | Outcome::Restarts if mode_is("Rolling") => Pace::InBatches,
            _ => return None,
        };
        let mut rollout = build!(Rollout { pace, loses_jobs: self.set.is_agent_pool() });
        if matches!(pace, Pace::InBatches | Pace::Surge) {
            let percent = policy.get("maxBatchInstancePercent").number().or(DEFAULT_PERCENT);
            let pause = policy.get("pauseTimeBetweenBatches").text().look_up(duration::seconds);
            rollout.batch_percent = percent.value().map(|percent| percent as u32);
            rollout.pause_seconds = pause.or(0.0).value().map(|seconds| seconds as u32);
        }
        let bounds = autoscale::bounds(&self.set).into_iter().flatten();
        let bounds = bounds.filter(|(_, field)| !field.is_sensitive());
        rollout.batches = bounds.filter_map(|(count, _)| batches(&rollout, count as u32)).collect();
        rollout.batches.dedup();
        Some(rollout)
    }
}

fn batches(rollout: &Rollout, instances: u32) -> Option<Batches> {
    let size = match rollout.pace {
        Pace::OneAtATime => 1,
        Pace::AllAtOnce => instances,
        _ => instances.saturating_mul(rollout.batch_percent?) / 100,
    };
    let size = size.max(1).min(instances);
    let count = instances.div_ceil(size.max(1));
    let pause = rollout.pause_seconds.unwrap_or(0);
    let pauses = if pause > 0 { count.saturating_sub(1) } else { 0 };
    Some(build!(Batches {
        instances,
        count,
        size,
        pauses,
        paused_seconds: pauses.saturating_mul(pause),
        least_capacity: if rollout.pace == Pace::Surge { instances } else { instances - size },
    }))
}
