//! What a change does to a running scale set.
//!
//! The two states are paired (`pairing`), their models compared (`diff`), and each difference is
//! looked up in one table of effects (`effects`). Rules, the summary, the note on custom data and
//! the safety of fixes all read that table.
//!
//! This crate is internal to vmsslint and knows no format. Its API may change in any release.

mod autoscale;
mod case;
mod change;
mod classify;
mod cost;
mod deployed;
mod diff;
mod effects;
mod equality;
mod features;
mod linked;
mod outcome;
mod pairing;
mod replacement;
mod resize;
mod revert;
mod rollout;
mod uncompared;
mod upstream;

pub use case::deployed_os_disk_gib;
pub use change::Change;
pub use classify::{foresee, removed, unchanged, updates};
pub use cost::cost;
pub use deployed::laid_over;
pub use features::keeping_instances;
pub use outcome::Outcome;
pub use pairing::{former_addresses, pair_stacks};
pub use uncompared::{Obstacle, Uncompared};
use vmsslint_api::Pace;
use vmsslint_azurerm::provider;
use vmsslint_model::{self as model, field, fix, logic, property, words};

use crate::field::Field;
use crate::logic::Truth;
use crate::model::ScaleSet;

/// What a change does to one scale set.
pub struct Update<'a> {
    /// The scale set after the change or, when it is taken away, before it.
    pub set: ScaleSet<'a>,
    /// The scale set before the change or, when it is new, after it.
    pub old: ScaleSet<'a>,
    /// The most severe first.
    pub changes: Vec<Change<'a>>,
    /// The settings whose new value could not be compared with the old one.
    pub uncompared: Vec<Uncompared<'a>>,
    /// The refusals that unknown values leave open.
    pub open: Vec<(Outcome, Truth<'a>)>,
    /// The rules by which creating the scale set fails.
    pub creation_faults: Vec<&'static str>,
}

impl<'a> Update<'a> {
    /// The changes with one outcome, the certain ones first.
    pub fn with(&self, outcome: Outcome) -> impl Iterator<Item = &Change<'a>> {
        self.changes.iter().filter(move |change| change.outcome == outcome)
    }

    /// Whether Terraform destroys the scale set and creates it again.
    pub fn replaces(&self) -> Truth<'a> {
        Truth::any(self.with(Outcome::Replaces).map(|change| change.holds))
    }

    /// Whether `lifecycle.prevent_destroy` guards the scale set.
    pub fn is_guarded(&self) -> Truth<'a> {
        self.lifecycle("prevent_destroy").map_or(Truth::NO, Field::is_true)
    }

    /// Whether a replacement creates the new scale set while the old one still stands.
    fn creates_first(&self) -> Truth<'a> {
        match classify::planned(&self.set) {
            Some(planned) => (planned.actions == ["create", "delete"]).into(),
            None => self.lifecycle("create_before_destroy").map_or(Truth::NO, Field::is_true),
        }
    }

    /// Whether a replacement is refused as the old scale set still has the new one's name.
    pub fn name_is_taken(&self) -> Truth<'a> {
        let renames = |change: &Change<'a>| {
            matches!(&*change.setting, "name" | "resource_group_name" | "parent_id")
        };
        // A name that is made from a random value may be made anew for the replacement.
        let is_fixed = Truth::PROBABLY | self.set.get("name").needs().is_none();
        self.replaces() & self.creates_first() & !self.changes.iter().any(renames) & is_fixed
    }

    /// Whether a replacement destroys the scale set and then cannot create it.
    pub fn loses_scale_set(&self) -> Truth<'a> {
        self.replaces()
            & !self.creation_faults.is_empty()
            & !self.creates_first()
            & !self.is_guarded()
    }

    /// How many instances are taken at a time, as a clause with its comma. Empty if unknown.
    pub fn pace(&self) -> String {
        match self.rollout().map(|rollout| (rollout.pace, rollout.batch_percent)) {
            Some((Pace::OneAtATime, _)) => ", one at a time".into(),
            Some((Pace::AllAtOnce, _)) => ", possibly all at once".into(),
            Some((_, Some(percent))) => format!(", {percent}% at a time"),
            _ => String::new(),
        }
    }

    /// The one command that brings every change to the instances that are running.
    pub fn command(&self) -> &'static str {
        let has = |reason| self.with(Outcome::NewInstancesOnly).any(|it| it.reason == reason);
        let is_manual = !self.set.upgrade_mode().is_one_of(&["Automatic", "Rolling"]).holds();
        // An instance that is updated to a new image is reimaged by that.
        let has_image = self.changes.iter().any(|it| it.certain && effects::is_image(it.to));
        match (has(effects::ON_PROVISIONING) && !has_image, is_manual) {
            (true, true) => {
                "`az vmss update-instances --instance-ids '*'` and then `az vmss reimage`"
            }
            (true, false) => "`az vmss reimage`",
            _ if has(linked::NEW_VERSION) => "`az vmss rolling-upgrade start`",
            _ => "`az vmss update-instances --instance-ids '*'`",
        }
    }

    /// Whether the same scale set is another resource to Terraform.
    pub fn is_readdressed(&self) -> bool {
        self.changes.iter().any(|change| change.reason == change::READDRESSED)
    }

    /// An argument of `lifecycle`. At a new address it has no say over the old resource.
    pub fn lifecycle(&self, argument: &'a str) -> Option<Field<'a>> {
        let body = self.set.terraform_body.filter(|_| !self.is_readdressed())?;
        Some(body.get("lifecycle").get(argument))
    }
}
