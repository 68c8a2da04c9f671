//! From the fixes that rules ask for, in each environment and instance, to those in the report.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_api::{self as api, Safety, Stage};
use vmsslint_source::Edit;

use super::Prover;
use super::claim::{Asked, Claim};
use super::verdict::Verdict;
use crate::fix::{Aim, EditSet, Written};
use crate::locate::Locator;

/// The fixes of some findings, each made of what all its sightings ask for.
pub(super) struct Offers<'p, 'a> {
    prover: &'p Prover<'p, 'a>,
    /// Those who ask for each list of edits, by its first edit.
    askers: FxHashMap<Edit, Vec<Wish<'a>>>,
    all: Vec<Offer>,
}

type Wish<'a> = (Vec<Edit>, Vec<Asked<'a>>);

struct Offer {
    finding: usize,
    /// Its place among the fixes of the finding's first sighting.
    choice: usize,
    written: Written,
}

impl<'p, 'a> Offers<'p, 'a> {
    /// `findings` has the sightings of each finding, with the one that is reported first.
    pub(super) fn new(prover: &'p Prover<'p, 'a>, findings: &[Vec<usize>]) -> Self {
        let mut offers = Self { prover, askers: FxHashMap::default(), all: Vec::new() };
        for (finding, sightings) in findings.iter().enumerate() {
            for choice in 0..prover.sightings[sightings[0]].finding.fixes.len() {
                let written = offers.write(sightings, choice, Aim::Source);
                offers.all.extend(written.map(|written| Offer { finding, choice, written }));
            }
        }
        offers
    }

    /// The fixes of each finding, with the safety that could be shown.
    pub(super) fn judged(mut self, findings: &[Vec<usize>]) -> Vec<Vec<api::Fix>> {
        let mut all = std::mem::take(&mut self.all);
        let mut verdicts = self.judge(all.iter().map(|offer| &offer.written));

        self.narrow(findings, &mut all, &mut verdicts);
        let mut fixes = vec![Vec::new(); findings.len()];
        for (Offer { finding, choice, mut written }, verdict) in all.into_iter().zip(verdicts) {
            let sighting = self.prover.sightings[findings[finding][0]];
            // What cannot be created may still be reached by an update of what is running.
            if written.safety != Safety::Safe
                || (sighting.is_fatal && sighting.stage() == Stage::Create)
            {
                written.notes.extend(sighting.cost_of(choice));
            }
            let fix = Locator::new(self.prover.input).written(written);
            fixes[finding]
                .extend(fix.and_then(|mut fix| verdict.apply(&mut fix, "").then_some(fix)));
        }
        fixes
    }

    /// Text that others rely on can stay, if the input of those who have the fault changes instead.
    fn narrow(&mut self, findings: &[Vec<usize>], all: &mut [Offer], verdicts: &mut [Verdict]) {
        let mut narrower = Vec::new();
        for (at, Offer { finding, choice, written: wide }) in all.iter().enumerate() {
            let reading = self.prover.sightings[findings[*finding][0]].inquiry.stack.reading;
            let has_inputs = reading.wiring().is_some_and(|it| !it.arguments.is_empty());
            let is_too_wide = wide.drops_an_expression || !verdicts[at].is_local();
            if is_too_wide && has_inputs && wide.safety != Safety::NeedsInput {
                let written = self.write(&findings[*finding], *choice, Aim::Caller);
                let written =
                    written.filter(|it| it.edits != wide.edits && !it.drops_an_expression);
                // Only a fix that is tried as a safe one is shown to end its fault.
                narrower.extend(
                    written.map(|it| (at, it.safety, Written { safety: Safety::Safe, ..it })),
                );
            }
        }
        let second = self.judge(narrower.iter().map(|(.., written)| written));
        for ((at, safety, written), verdict) in narrower.into_iter().zip(second) {
            if verdict.is_local() {
                all[at].written = Written { safety, ..written };
                verdicts[at] = if safety == Safety::Safe { verdict } else { Verdict::default() };
            }
        }
    }

    pub(super) fn judge<'w>(&self, fixes: impl Iterator<Item = &'w Written>) -> Vec<Verdict> {
        let (mut claims, mut known) = (Vec::new(), FxHashMap::default());
        let place = |it: &'w Written| {
            *known.entry((&it.edits, it.safety as u8)).or_insert_with(|| {
                let Written { safety, may_break_references, .. } = *it;
                let (edits, own) = (it.edits.clone(), self.asking_for(&it.edits));
                claims.push(Claim { edits, safety, may_break_references, own });
                claims.len() - 1
            })
        };
        let places: Vec<_> = fixes.map(place).collect();
        let verdicts = self.prover.judge(&claims);
        places.into_iter().map(|at| verdicts[at].clone()).collect()
    }

    /// Those who ask for nothing but some of these edits, which are in text order.
    fn asking_for(&self, edits: &[Edit]) -> Vec<Asked<'a>> {
        let has = |edit: &Edit| {
            edits.binary_search_by_key(&edit.span, |it| it.span).is_ok_and(|at| edits[at] == *edit)
        };
        let lists = edits.iter().filter_map(|edit| self.askers.get(edit)).flatten();
        lists.filter(|(wanted, _)| wanted.iter().all(has)).flat_map(|(_, it)| it).cloned().collect()
    }

    /// One fix for a finding. Each environment may need an edit of its own variable file.
    fn write(&mut self, sightings: &[usize], choice: usize, aim: Aim) -> Option<Written> {
        let all = &self.prover.sightings;
        let first = &all[sightings[0]].finding.fixes[choice];
        let mut lead = Written::aimed(first.clone(), all[sightings[0]].inquiry, aim)?;
        let mut edits = EditSet::default();
        for &at in sightings {
            let sighting = &all[at];
            let fixes = &sighting.finding.fixes;
            let Some(fix) = fixes.iter().find(|it| it.title() == first.title()) else { continue };
            let is_same = at == sightings[0] || (aim == Aim::Source && fix.has_edits_of(first));
            let own = (!is_same).then(|| Written::aimed(fix.clone(), sighting.inquiry, aim));
            let wanted = match own {
                None => lead.edits.clone(),
                // What may not be deployed at all is no reason for further edits.
                Some(_) if sighting.inquiry.stack.reading.is_bare => continue,
                Some(Some(own)) if own.safety <= lead.safety && edits.admits(&own.edits) => {
                    lead.may_break_references |= own.may_break_references;
                    own.edits
                }
                Some(_) => continue,
            };
            edits.extend(&wanted);
            let asked = Asked { sighting: at, fix: Rc::new(fix.clone()) };
            let lists = self.askers.entry(wanted[0].clone()).or_default();
            match lists.iter_mut().find(|(known, _)| *known == wanted) {
                Some((_, askers)) => askers.push(asked),
                None => lists.push((wanted, vec![asked])),
            }
        }
        Some(Written { edits: edits.into_vec(), ..lead })
    }
}
