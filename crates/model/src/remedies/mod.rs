//! The fixes that rules of several families offer.

mod balancer;
mod definition;
mod inputs;
mod terraform;

use crate::field::Field;
use crate::fix::Fix;
use crate::resources::ScaleSet;

impl<'a> Fix<'a> {
    pub fn ask_for_password(self, set: &ScaleSet<'a>, field: Field<'a>) -> Self {
        self.ask_for(set.resource, field, "admin_password", "The administrator's password.")
    }

    pub fn ask_for_public_key(self, set: &ScaleSet<'a>, field: Field<'a>) -> Self {
        self.ask_for(set.resource, field, "admin_public_key", "The administrator's SSH public key.")
    }

    pub fn several_placement_groups(set: &ScaleSet<'a>) -> Self {
        Self::review("Allow several placement groups")
            .note("This cannot be undone.")
            .set(set.get("properties.singlePlacementGroup"), false)
    }

    pub fn no_os_upgrades(set: &ScaleSet<'a>) -> Self {
        Self::review("Turn automatic OS upgrades off").set(set.os_upgrade(), false)
    }

    /// With an inline extension, Terraform removes every extension that is not inline.
    pub fn sparing_other_extensions(self, set: &ScaleSet<'a>) -> Self {
        self.ignore_changes(set.resource, "extension").note(
        "`ignore_changes` keeps Terraform from removing the extensions that are managed elsewhere. \
         It also ignores later edits to the inline ones.",
    )
    }
}
