//! Takes a block apart and writes it anew, for changes that are too large for single edits.
//!
//! Expressions stay text throughout, so they come out as they were written.

pub mod expression;
mod item;
mod outline;
mod parse;
mod print;
#[cfg(test)]
mod tests;
mod traversal;

pub use item::{Item, Loop};
pub use outline::{Mention, Outline};
pub use parse::parse_block;
pub use print::{formatted, object, printed};
pub use traversal::{Segment, address, replaced, substituted, traversals};
