//! Everything that the program prints.

pub(crate) mod annotations;
pub(crate) mod comment;
pub(crate) mod console;
pub(crate) mod detail;
pub(crate) mod diff;
pub(crate) mod escape;
mod excerpt;
pub(crate) mod mask;
mod repeats;
pub(crate) mod sarif;
pub(crate) mod sentence;
pub(crate) mod summary;
pub(crate) mod text;
pub(crate) mod withhold;
pub(crate) mod wrap;
