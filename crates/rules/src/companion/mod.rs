//! Resources that join a scale set or feed it, and what each requires of it.

mod attached_machine_mismatch;
mod gallery_application_unusable;
mod maintenance;
mod placement_group_mismatch;
mod public_ip_prefix_mismatch;
mod unfit_for_standby_pool;

use crate::rule::Family;
use crate::rule::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "companion",
    groups: &[
        &[
            unfit_for_standby_pool::RULE,
            attached_machine_mismatch::RULE,
            gallery_application_unusable::RULE,
            placement_group_mismatch::RULE,
            public_ip_prefix_mismatch::RULE,
        ],
        maintenance::RULES,
    ],
};

/// Whether each zone of one list is in another.
fn zones_within<'a>(inner: Field<'a>, outer: Field<'a>) -> Truth<'a> {
    inner.all(|zone| outer.any(|other| zone.equals(other)))
}

/// The resource that an ID names, if the input declares it with its settings.
fn declared<'a>(user: Resource<'a>, id: Field<'a>, kind: &str) -> Option<Resource<'a>> {
    user.stack.target(id).filter(|it| it.kind == kind && !it.is_data && !it.is_off())
}
