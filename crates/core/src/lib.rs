//! Finds what Azure or the azurerm provider will refuse in a Virtual Machine Scale Set.

mod analysis;
mod asking;
mod catalogue;
mod explain;
mod extract;
mod fix;
mod fixing;
mod formats;
#[cfg(test)]
#[cfg(debug_assertions)]
mod harness;
mod hover;
mod input;
mod locate;
mod markdown;
mod migrate;
mod modelling;
mod needed;
mod proof;
mod report;
mod secrets;
mod settings;
mod sighting;
mod silence;

use vmsslint_azurerm::{lower, provider};
use vmsslint_model::{self as model, arena, data, directive, field, logic, suggest, words};
use vmsslint_preview as preview;
use vmsslint_rewrite as rewrite;
use vmsslint_rules::{self as rules, rule};

pub use analysis::analyze;
pub use catalogue::rules;
pub use explain::explain;
pub use extract::extract;
pub use fixing::{apply_fix, fix_all};
pub use hover::hover;
pub use markdown::markdown;
#[doc(hidden)]
pub use migrate::Candidate;
pub use migrate::migrate;
pub use needed::needed;
pub use secrets::secrets;
// For the command line, and no part of the public API.
pub use vmsslint_api::*;
#[doc(hidden)]
pub use vmsslint_source::{Wanted, paths};
#[doc(hidden)]
pub use {
    analysis::analyze_part,
    fixing::fix_in_rounds,
    formats::FRONTENDS,
    markdown::{code as markdown_code, markdown_within},
    needed::{abridge_plan, wanted_files},
    proof::{weigh_elsewhere, weigh_for_any_caller},
    report::{conclude, joined},
    secrets::Concealer,
    silence::silence,
    vmsslint_source::{References, Role},
};
