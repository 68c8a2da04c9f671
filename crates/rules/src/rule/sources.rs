//! The addresses that rules cite.

/// A page of Azure's documentation.
macro_rules! learn {
    ($page:literal) => {
        concat!("https://learn.microsoft.com/azure/", $page)
    };
}

/// A file of the provider at a release, or one of its issues or pull requests.
macro_rules! azurerm {
    ($path:literal) => {
        concat!("https://github.com/hashicorp/terraform-provider-azurerm/", $path)
    };
}

pub(crate) use {azurerm, learn};

pub const ARM_SCHEMA: &str = "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json";
pub const LINUX_CODE: &str =
    azurerm!("blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go");
pub const ORCHESTRATED_CODE: &str = azurerm!(
    "blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go"
);
pub const SHARED_CODE: &str =
    azurerm!("blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go");
pub const LINUX_DOCS: &str =
    azurerm!("blob/v5.2.0/website/docs/r/linux_virtual_machine_scale_set.html.markdown");
