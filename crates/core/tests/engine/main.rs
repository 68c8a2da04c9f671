//! The engine through its public API.
//!
//! The properties draw on the rules' examples. `SEED=7 cargo test` draws other variations, and
//! `UPDATE_SNAPSHOTS=1 cargo test` rewrites the files in `snapshots/`.
#![expect(clippy::unwrap_used, reason = "Clippy does not take the tests' helpers for tests.")]

mod bicep;
mod data_files;
mod deployed;
mod directives;
mod embedded;
mod environments;
mod examples;
mod hover;
mod limits;
mod linked;
mod overviews;
mod plans;
mod properties;
mod provider_schema;
mod provider_updates;
mod refusals;
mod rollouts;
mod safety;
mod severity;
mod snapshots;
mod support;
mod templates;
mod unchecked;
mod unrelated;
mod updates;
mod upstream;
mod vary;
