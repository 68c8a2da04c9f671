//! What rules read and say: resources in ARM's shape, linked to each other, and fixes as intent.
//!
//! This crate is internal to vmsslint and knows no format. Its API may change in any release.

pub mod arena;
pub mod arm_shape;
pub mod data;
pub mod directive;
pub mod duration;
pub mod field;
pub mod fix;
pub mod logic;
pub mod property;
mod remedies;
mod resources;
pub mod suggest;
pub mod words;

pub use resources::*;
use vmsslint_azurerm::{lower, provider};
