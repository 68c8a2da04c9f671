//! What Azure has retired. Images, sizes and unmanaged disks are in their own families.

mod basic;
mod extensions;
mod handlers;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "retirement", groups: &[extensions::RULES, handlers::RULES, basic::RULES] };
