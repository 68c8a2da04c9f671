//! Turns the paths on the command line into the files of each analysis.

mod bounds;
mod computed;
mod discover;
mod document;
mod gather;
mod loader;
pub(crate) mod name;
mod revision;
mod surroundings;
mod walk;

pub(crate) use discover::{Kind, Unit, discover};
pub(crate) use document::Document;
pub(crate) use gather::gather;
pub(crate) use loader::Loader;
pub(crate) use revision::Revision;
pub(crate) use surroundings::{surroundings, units_around};
