//! Turns a Terraform resource into the request that Azure receives.

mod azapi;
mod azurerm;
mod flat;
mod mapping;
mod row;
mod tree;

pub use azapi::lower_azapi;
pub use azurerm::lower_azurerm;
pub use flat::{EACH, Entry, all_entries, entries, entries_of};
pub use mapping::{
    Naming, ResourceType, is_companion, is_wanted_arm, is_wanted_terraform, resource_type,
};
pub use row::{Attribute, Conversion, Kind, Literal, Row};

pub const SCALE_SET: &str = "microsoft.compute/virtualmachinescalesets";
