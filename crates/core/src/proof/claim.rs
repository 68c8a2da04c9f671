//! What a fix sets out to do: which faults it ends, and which settings it may change for that.

use rustc_hash::FxHashMap;
use vmsslint_api::{Safety, Stage};
use vmsslint_source::{Edit, ProblemKind};

use super::Prover;
use super::reach::Reach;
use crate::field::{Dialect, Field, Step};
use crate::fix::Fix;
use crate::model::Resource;
use crate::rule::{Check, Place};
use crate::sighting::Sighting;

pub(super) struct Claim<'a> {
    pub(super) edits: Vec<Edit>,
    /// What is known before any trial.
    pub(super) safety: Safety,
    pub(super) may_break_references: bool,
    pub(super) own: Vec<Asked<'a>>,
}

/// One fault, in one environment and instance, that asks for some of the edits.
#[derive(Clone)]
pub(super) struct Asked<'a> {
    pub(super) sighting: usize,
    pub(super) fix: std::rc::Rc<Fix<'a>>,
}

/// A claim, with all that is known of it without reading the files again.
pub(super) struct Staged<'s, 'a> {
    /// Its place among the claims.
    pub(super) index: usize,
    pub(super) claim: &'s Claim<'a>,
    /// The resources that have the fault, by their stack and their place in its reading.
    pub(super) own: FxHashMap<(usize, usize), Own<'a>>,
    /// By each stack that reads the edited text.
    pub(super) reach: FxHashMap<usize, Reach>,
    /// By each stack that has the fault.
    pub(super) faults: FxHashMap<usize, Faults>,
}

pub(super) struct Own<'a> {
    pub(super) rule: &'static str,
    /// The settings that are meant to change.
    pub(super) targets: Vec<Vec<Step<'a>>>,
    pub(super) may_be_deployed: bool,
}

#[derive(Default)]
pub(super) struct Faults {
    pub(super) sightings: Vec<usize>,
    /// The places in the reading of the resources that have them.
    pub(super) resources: Vec<usize>,
    /// Whether one of them keeps the text from being deployed.
    pub(super) are_fatal: bool,
    /// Whether one of them stops a deployment before other faults can show.
    pub(super) hide_others: bool,
    /// Whether one of them is in the text as a whole, and not in a resource.
    pub(super) are_general: bool,
}

impl Claim<'_> {
    /// Text that does not parse has the same fault for all who read it, and no value to keep.
    pub(super) fn only_mends_syntax(&self, sightings: &[&Sighting<'_>]) -> bool {
        self.own.first().is_some_and(|it| {
            matches!(sightings[it.sighting].inquiry.rule.check,
                Check::Reader(kind) if kind != ProblemKind::Evaluation)
        })
    }
}

impl<'a> Prover<'_, 'a> {
    pub(super) fn stage<'s>(&self, index: usize, claim: &'s Claim<'a>) -> Staged<'s, 'a> {
        let (own, faults) = Default::default();
        let mut staged = Staged { index, claim, own, faults, reach: self.reach(&claim.edits) };
        for Asked { sighting: at, fix } in &claim.own {
            let sighting = &self.sightings[*at];
            let faults = staged.faults.entry(sighting.stack).or_default();
            faults.sightings.push(*at);
            faults.are_fatal |= sighting.is_fatal;
            faults.hide_others |= sighting.is_fatal && sighting.stage() <= Stage::Plan;
            faults.are_general |= sighting.inquiry.subject.is_none();
            staged.reach.entry(sighting.stack).or_insert(Reach::Anything);
            let mut add = |key, targets: Vec<_>| {
                let rule = sighting.inquiry.rule.name;
                let new = || Own { rule, targets: Vec::new(), may_be_deployed: true };
                let own: &mut Own<'_> = staged.own.entry(key).or_insert_with(new);
                own.targets.extend(targets);
                own.may_be_deployed &= !sighting.is_fatal;
            };
            sighting
                .inquiry
                .subject
                .into_iter()
                .for_each(|it| add((sighting.stack, it.index), Vec::new()));
            self.carrier(sighting.stack).into_iter().for_each(|key| add(key, vec![Vec::new()]));
            for field in fix.targets(around(sighting)) {
                owner(sighting, field)
                    .into_iter()
                    .for_each(|it| add((sighting.stack, it.index), paths(field)));
            }
        }
        for &(stack, resource) in staged.own.keys() {
            staged.faults.entry(stack).or_default().resources.push(resource);
        }
        staged
    }

    /// The Terraform resource that deploys a stack's template.
    fn carrier(&self, stack: usize) -> Option<(usize, usize)> {
        let deployment = self.stacks[stack].reading;
        let mut later =
            deployment.is_embedded.then(|| self.stacks.iter().enumerate().skip(stack))?;
        let (at, around) = later.find_map(|(at, it)| Some((at, it.terraform()?)))?;
        Some((at, around.resources.iter().position(|it| *it.address == deployment.root)?))
    }
}

/// What an edit that names no field may change: all beside the place of the finding.
fn around<'a>(sighting: &Sighting<'a>) -> Option<Field<'a>> {
    let Place::Field(field) = sighting.finding.place else {
        return sighting.inquiry.subject.map(Resource::declaration);
    };
    let field = field.written().unwrap_or(field);
    Some(field.parent().unwrap_or(field))
}

fn owner<'a>(sighting: &Sighting<'a>, field: Field<'a>) -> Option<Resource<'a>> {
    let holds = |it: &Resource<'a>| {
        [it.model, it.declaration()].iter().any(|root| std::ptr::eq(root.tree(), field.tree()))
    };
    sighting.inquiry.subject.into_iter().chain(sighting.inquiry.stack.resources()).find(holds)
}

/// Where a field is in the user's own format.
fn paths(field: Field<'_>) -> Vec<Vec<Step<'_>>> {
    match field.tree().dialect {
        Dialect::Lowered(mapping) if field.parent().is_some() => {
            mapping.counterparts(field).iter().map(|found| found.field.path()).collect()
        }
        _ => vec![field.path()],
    }
}
