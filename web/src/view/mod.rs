//! Draws the page. Text from the user or the engine only ever becomes text nodes.

mod dialogs;
mod diff;
mod explanation;
mod finding;
mod findings;
mod frame;
mod markup;
mod pane;
mod parts;
mod reference;
mod results;
mod scale_sets;
mod unknowns;
mod update;
mod welcome;

pub(crate) use frame::page;
