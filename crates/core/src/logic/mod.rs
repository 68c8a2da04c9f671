//! Conditions and values that may rest on things the input does not show.

mod known;
mod truth;

pub(crate) use known::Known;
pub(crate) use truth::{Doubt, Truth};
