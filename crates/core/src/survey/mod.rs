//! A quick look at one file, for callers that gather a request from a file system.
//!
//! Nothing is parsed, so broken files are surveyed too. The answers err towards too much, which
//! is harmless: the analysis decides what each file really is.

mod references;
mod role;

pub use references::References;
pub use role::Role;
pub(crate) use role::is_plan;
