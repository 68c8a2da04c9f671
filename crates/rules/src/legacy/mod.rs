//! The legacy `azurerm_virtual_machine_scale_set` resource.

mod legacy_resource_frozen;

use crate::rule::Family;

pub(super) const FAMILY: Family =
    Family { name: "legacy", groups: &[&[legacy_resource_frozen::RULE]] };
