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

impl<'a> Fix<'a> {
    pub(super) fn ask_for_password(self, set: &ScaleSet<'a>, field: Field<'a>) -> Self {
        self.ask_for(set.resource, field, "admin_password", "The administrator's password.")
    }

    pub(super) fn ask_for_public_key(self, set: &ScaleSet<'a>, field: Field<'a>) -> Self {
        self.ask_for(set.resource, field, "admin_public_key", "The administrator's SSH public key.")
    }

    pub(super) fn several_placement_groups(set: &ScaleSet<'a>) -> Self {
        Self::review("Allow several placement groups")
            .note("This cannot be undone.")
            .set(set.get("properties.singlePlacementGroup"), false)
    }

    pub(super) fn no_os_upgrades(set: &ScaleSet<'a>) -> Self {
        Self::review("Turn automatic OS upgrades off").set(set.os_upgrade(), false)
    }
}
