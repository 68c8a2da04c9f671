//! Rewrites a Terraform scale set as another resource type, and moves extensions into a scale set.
//!
//! The block is taken apart with its expressions as text. Each setting goes to the place that has
//! the same ARM path in the new type, by the tables of `lower`. One text is written for the
//! values of every environment, and `migrate` then judges it.
//!
//! This crate is internal to vmsslint. Its API may change in any release.

mod azapi;
mod blocks;
mod conversion;
mod flexible;
mod inline;
pub mod instance;
mod job;
mod ledger;
mod legacy;
mod module;
mod paths;
mod references;
mod request;
mod requirements;
mod settings;
pub mod state;
mod subject;
mod text;
mod vhd;

use vmsslint_api::Target;
use vmsslint_azurerm::{lower, provider};
use vmsslint_model::{self as model, field, fix};
use vmsslint_terraform::rewrite::Item;

use self::job::Job;
use self::subject::Subject;
use crate::fix::Fix;
use crate::model::{Flavor, Resource, Rewriter, Rewritten, ScaleSet};
use crate::provider::OMITS_PROFILE;

/// A result, or a sentence on why the scale set cannot be rewritten safely.
pub type Outcome<T = ()> = Result<T, String>;

/// The rewrites that rules offer.
pub struct Rewrites;

impl Rewriter for Rewrites {
    fn retyping<'a>(&self, set: &ScaleSet<'a>, to: Target) -> Option<Rewritten<'a>> {
        (applies(set, to) && instance::is_first(set)).then(|| rewrite(set, to).ok())?
    }

    fn moving_inline<'a>(
        &self,
        fix: &Fix<'a>,
        set: &ScaleSet<'a>,
        extensions: &[Resource<'a>],
    ) -> Outcome<Fix<'a>> {
        inline::moving_inline(fix, set, extensions)
    }
}

pub fn applies(set: &ScaleSet<'_>, to: Target) -> bool {
    match set.azurerm.and_then(|tf| tf.flavor()) {
        Some(Flavor::Legacy) => true,
        Some(Flavor::Linux | Flavor::Windows) => to != Target::Uniform,
        Some(Flavor::Orchestrated) | None => false,
    }
}

pub fn rewrite<'a>(set: &ScaleSet<'a>, to: Target) -> Outcome<Rewritten<'a>> {
    let subject = Subject::read(set)?;
    let mut job = Job::new(&subject, to)?;
    let mut block =
        if to == Target::Azapi { azapi::resource(&mut job)? } else { azurerm(&mut job)? };
    paths::translate_ignored(&mut job, &mut block);
    references::translate_self(&job, &mut block)?;
    let references = references::changes(&mut job)?;
    let fix = requirements::add(Fix::review(job.title()), &mut job)?;
    let is_by_hand = state::hand_over(&mut job, &mut block);
    let edits = text::replacement(&job, block);
    let (loses_settings, address) = (job.ledger.loses_settings(), job.address());
    let fix = job.ledger.into_notes().into_iter().fold(fix, Fix::note);
    Ok(Rewritten {
        fix: references.into_iter().fold(fix.edits(edits), Fix::change),
        loses_settings,
        address,
        is_by_hand,
    })
}

fn azurerm(job: &mut Job<'_, '_>) -> Outcome<Item> {
    let mut source = job.subject.block.clone();
    let is_legacy = job.subject.tf.is_legacy();
    if is_legacy {
        legacy::prepare(job, &mut source)?;
    }
    if job.target == Target::Flexible {
        flexible::prepare(job, &mut source)?;
    }
    let mut block = blocks::carry(job, &source)?;
    if is_legacy {
        legacy::finish(job, &mut block);
    }
    if job.target == Target::Flexible {
        flexible::finish(job, &mut block);
    }
    blocks::complete(job, &mut block)?;
    Ok(block)
}
