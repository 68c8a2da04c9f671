//! What is known of the azurerm provider: its releases, and the schema of each.

mod constraint;
mod definition;
mod release;
pub mod schema;
mod version;

pub use definition::{Definition, Fact, Type, Words};
pub use release::Releases;
pub use version::{Version, v};

/// The first release in which the orchestrated resource can send no OS profile at all.
pub const OMITS_PROFILE: Version = v(4, 54, 0);
