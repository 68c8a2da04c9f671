//! Names, types and values in templates and `azapi` bodies, and in parameter files.

pub(super) mod api_version;
mod arguments;
mod setting;

crate::rule::family! {
    "template":
    unknown_property,
    member_outside_properties,
    missing_property,
    wrong_property_type,
    invalid_property_value,
    property_not_in_api_version,
    unknown_api_version,
    undeclared_parameter,
    invalid_parameter_value,
}

const SCHEMAS: &str = "https://github.com/Azure/azure-resource-manager-schemas/tree/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas";
const PARAMETER_FILES: &str =
    "https://learn.microsoft.com/azure/azure-resource-manager/templates/parameter-files";
