//! Holds one stack after some edits against what it was, one condition of safety at a time.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_api::Severity;
use vmsslint_source::{Presence, ProblemKind, Product};

use super::Prover;
use super::claim::Staged;
use super::difference::stray;
use super::products::Products;
use super::trial::Charge;
use super::verdict::{Objection, Who};
use crate::asking::sightings_in;
use crate::field::Step;
use crate::model::{Reading, Resource, Stack};
use crate::preview::{Outcome, updates};
use crate::rule::Check;
use crate::sighting::Sighting;

pub(super) struct Hearing<'h, 'a> {
    prover: &'h Prover<'h, 'a>,
    /// The fixes that it reads, with their places in the batch.
    fixes: Vec<(usize, &'h Staged<'h, 'a>)>,
    /// Places in `fixes`, by each resource that has their fault.
    owners: FxHashMap<usize, Vec<usize>>,
    at: usize,
    old: &'a Stack<'a>,
    pub(super) charges: Vec<Charge>,
}

impl<'h, 'a> Hearing<'h, 'a> {
    pub(super) fn new(
        prover: &'h Prover<'h, 'a>,
        at: usize,
        fixes: Vec<(usize, &'h Staged<'h, 'a>)>,
    ) -> Self {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for (place, (_, it)) in fixes.iter().enumerate() {
            for &resource in it.faults.get(&at).map_or(&[][..], |faults| &faults.resources) {
                owners.entry(resource).or_default().push(place);
            }
        }
        Self { prover, fixes, owners, at, old: prover.stacks[at], charges: Vec::new() }
    }

    /// The text still parses, and has no new cycle and no new reference to nothing.
    pub(super) fn validity<'w>(&mut self, new: &Reading, whole: impl Fn() -> Option<&'w Reading>) {
        let count =
            |reading: &Reading, kind| reading.problems.iter().filter(|it| it.kind == kind).count();
        let has_more = |kind| count(new, kind) > count(self.old.reading, kind);
        let is_new = |flaws: BTreeSet<String>| {
            let old = || whole().map(super::products::flaws).unwrap_or_default();
            !flaws.is_empty()
                && !flaws.is_subset(&super::products::flaws(self.old.reading))
                && !flaws.is_subset(&old())
        };
        if has_more(ProblemKind::Syntax) || is_new(super::products::flaws(new)) {
            self.charge_all(Objection::Invalid);
        } else if count(new, ProblemKind::Budget) > 0
            // What only a whole view evaluates comes last, so it alone may have run out.
            && (count(self.old.reading, ProblemKind::Budget) > 0 || !self.reaches_only_what_is_checked())
        {
            self.charge_all(Objection::Unproved);
        }
    }

    /// Whatever did not have the fault evaluates as before.
    pub(super) fn values<'w>(&mut self, new: &Stack<'_>, whole: impl Fn() -> Option<&'w Reading>) {
        let (prover, at) = (self.prover, self.at);
        if self.fixes.iter().all(|(_, it)| it.faults.get(&at).is_some_and(|it| it.are_general)) {
            return;
        }
        let whole = (!self.reaches_only_what_is_checked()).then(whole).flatten();
        let whole = whole.map(Products::of);
        let olds = whole.as_ref().unwrap_or_else(|| prover.products(at));
        let news = Products::of(new.reading);
        let (pairs, stacks) = (olds.pair(&news), [by_index(self.old), by_index(new)]);
        let mut added: FxHashMap<_, _> = news.all.iter().enumerate().collect();
        pairs.iter().flatten().for_each(|paired| _ = added.remove(paired));
        let grown: FxHashSet<_> =
            added.values().filter(|it| is_on(it)).map(|it| &it.declaration).collect();
        for (index, (old, paired)) in olds.all.iter().zip(pairs).enumerate() {
            let now = paired.map(|paired| &news.all[paired]).filter(|it| is_on(it));
            let has_grown = grown.contains(&old.declaration);
            let setting = match (now, self.owners.get(&index)) {
                _ if has_grown => Some(Vec::new()),
                (None, _) if !is_on(old) || self.is_removed_on_purpose(old) => None,
                (Some(now), _)
                    if now.presence == old.presence
                        && stray(&old.value, &now.value, &[]).is_none() =>
                {
                    None
                }
                (_, None) => Some(Vec::new()),
                _ if !self.fixes[0].1.is_safe() => None,
                (None, _) => Some(Vec::new()),
                (Some(_), Some(owners)) => {
                    let both = stacks[0].get(&index).zip(paired.and_then(|it| stacks[1].get(&it)));
                    let owns = owners.iter().map(|&it| &self.fixes[it].1.own[&(at, index)]);
                    let targets: Vec<_> =
                        owns.flat_map(|it| &it.targets).map(Vec::as_slice).collect();
                    both.and_then(|(old, new)| stray(compared(*old)?, compared(*new)?, &targets))
                }
            };
            let Some(setting) = setting else { continue };
            let breaks =
                old.is_condition && now.is_some_and(|it| it.value.as_bool() == Some(false));
            if breaks {
                self.charge_readers(old, Objection::Invalid);
            } else if !old.is_condition || now.is_some_and(|it| !it.value.is_known()) {
                self.charge_readers(
                    old,
                    Objection::Changes(self.who(&named(&old.address, &setting))),
                );
            }
        }
    }

    /// The fault is gone, and no other has come that it was not hiding.
    pub(super) fn findings(&mut self, before: &[&Sighting<'a>], new: &Stack<'_>) {
        let after = sightings_in([(self.at, new)], self.prover.settings);
        let key = |it: &Sighting<'_>| {
            (it.inquiry.rule.name, it.inquiry.subject.map(|it| it.address.to_owned()))
        };
        let mut spare = FxHashMap::<_, isize>::default();
        for it in before {
            *spare.entry(key(it)).or_default() += 1;
        }
        let is_safe = self.fixes[0].1.is_safe();
        // The notes of a fix that needs review say what it does to the resource with the fault.
        let counts = |it: &&Sighting<'_>| match it.inquiry.subject {
            _ if is_safe => it.severity <= Severity::Warning,
            subject => {
                it.is_fatal && subject.is_some_and(|it| !self.owners.contains_key(&it.index))
            }
        };
        let mut added = Vec::new();
        for it in &after {
            let left = spare.entry(key(it)).or_default();
            *left -= 1;
            if *left < 0 && counts(&it) {
                let hides = |fix: &Staged<'_, '_>| {
                    fix.faults.get(&self.at).is_some_and(|it| it.hide_others)
                };
                let objection =
                    Objection::Adds(it.inquiry.rule.name, self.who(&key(it).1.unwrap_or_default()));
                if !self.fixes.iter().all(|(_, fix)| hides(fix)) {
                    added.push(objection);
                }
            }
        }
        added.into_iter().for_each(|objection| self.charge_all(objection));
        let mut meant = FxHashMap::<_, (FxHashSet<usize>, BTreeSet<usize>)>::default();
        for (place, it) in &self.fixes {
            for &at in it.faults.get(&self.at).map_or(&[][..], |faults| &faults.sightings) {
                let sighting = &self.prover.sightings[at];
                if !matches!(sighting.inquiry.rule.check, Check::Update(_)) {
                    let (sightings, suspects) = meant.entry(key(sighting)).or_default();
                    sightings.insert(at);
                    suspects.insert(*place);
                }
            }
        }
        for (key, (sightings, suspects)) in meant {
            if is_safe && spare[&key] < sightings.len() as isize {
                let objection = Objection::Stays(self.who(&key.1.unwrap_or_default()));
                self.charges.push(Charge { suspects: suspects.into_iter().collect(), objection });
            }
        }
    }

    /// Nothing is replaced, reimaged, restarted or refused, where the old text may be deployed.
    pub(super) fn preview(&mut self, new: &Stack<'_>) {
        let at = self.at;
        let is_fatal = |it: &Staged<'_, '_>| it.faults.get(&at).is_some_and(|it| it.are_fatal);
        let is_deployed = |it: &Staged<'_, '_>, index| {
            it.own.get(&(at, index)).map_or_else(|| !is_fatal(it), |own| own.may_be_deployed)
        };
        let may_matter = |it: &Staged<'_, '_>| {
            !is_fatal(it) || it.faults[&at].resources.iter().any(|&index| is_deployed(it, index))
        };
        if !self.fixes.iter().any(|(_, it)| may_matter(it)) {
            return;
        }
        for update in updates(Some(self.old), new) {
            let Some(change) = update.changes.first().filter(|it| it.outcome <= Outcome::Restarts)
            else {
                continue;
            };
            let index = update.old.index;
            let suspects: Vec<_> = match self.owners.get(&index) {
                Some(owners) => owners.iter().map(|&it| self.fixes[it]).collect(),
                None => self.fixes.clone(),
            };
            if suspects.iter().any(|(_, it)| is_deployed(it, index)) {
                let objection =
                    Objection::Disrupts(change.outcome.effect(), self.who(update.old.address));
                self.charges
                    .push(Charge { suspects: suspects.iter().map(|it| it.0).collect(), objection });
            }
        }
    }

    fn is_removed_on_purpose(&self, product: &Product) -> bool {
        let removes =
            |it: &Staged<'_, '_>| it.claim.edits.iter().any(|it| it.span.contains(product.header));
        self.fixes.iter().any(|(_, it)| !it.is_safe() && removes(it))
    }

    fn reaches_only_what_is_checked(&self) -> bool {
        self.fixes.iter().all(|(_, it)| self.prover.reached(self.at, &it.reach[&self.at]).is_some())
    }

    pub(super) fn charge_all(&mut self, objection: Objection) {
        self.charges
            .push(Charge { suspects: self.fixes.iter().map(|it| it.0).collect(), objection });
    }

    fn charge_readers(&mut self, product: &Product, objection: Objection) {
        let readers = self.fixes.iter().filter(|(_, it)| self.prover.reaches(it, self.at, product));
        let suspects: Vec<_> = readers.map(|it| it.0).collect();
        match suspects[..] {
            // A safe fix answers even for what the graph cannot explain.
            [] if self.fixes[0].1.is_safe() => self.charge_all(objection),
            _ => self.charges.push(Charge { suspects, objection }),
        }
    }

    fn who(&self, name: &str) -> Who {
        let reading = self.old.reading;
        let root = Some(reading.root.as_str()).filter(|_| reading.is_terraform());
        Who {
            place: reading.environment().or(root).unwrap_or_default().to_owned(),
            name: name.to_owned(),
            is_bare: reading.is_bare,
        }
    }
}

fn is_on(product: &Product) -> bool {
    product.presence != Presence::Off
}

fn by_index<'s>(stack: &'s Stack<'s>) -> FxHashMap<usize, Resource<'s>> {
    stack.resources().map(|it| (it.index, it)).collect()
}

/// The tree that a fix's targets are in.
fn compared(resource: Resource<'_>) -> Option<&vmsslint_source::Value> {
    resource.azurerm.map_or(resource.model, |tf| tf.body).value()
}

/// An address, with the outermost setting of a path that says something.
fn named(address: &str, path: &[Step<'_>]) -> String {
    let key = |step: &Step<'_>| match step {
        Step::Key(key) if !matches!(*key, "properties" | "virtualMachineProfile") => {
            Some(format!(".{key}"))
        }
        _ => None,
    };
    address.to_owned() + &path.iter().find_map(key).unwrap_or_default()
}
