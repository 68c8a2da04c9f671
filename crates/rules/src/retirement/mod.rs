//! What Azure has retired. Images, sizes and unmanaged disks are in their own families.

mod basic_load_balancer_retired;
mod basic_public_ip_retired;
mod extensions;
mod handlers;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "retirement",
    groups: &[
        extensions::RULES,
        handlers::RULES,
        &[basic_load_balancer_retired::RULE, basic_public_ip_retired::RULE],
    ],
};
