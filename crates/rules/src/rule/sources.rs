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
pub const GALLERY_ERRORS: &str = learn!("virtual-machines/troubleshooting-shared-images");
pub const ERROR_MESSAGES: &str =
    "https://learn.microsoft.com/troubleshoot/azure/virtual-machines/windows/error-messages";
pub const PSRULE: &str = "https://github.com/Azure/PSRule.Rules.Azure/tree/8251f14515dbd1a38b110665dc17f45bd89b30b0/docs/en/rules";
pub const TEMPLATE_TESTS: &str = "https://github.com/Azure/arm-ttk/tree/0ec9a41a4503e970a0ec8efb0cd08415cc172175/arm-ttk/testcases/deploymentTemplate";
pub const CHECKOV: &str = "https://github.com/bridgecrewio/checkov/tree/89d1b46f67dd6dfb73f4ecb59056668009adfcb4/checkov/terraform/checks/resource/azure";
