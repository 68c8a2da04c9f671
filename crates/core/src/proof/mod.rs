//! Decides whether a fix is safe, and finds out what else it changes.
//!
//! A rule only proposes that a fix is safe. The graph of references says who may read the edited
//! text (`reach`). The edited files are then read again, and compared with those that were given
//! (`trial`). Fixes that have nothing to do with each other share one such reading.

mod claim;
mod difference;
mod elsewhere;
mod hearing;
mod offers;
mod products;
mod reach;
mod trial;
mod verdict;

use std::cell::{Cell, LazyCell, OnceCell};

pub(crate) use elsewhere::weigh_with_other_values;
pub use elsewhere::{weigh_elsewhere, weigh_for_any_caller};
use rustc_hash::FxHashMap;
use vmsslint_api::{Fix, Safety};
use vmsslint_source::{FileId, View};

use self::claim::{Claim, Staged};
use self::offers::Offers;
use self::products::Products;
use self::verdict::{Objection, Verdict};
use crate::arena::Arena;
use crate::asking::sightings_in;
use crate::fix::EditSet;
use crate::input::Input;
use crate::model::{Context, Stack};
use crate::modelling::stacks;
use crate::settings::Settings;
use crate::sighting::{Sighting, Sightings, by_cause};

/// The bytes of text and of values that all trials together may read.
const MOST_WORK: usize = 64 << 20;
/// With more in one Terraform environment, a second model of it would take too much memory.
const MOST_RESOURCES: usize = 2_000;
/// With more declarations and references in all environments together, so would a second reading.
const MOST_DECLARED: usize = 2_000_000;
/// How many trials a check may make, at least and at most.
const TRIALS: (usize, usize) = (6, 200);

/// The fixes of each finding, with the safety that can be shown. `findings` is what [`by_cause`]
/// makes of the sightings, in any order.
pub(crate) fn proved_fixes<'a>(
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
    findings: &[Vec<usize>],
) -> Vec<Vec<Fix>> {
    let proposed = || seen.all.iter().flat_map(|it| &it.finding.fixes);
    // A prover needs the graph of references, which a check without fixes is spared.
    if proposed().next().is_none() {
        return vec![Vec::new(); findings.len()];
    }
    let may_be_safe = proposed().any(|it| it.is_meant_safe());
    let bare = bare_stacks(input, stacks.first().filter(|_| may_be_safe));
    let unreported = sightings_in((stacks.len()..).zip(&bare), seen.settings);
    let sightings: Vec<_> = seen.all.iter().chain(&unreported).collect();
    // A sighting without a variable file joins a finding, but makes none.
    let mut by_first: FxHashMap<_, _> =
        by_cause(sightings.iter().copied()).into_iter().map(|it| (it[0], it)).collect();
    let findings: Vec<_> = findings.iter().filter_map(|it| by_first.remove(&it[0])).collect();
    let prover = Prover::new(input, seen.settings, stacks.iter().chain(&bare).collect(), sightings);
    Offers::new(&prover, &findings).judged(&findings)
}

fn bare_stacks<'a>(input: &'a Input, beside: Option<&Stack<'a>>) -> Vec<Stack<'a>> {
    beside.map_or_else(Vec::new, |it| stacks(it.context, &input.now.bare))
}

struct Prover<'p, 'a> {
    input: &'a Input,
    settings: &'p Settings<'p>,
    stacks: Vec<&'a Stack<'a>>,
    sightings: Vec<&'p Sighting<'a>>,
    /// For each stack, what the check has evaluated.
    products: Vec<OnceCell<Products>>,
    /// The stacks that read each file. Those under `None` may read any.
    readers: OnceCell<FxHashMap<Option<FileId>, Vec<usize>>>,
    trials_left: Cell<usize>,
    /// The stacks that another check has judged already.
    judged: Vec<usize>,
}

impl<'p, 'a> Prover<'p, 'a> {
    fn new(
        input: &'a Input,
        settings: &'p Settings<'p>,
        stacks: Vec<&'a Stack<'a>>,
        sightings: Vec<&'p Sighting<'a>>,
    ) -> Self {
        let texts = input.sources.ids().map(|id| input.sources.file(id).text.len());
        let bodies = stacks.iter().flat_map(|it| it.resources()).filter_map(|it| it.model.value());
        let work = texts.chain(bodies.map(|body| body.weight())).fold(1, usize::saturating_add);
        let is_huge =
            |it: &&Stack<'a>| it.terraform().is_some_and(|it| it.resources.len() > MOST_RESOURCES);
        let trials = (MOST_WORK / work).clamp(TRIALS.0, TRIALS.1);
        let graphs = stacks.iter().filter_map(|it| it.reading.wiring()).map(|it| &it.graph);
        let declared: usize = graphs.map(|it| it.nodes.len() + it.links.len()).sum();
        let is_too_large = declared > MOST_DECLARED || stacks.iter().any(is_huge);
        let trials_left = Cell::new(if is_too_large { 0 } else { trials });
        let products = stacks.iter().map(|_| OnceCell::new()).collect();
        let (readers, judged) = Default::default();
        Self { input, settings, stacks, sightings, products, readers, trials_left, judged }
    }

    fn judge(&self, claims: &[Claim<'a>]) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::default(); claims.len()];
        let mut staged: Vec<_> = (claims.iter().enumerate())
            .filter(|(_, claim)| !claim.only_mends_syntax(&self.sightings))
            .map(|(at, claim)| self.stage(at, claim))
            .filter(|it| it.is_safe() || it.claim.may_break_references || self.reaches_others(it))
            .collect();
        staged.sort_by_key(|it| it.claim.safety);
        let mut pending = self.batches(&staged);
        // For when an edit reaches what the check has not evaluated.
        let unedited = LazyCell::new(|| self.in_whole(&[], &Vec::from_iter(&staged)));
        while let Some(batch) = pending.pop() {
            if self.trials_left.get() == 0 {
                batch.iter().for_each(|it| verdicts[it.index].add(Objection::Unproved));
                continue;
            }
            self.trials_left.set(self.trials_left.get() - 1);
            let charges = self.trial(&batch, &|stack| unedited.as_ref()?.now.reading(stack));
            let mut is_unclear = vec![false; batch.len()];
            for charge in charges.iter().filter(|charge| charge.suspects.len() > 1) {
                charge.suspects.iter().for_each(|&at| is_unclear[at] = true);
            }
            for charge in charges {
                if let Some(&at) = charge.suspects.first().filter(|&&at| !is_unclear[at]) {
                    verdicts[batch[at].index].add(charge.objection);
                }
            }
            let again: Vec<_> =
                batch.iter().zip(is_unclear).filter(|it| it.1).map(|it| *it.0).collect();
            pending.extend(again.chunks(again.len().div_ceil(2).max(1)).map(<[_]>::to_vec));
        }
        for it in self.resting_on_inputs(&staged) {
            verdicts[it.index].add(Objection::Library);
        }
        verdicts
    }

    /// Groups the fixes that can share a trial, with those that are to be tried first at the end.
    fn batches<'s>(&self, staged: &'s [Staged<'s, 'a>]) -> Vec<Vec<&'s Staged<'s, 'a>>> {
        #[derive(Default)]
        struct Batch<'s, 'a> {
            members: Vec<&'s Staged<'s, 'a>>,
            edits: EditSet,
            /// The rule for which each resource is edited. One fix may undo another rule's.
            rules: FxHashMap<(usize, usize), &'static str>,
        }
        let mut batches: Vec<Batch<'_, '_>> = Vec::new();
        for it in staged {
            let rules = || it.own.iter().map(|(&key, own)| (key, own.rule));
            let fits = |batch: &Batch<'_, '_>| {
                batch.members[0].is_safe() == it.is_safe()
                    && batch.edits.admits(&it.claim.edits)
                    && (!it.is_safe()
                        || rules()
                            .all(|(key, rule)| batch.rules.get(&key).is_none_or(|it| *it == rule)))
            };
            let at = batches.iter().position(fits).unwrap_or_else(|| {
                batches.push(Batch::default());
                batches.len() - 1
            });
            batches[at].members.push(it);
            batches[at].edits.extend(&it.claim.edits);
            batches[at].rules.extend(rules());
        }
        batches.into_iter().rev().map(|batch| batch.members).collect()
    }

    /// The safe fixes of faults that a library does not have with every caller.
    fn resting_on_inputs<'s>(&self, staged: &'s [Staged<'s, 'a>]) -> Vec<&'s Staged<'s, 'a>> {
        let is_open = |stack: &&Stack<'_>| {
            stack.terraform().is_some_and(|it| {
                it.is_library && it.resources.iter().any(|it| it.body.all_marks().defaulted)
            })
        };
        let open: Vec<_> = self.stacks.iter().map(is_open).collect();
        let faults = |it: &'s Staged<'s, 'a>| {
            let all = it.claim.own.iter().map(|own| self.sightings[own.sighting]);
            all.filter(|sighting| open[sighting.stack])
        };
        let mut doubted: Vec<_> =
            staged.iter().filter(|it| it.is_safe() && faults(it).next().is_some()).collect();
        if doubted.is_empty() {
            return doubted;
        }
        let view = View { is_for_any_caller: true, ..self.input.view };
        let Ok(input) = self.input.reread(self.settings.options, &[], view, None) else {
            return doubted;
        };
        let arena = Arena::default();
        let stacks = stacks(self.context(&arena, &input), &input.now.readings);
        let found = sightings_in(stacks.iter().enumerate(), self.settings);
        let key = |it: &Sighting<'_>| {
            (it.inquiry.rule.name, it.span, it.inquiry.stack.reading.root.as_str().to_owned())
        };
        let certain: rustc_hash::FxHashSet<_> = found.iter().map(key).collect();
        doubted.retain(|it| !faults(it).all(|fault| certain.contains(&key(fault))));
        doubted
    }

    fn context<'b>(&'b self, arena: &'b Arena, input: &'b Input) -> Context<'b> {
        Context { arena, sources: &input.sources, ..self.stacks[0].context }
    }

    fn products(&self, stack: usize) -> &Products {
        self.products[stack].get_or_init(|| Products::of(self.stacks[stack].reading))
    }
}

impl Staged<'_, '_> {
    fn is_safe(&self) -> bool {
        self.claim.safety == Safety::Safe
    }
}
