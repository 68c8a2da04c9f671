//! Reads Bicep files and their parameter files into evaluated resources, and writes Bicep edits.
//!
//! This crate is internal to vmsslint and knows nothing of scale sets. Its API may change in any
//! release.

mod compiled;
mod edit;
mod evaluate;
mod example;
mod frontend;
mod graph;
mod notation;
mod project;
mod read;
mod registry;
mod signature;
mod syntax;

pub use edit::edits;
pub use example::from_template;
pub use frontend::Bicep;
pub use read::read;
use vmsslint_source::{Construct, Syntax};

/// An expression or declaration in a `.bicep` or `.bicepparam` file.
const CODE: Syntax = Syntax::new(b"bic", Construct::Expression);
