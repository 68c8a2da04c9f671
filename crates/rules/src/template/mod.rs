//! Names, types and values in templates and `azapi` bodies, and in parameter files.

pub(super) mod api_version;
mod arguments;
mod invalid_parameter_value;
mod invalid_property_value;
mod member_outside_properties;
mod missing_property;
mod name_segments_mismatch;
mod old_api_version;
mod property_not_in_api_version;
mod setting;
mod undeclared_parameter;
mod unknown_api_version;
mod unknown_property;
mod wrong_property_type;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "template",
    groups: &[&[
        unknown_property::RULE,
        member_outside_properties::RULE,
        missing_property::RULE,
        name_segments_mismatch::RULE,
        wrong_property_type::RULE,
        invalid_property_value::RULE,
        property_not_in_api_version::RULE,
        unknown_api_version::RULE,
        undeclared_parameter::RULE,
        invalid_parameter_value::RULE,
        old_api_version::RULE,
    ]],
};

const SCHEMAS: &str = "https://github.com/Azure/azure-resource-manager-schemas/tree/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas";
const PARAMETER_FILES: &str =
    "https://learn.microsoft.com/azure/azure-resource-manager/templates/parameter-files";
