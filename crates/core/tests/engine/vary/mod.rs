//! Ways to write the same configuration differently.

mod layout;
mod moves;
mod setting;
mod sharing;

pub(crate) use layout::{COMMENT, laid_out};
pub(crate) use moves::{MOVES, Move};
pub(crate) use setting::Setting;
pub(crate) use sharing::SHARINGS;
