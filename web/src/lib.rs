//! The page of vmsslint.
//!
//! A `view` sends an action, the reducer in `state` changes the state and lists effects, and `page`
//! carries those out through `browser`. The public modules are tested without a browser.

pub mod archive;
pub mod chart;
pub mod diff;
pub mod document;
pub mod engine;
pub mod examples;
pub mod folder;
pub mod history;
pub mod job;
pub mod listing;
pub mod picture;
pub mod redact;
pub mod search;
pub mod share;
pub mod stand_in;
pub mod state;
pub mod store;
pub mod tabs;
pub mod verdict;
pub mod workspace;

#[cfg(target_arch = "wasm32")]
mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(target_arch = "wasm32")]
mod view;

#[cfg(target_arch = "wasm32")]
pub use app::{App, is_searched, mount};
