//! Reads the edited files, and has each stack that reads them compared with what it was.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::{Edit, View};

use super::Prover;
use super::claim::Staged;
use super::hearing::Hearing;
use super::verdict::Objection;
use crate::arena::Arena;
use crate::fix::EditSet;
use crate::input::Input;
use crate::model::{Reading, Stack};

/// Something that speaks against one of some fixes.
pub(super) struct Charge {
    /// Places in the batch.
    pub(super) suspects: Vec<usize>,
    pub(super) objection: Objection,
}

impl<'a> Prover<'_, 'a> {
    /// `unedited` gives the reading of a stack in a whole view.
    pub(super) fn trial<'w>(
        &self,
        batch: &[&Staged<'_, 'a>],
        unedited: &dyn Fn(usize) -> Option<&'w Reading>,
    ) -> Vec<Charge> {
        let mut edits = EditSet::default();
        let mut heard = BTreeMap::<_, Vec<_>>::new();
        for (at, &it) in batch.iter().enumerate() {
            edits.extend(&it.claim.edits);
            it.reach.keys().for_each(|&stack| heard.entry(stack).or_default().push((at, it)));
        }
        let Some(input) = self.in_whole(&edits.into_vec(), batch) else {
            return vec![Charge {
                suspects: (0..batch.len()).collect(),
                objection: Objection::Invalid,
            }];
        };
        let mut before = FxHashMap::<_, Vec<_>>::default();
        self.sightings.iter().for_each(|&it| before.entry(it.stack).or_default().push(it));
        let hear = |(at, fixes): (usize, Vec<(usize, &Staged<'_, 'a>)>)| {
            let mut hearing = Hearing::new(self, at, fixes);
            let old = self.stacks[at].reading;
            let is_same =
                |new: &&Reading| (&new.root, new.environment()) == (&old.root, old.environment());
            let Some(reading) = input.now.reading(at).filter(is_same) else {
                hearing.charge_all(Objection::Unproved);
                return hearing.charges;
            };
            hearing.validity(reading, || unedited(at));
            let arena = Arena::default();
            let new = Stack::new(self.context(&arena, &input), reading).among(&input.now.readings);
            hearing.values(&new, || unedited(at));
            if batch[0].is_safe() || !hearing.charges.is_empty() {
                hearing.findings(before.get(&at).map_or(&[], Vec::as_slice), &new);
            }
            if batch[0].is_safe() {
                hearing.preview(&new);
            }
            hearing.charges
        };
        heard.into_iter().flat_map(hear).collect()
    }

    /// The environments that some fixes reach, after some edits and in a whole view.
    pub(super) fn in_whole(&self, edits: &[Edit], fixes: &[&Staged<'_, 'a>]) -> Option<Input> {
        let reached: FxHashSet<_> = fixes.iter().flat_map(|it| it.reach.keys()).collect();
        let names = reached.into_iter().filter_map(|&at| self.stacks[at].reading.environment());
        let (view, names) = (View { is_whole: true, ..self.input.view }, names.map(str::to_owned));
        self.input.reread(self.settings.options, edits, view, Some(names.collect())).ok()
    }
}
