//! Reads ARM templates, parameter files and resource bodies into evaluated resources, and writes
//! JSON edits.
//!
//! This crate is internal to vmsslint and knows nothing of scale sets. Its API may change in any
//! release.

mod document;
mod edit;
mod environment;
pub mod evaluate;
mod expression;
mod fragments;
mod frontend;
pub mod functions;
mod graph;
pub mod kinds;
mod listing;
mod nested;
mod notation;
mod order;
mod pairing;
mod read;
mod resources;
mod template;
pub mod values;

pub use edit::{edits, is_literal, written};
pub use environment::Environment;
pub use frontend::{Templates, camel_case};
pub use graph::add_to_graph;
pub use read::{read, read_embedded};
pub use template::Template;
