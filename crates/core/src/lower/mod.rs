//! Brings the resources of both formats into one shape: that of the request that Azure receives.

mod arm_shape;
mod azapi;
mod azurerm;
mod counterpart;
mod flat;
mod mapping;
mod row;
mod tree;

pub(crate) use arm_shape::shape_arm;
pub(crate) use azapi::lower_azapi;
pub(crate) use azurerm::lower_azurerm;
pub(crate) use counterpart::Mapping;
#[cfg(test)]
pub(crate) use flat::all_entries;
pub(crate) use flat::{EACH, Entry, entries};
pub(crate) use mapping::{Naming, is_wanted_arm, is_wanted_terraform, resource_type};
pub(crate) use row::{Conversion, Kind, Literal, Row};

pub(crate) const SCALE_SET: &str = "microsoft.compute/virtualmachinescalesets";

/// How the name of an unknown ends when it is a secret of a running scale set.
pub(crate) const NOT_SHOWN: &str = "which Azure does not show";
