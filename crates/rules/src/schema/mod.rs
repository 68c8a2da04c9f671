//! What the azurerm provider's schema refuses: names, shapes, types and values.

mod argument_out_of_range;
mod argument_value_not_allowed;
mod argument_written_as_block;
mod block_written_as_argument;
mod conflicting_arguments;
mod guess;
mod malformed_argument;
mod missing_argument;
mod missing_companion_argument;
mod not_in_provider_release;
mod read_only_argument;
mod renamed_argument;
mod renames;
mod resource_id_letter_case;
mod set_indexed;
mod unknown_argument;
mod walk;
mod wrong_argument_type;
mod wrong_number_of_items;

use crate::rule::Family;
pub use malformed_argument::unmet;

pub(super) const FAMILY: Family = Family {
    name: "schema",
    groups: &[&[
        unknown_argument::RULE,
        renamed_argument::RULE,
        not_in_provider_release::RULE,
        read_only_argument::RULE,
        missing_argument::RULE,
        missing_companion_argument::RULE,
        conflicting_arguments::RULE,
        block_written_as_argument::RULE,
        argument_written_as_block::RULE,
        wrong_number_of_items::RULE,
        wrong_argument_type::RULE,
        argument_value_not_allowed::RULE,
        argument_out_of_range::RULE,
        malformed_argument::RULE,
        resource_id_letter_case::RULE,
        set_indexed::RULE,
    ]],
};

/// Where the schemas of the scale set resources are defined.
const DEFINITIONS: &str =
    "https://github.com/hashicorp/terraform-provider-azurerm/tree/v5.2.0/internal/services/compute";
