//! The page of vmsslint.
//!
//! The public modules are plain data and functions, which are tested and fuzzed without a browser.
//! `browser` wraps what the page asks of its host, `page` holds the state and what changes it, and
//! `view` draws it. The crate in `web/extras` holds what can wait until after the first result.

pub mod diff;
pub mod document;
pub mod examples;
pub mod folder;
pub mod listing;
pub mod redact;
pub mod store;
pub mod tabs;
pub mod workspace;

#[cfg(target_arch = "wasm32")]
mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(target_arch = "wasm32")]
mod view;

#[cfg(not(target_arch = "wasm32"))]
mod native;

#[cfg(target_arch = "wasm32")]
use browser::{codec, extras};
#[cfg(not(target_arch = "wasm32"))]
use native::{codec, extras};

#[cfg(target_arch = "wasm32")]
pub use app::{App, is_searched, is_wanted, mount};
