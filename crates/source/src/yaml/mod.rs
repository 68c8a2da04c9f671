//! YAML text to values with origins, and the edits that are sure to keep the rest as it is.

mod edit;
mod parse;
mod scalar;
#[cfg(test)]
mod tests;

pub use edit::edits;
pub use parse::{Fault, parse};
pub use scalar::Dialect;
