//! The IDs by which a scale set refers to other resources.

mod expected;

crate::rule::family! {
    "reference":
    id_of_wrong_kind,
    id_malformed,
    linked_resource_in_other_region,
    id_in_other_subscription,
}
