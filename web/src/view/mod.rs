//! The components that draw the page.
//!
//! They read the state from their props, and send actions through the `PageContext`. Text from
//! the user or the engine only ever becomes text nodes.

mod context;
mod controls;
mod dialogs;
mod diff;
mod explanation;
mod finding;
mod findings;
mod frame;
mod overview;
mod pane;
mod picture;
mod reference;
mod results;
mod rollout;
mod root;
mod rule;
mod scale_sets;
mod share;
mod tab_bar;
mod text;
mod unchecked;
mod unknowns;
mod update;
mod welcome;

pub(crate) use context::Snapshot;
pub(crate) use root::{Root, RootProps};
