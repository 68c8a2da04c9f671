//! What the azurerm provider's schema refuses: names, shapes, types and values.

mod guess;
mod renames;
mod walk;

pub use malformed_argument::unmet;

crate::rule::family! {
    "schema":
    unknown_argument,
    renamed_argument,
    not_in_provider_release,
    read_only_argument,
    missing_argument,
    missing_companion_argument,
    conflicting_arguments,
    block_written_as_argument,
    argument_written_as_block,
    wrong_number_of_items,
    wrong_argument_type,
    argument_value_not_allowed,
    argument_out_of_range,
    malformed_argument,
    resource_id_letter_case,
}

/// Where the schemas of the scale set resources are defined.
const DEFINITIONS: &str =
    "https://github.com/hashicorp/terraform-provider-azurerm/tree/v5.2.0/internal/services/compute";
