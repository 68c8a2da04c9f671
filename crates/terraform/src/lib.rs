//! Reads Terraform configurations and plans into evaluated resources, and writes HCL edits.
//!
//! This crate is internal to vmsslint and knows nothing of scale sets. Its API may change in any
//! release.

mod edit;
mod eval;
mod frontend;
mod functions;
mod graph;
mod json_string;
pub mod kinds;
mod names;
mod needs;
mod notation;
mod plan;
mod project;
mod read;
pub mod rewrite;
mod survey;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod values;

pub use edit::{edits, is_literal};
pub use frontend::{Configurations, Plans};
pub use json_string::decode_json;
pub use names::is_configuration;
pub use read::read;
