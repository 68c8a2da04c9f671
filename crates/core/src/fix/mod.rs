//! The edits that a fix comes to.

mod additions;
mod callers;
mod edit_set;
mod losses;
mod plan;

pub(crate) use edit_set::{EditSet, Names};
pub(crate) use plan::{Aim, Written};
pub(crate) use vmsslint_model::fix::{Fix, Operation};

#[cfg(test)]
thread_local! {
    /// The rules and titles of the fixes that were left out, for the harness to complain of.
    pub(crate) static UNWRITTEN: std::cell::RefCell<Vec<(&'static str, String)>> =
        const { std::cell::RefCell::new(Vec::new()) };
}
