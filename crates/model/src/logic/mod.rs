//! Conditions and values that may rest on things the input does not show.

mod known;
mod truth;

pub use known::Known;
pub use truth::{Doubt, Truth};
