//! Finds the root modules and templates in a project, their environments, and the files they need.
//!
//! This crate is internal to vmsslint. It knows no rules, and of the formats only what their front
//! ends tell it. Its API may change in any release.

mod baseline;
mod bounds;
mod calls;
mod computed;
mod discover;
mod document;
mod file_system;
mod fingerprint;
mod gather;
mod git;
mod ignored;
mod listing;
mod loader;
mod modules;
pub mod name;
mod nearest;
mod readers;
mod relatives;
mod requests;
mod revision;
mod settings;
mod surroundings;
mod templates;
mod unit;
mod walk;

pub use baseline::Baseline;
pub use document::Document;
pub use file_system::{Disk, FileSystem, Unsaved};
pub use fingerprint::fingerprint;
pub use loader::{Engine, Loader};
pub use revision::Revision;
pub use settings::{FailOn, Settings};
pub use surroundings::surroundings;
pub use unit::{Kind, Unit};
