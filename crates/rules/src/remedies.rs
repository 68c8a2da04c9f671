//! The ways out that rules of several families offer.

use crate::provider::Version;
use crate::rule::prelude::*;

impl<'a> Finding<'a> {
    /// Gives the help and the fix for a fault that a later release of the provider does not have.
    pub(super) fn mended_in(self, release: Version, set: &ScaleSet<'a>, tf: Azurerm<'a>) -> Self {
        let raising = Fix::raising_provider(set.resource, tf, release);
        self.help(format!("Use azurerm {release} or later.")).fix(raising)
    }
}
