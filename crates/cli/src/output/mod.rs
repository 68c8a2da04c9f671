//! Everything that the program prints.

pub(crate) mod annotations;
pub(crate) mod console;
mod detail;
pub(crate) mod diff;
pub(crate) mod escape;
mod excerpt;
mod mask;
pub(crate) mod sarif;
pub(crate) mod summary;
pub(crate) mod text;
mod withhold;
mod wrap;

pub(crate) use detail::Detail;
pub(crate) use mask::Secrets;
pub(crate) use withhold::withhold_secret_fixes;
pub(crate) use wrap::wrap;
