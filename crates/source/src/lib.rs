//! Files, spans, text edits and partly known values: what every format is read into.
//!
//! This crate is internal to vmsslint and knows neither Terraform nor ARM. Its API may change in
//! any release.

mod budget;
mod change;
mod deployment;
mod file;
mod form;
mod frontend;
mod glob;
pub mod graph;
pub mod json;
mod layout;
pub mod looks;
pub mod mentions;
pub mod notation;
mod options;
pub mod paths;
mod placeholder;
mod reading;
mod room;
mod span;
mod syntax;
mod value;
pub mod yaml;

pub use budget::Budget;
pub use change::{Change, Edit, New, Referent, apply, by_file, in_file};
pub use deployment::{
    Arguments, Moved, PlannedChange, Provider, Reading, Referenced, Resource, Sender,
};
pub use file::{SourceFile, Sources};
pub use form::{Form, Function, Restated, Restatement};
pub use frontend::{Claim, Frontend, Frontends, Job, References, Role, Speller, Survey, UnitNeeds};
pub use glob::Glob;
pub use layout::{Layout, Listed, Suitor, is_secret_name, owners};
pub use options::Options;
pub use placeholder::{is_placeholder, is_token};
pub use reading::{
    Argument, Mode, Presence, Problem, ProblemKind, Product, Repair, State, View, Wanted, Wiring,
};
pub use room::{Kept, Room};
pub use span::{FileId, Span};
pub use syntax::{Construct, Syntax};
pub use value::joiner::Joiner;
pub use value::origin::{Hop, Origin, Via};
pub use value::unknown::{
    Awaited, Cause, HOLE_END, HOLE_START, LEFT_OUT, Part, Reference, Shape, Unknown,
    without_indices,
};
pub use value::{Data, Encoded, Encoding, Extent, List, Marks, Object, Value, is_same_name};
