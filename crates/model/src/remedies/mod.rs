//! The fixes that rules of several families offer.

mod balancer;
mod definition;
mod terraform;

use vmsslint_api::Safety;
use vmsslint_source::{New, Referent};

use crate::field::Field;
use crate::fix::{Fix, Operation};
use crate::resources::{Resource, ScaleSet};

impl<'a> Fix<'a> {
    /// Sets a field of `user` to a new variable or parameter, since a fix never invents a secret
    /// or an ID. `name` is in snake case, and the format adapts it.
    pub fn ask_for(
        mut self,
        user: Resource<'a>,
        field: Field<'a>,
        name: &str,
        description: &str,
    ) -> Self {
        let Some(near) = user.declaration().origin() else {
            return self.then(Operation::Impossible);
        };
        self.safety = Safety::NeedsInput;
        self.then(Operation::Ask {
            field,
            near,
            wish: name.into(),
            description: description.into(),
        })
    }

    pub fn ask_for_password(self, set: &ScaleSet<'a>, field: Field<'a>) -> Self {
        self.ask_for(set.resource, field, "admin_password", "The administrator's password.")
    }

    pub fn ask_for_public_key(self, set: &ScaleSet<'a>, field: Field<'a>) -> Self {
        self.ask_for(set.resource, field, "admin_public_key", "The administrator's SSH public key.")
    }

    /// Has `user` deployed after another resource of the same module or template.
    pub fn waiting_for(self, user: Resource<'a>, needed: Resource<'a>) -> Self {
        let Some(needed) = needed.referent(user) else { return self.then(Operation::Impossible) };
        let list =
            user.terraform_body.map_or_else(|| user.get("dependsOn"), |it| it.get("depends_on"));
        self.push(list, New::Reference(Referent { is_awaited: true, ..needed }.into()))
    }

    /// Like [`waiting_for`](Self::waiting_for), only where Terraform would not wait anyway.
    pub fn depending_on(self, user: Resource<'a>, needed: Resource<'a>) -> Self {
        let is_due = needed.local_address(user).is_some() && !user.depends_on(needed);
        if is_due { self.waiting_for(user, needed) } else { self }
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
            "`ignore_changes` keeps Terraform from removing the extensions that are managed \
             elsewhere. It also ignores later edits to the inline ones.",
        )
    }
}
