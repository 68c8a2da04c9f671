//! The blocks that can be rewritten, and the judged rewrite of one of them.

use std::collections::BTreeMap;

use vmsslint_api::{self as api, Request, Rewrite, Target, build};

use super::verdict::Trial;
use crate::apply_fix;
use crate::locate::Locator;
use crate::model::{ScaleSet, without_indices};
use crate::modelling::with_stacks;
use crate::rewrite::{Outcome, applies, rewrite};
use crate::secrets::Wording;

/// A block that is not yet of the target type.
pub struct Candidate {
    pub file: String,
    /// Its address within its module.
    pub block: String,
    /// Its address through each caller.
    pub addresses: Vec<String>,
    target: Target,
}

impl Candidate {
    pub fn all(request: &Request, target: Target) -> Vec<Self> {
        let found = with_stacks(request, |_, now, _| {
            let mut all: Vec<Self> = Vec::new();
            let sets = now.iter().flat_map(|stack| stack.scale_sets());
            for set in sets.filter(|set| applies(set, target)) {
                let at = all.iter().position(|it| it.makes(&set)).unwrap_or_else(|| {
                    let (file, block) = (file_of(&set).into(), block_of(&set));
                    all.push(Self { file, block, addresses: Vec::new(), target });
                    all.len() - 1
                });
                let address = without_indices(set.address);
                if !all[at].addresses.contains(&address) {
                    all[at].addresses.push(address);
                }
            }
            all
        });
        found.unwrap_or_default()
    }

    /// The rewrite that is right for all the requests that hold the block, or why none is.
    pub fn rewrite(&self, requests: &[Request]) -> Rewrite {
        let mut fix = self.judged(requests);
        for wording in requests.iter().map(Wording::of) {
            match &mut fix {
                Ok(fix) => wording.mask_fix(fix),
                Err(refusal) => wording.mask_sentence(refusal),
            }
        }
        let (scale_set, refusal) = (self.addresses[0].clone(), fix.as_ref().err().cloned());
        let (file, addresses) = (self.file.clone(), self.addresses.clone());
        build!(Rewrite { scale_set, file, addresses, fix: fix.ok(), refusal })
    }

    fn judged(&self, requests: &[Request]) -> Outcome<api::Fix> {
        let whole = joined(requests);
        let (mut fix, to, is_by_hand, has_callers) = with_stacks(&whole, |input, now, _| {
            let sets = now.iter().flat_map(|stack| stack.scale_sets());
            // The root module with the oldest provider is the one whose constraint has to rise.
            let set = (sets.filter(|set| self.makes(set)))
                .min_by_key(|set| (set.is_off(), set.azurerm.map(|tf| tf.release)));
            let set = set.ok_or("Its block is no longer there.")?;
            let has_callers = set.terraform.is_some_and(|it| !it.module.is_empty());
            let done = rewrite(&set, self.target)?;
            let unwritable = "Its files cannot be edited, as those of a downloaded module cannot.";
            let fix = Locator::new(input).fix(done.fix).ok_or(unwritable)?;
            Outcome::Ok((fix, done.address, done.is_by_hand, has_callers))
        })??;
        let files = &apply_fix(&whole.files, &fix).ok_or("The edits do not fit the files.")?;
        let (file, from) = (&*self.file, &*self.block);
        let requests = &with_other_values(requests);
        let trial = Trial { requests, files, file, from, to: &to, is_by_hand, has_callers };
        fix.notes.splice(0..0, trial.verdict()?);
        Ok(fix)
    }

    fn makes(&self, set: &ScaleSet<'_>) -> bool {
        file_of(set) == self.file && block_of(set) == self.block
    }
}

fn file_of<'a>(set: &ScaleSet<'a>) -> &'a str {
    &set.stack.context.sources.file(set.header.file).name
}

fn block_of(set: &ScaleSet<'_>) -> String {
    set.terraform.map(|it| format!("{}.{}", it.kind, it.name)).unwrap_or_default()
}

/// One request with the files and answers of all, so that one text is written for all their values.
fn joined(requests: &[Request]) -> Request {
    let mut whole = requests.first().cloned().unwrap_or_default();
    whole.before.clear();
    if requests.len() > 1 {
        let files = requests.iter().flat_map(|request| &request.files);
        let files: BTreeMap<_, _> = files.map(|file| (&file.name, file)).collect();
        whole.files = files.into_values().cloned().collect();
        // A module that was named is no root where its callers are.
        whole.options.roots.clear();
        for other in requests[1..].iter().map(|request| request.options.clone()) {
            whole.options.environments.extend(other.environments);
            whole.options.repositories.extend(other.repositories);
        }
        whole.options.assume = requests.iter().flat_map(|it| it.options.assume.clone()).collect();
    }
    whole
}

/// The requests, each also without its choice of variable files if that leaves environments out.
fn with_other_values(requests: &[Request]) -> Vec<Request> {
    let mut all = requests.to_vec();
    for request in requests.iter().filter(|it| !it.options.value_files.is_empty()) {
        let mut open = request.clone();
        let chosen = std::mem::take(&mut open.options.value_files);
        let has_others = with_stacks(&open, |_, stacks, _| {
            let mut names = stacks.iter().filter_map(|stack| stack.reading.environment());
            names.any(|name| chosen.iter().all(|file| file != name))
        });
        if has_others.unwrap_or_default() && !all.contains(&open) {
            all.push(open);
        }
    }
    all
}
