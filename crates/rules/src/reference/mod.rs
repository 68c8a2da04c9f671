//! The IDs by which a scale set refers to other resources.

mod dependency_unsatisfiable;
mod expected;
mod id_in_other_subscription;
mod id_malformed;
mod id_of_wrong_kind;
mod invalid_resource_name;
mod linked_resource_in_other_region;
mod reference_not_awaited;
mod referenced_part_missing;

pub(crate) use expected::slots;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "reference",
    groups: &[&[
        id_of_wrong_kind::RULE,
        id_malformed::RULE,
        referenced_part_missing::RULE,
        reference_not_awaited::RULE,
        dependency_unsatisfiable::RULE,
        linked_resource_in_other_region::RULE,
        id_in_other_subscription::RULE,
        invalid_resource_name::RULE,
    ]],
};
