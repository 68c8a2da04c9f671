//! The changes that take a whole declaration apart, which the model leaves to those who know its format.

use rustc_hash::FxHashSet;
use vmsslint_api::Target;
use vmsslint_source::Presence;

use super::{Extension, Resource, ScaleSet};
use crate::fix::Fix;

pub trait Rewriter {
    /// The scale set as another resource type: once for a block, however many instances that has.
    ///
    /// It is written for every environment, but has no verdict.
    fn retyping<'a>(&self, set: &ScaleSet<'a>, to: Target) -> Option<Rewritten<'a>>;

    /// Adds to a fix the move of separate extensions into their scale set. The refusal is a clause
    /// that can follow "because".
    fn moving_inline<'a>(
        &self,
        fix: &Fix<'a>,
        set: &ScaleSet<'a>,
        extensions: &[Resource<'a>],
    ) -> Result<Fix<'a>, String>;
}

pub struct Rewritten<'a> {
    pub fix: Fix<'a>,
    /// Whether a setting has no counterpart. The OS profile of a specialized image does not count.
    pub loses_settings: bool,
    /// The new address within the module.
    pub address: String,
    pub is_by_hand: bool,
}

impl<'a> ScaleSet<'a> {
    /// The separate health extensions that the scale set has here, or may have in any environment.
    pub fn late_health(&self) -> Vec<Resource<'a>> {
        let is_ever_on = |other: &Resource<'a>| {
            let mut all =
                self.stack.peers.iter().flat_map(|reading| reading.declared_at(other.header));
            all.any(|instance| instance.presence != Presence::Off)
        };
        // With a switch that is off or unknown, only the text may tell whose it is.
        let is_own = |other: &Resource<'a>| match other.parent() {
            Some(parent) => parent.header == self.header,
            None => other.depends_on(self.resource),
        };
        let is_health = |it: &Resource<'a>| {
            it.kind == Extension::KIND && Extension::separate(*it).is_health().holds()
        };
        let named =
            self.terraform.into_iter().flat_map(|_| self.stack.resources().filter(is_health));
        let named = named.filter(|it| is_own(it) && it.local_address(self.resource).is_some());
        let linked = self.separate_extensions().filter_map(|it| it.separate).filter(is_health);
        let mut seen = FxHashSet::default();
        linked.chain(named.filter(is_ever_on)).filter(|it| seen.insert(it.header)).collect()
    }
}
