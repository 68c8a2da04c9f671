//! Finds what Azure or the azurerm provider will refuse in a Virtual Machine Scale Set.

mod analysis;
mod arena;
mod data;
mod directive;
mod duration;
mod explain;
mod field;
mod fix;
mod hover;
mod input;
mod logic;
mod lower;
mod markdown;
mod migrate;
mod model;
mod proof;
mod provider;
mod report;
mod rule;
mod rules;
mod secrets;
mod settings;
mod sighting;
mod suggest;
mod survey;
mod update;
mod words;

pub use analysis::analyze;
pub use explain::explain;
pub use fix::{apply_fix, fix_all};
pub use hover::hover;
pub use markdown::markdown;
#[doc(hidden)]
pub use migrate::Candidate;
pub use migrate::migrate;
pub use rules::rules;
pub use secrets::secrets;
// For the command line, and no part of the public API.
pub use vmsslint_api::*;
#[doc(hidden)]
pub use vmsslint_source::paths;
#[doc(hidden)]
pub use {
    fix::fix_in_rounds,
    proof::{weigh_elsewhere, weigh_for_any_caller},
    secrets::Concealer,
    survey::{References, Role},
};
