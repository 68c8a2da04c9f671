//! The edits that a fix comes to, and applying them.

mod additions;
mod apply;
mod callers;
mod edit_set;
mod losses;
mod plan;

pub use apply::{apply_fix, fix_all, fix_in_rounds};
pub(crate) use edit_set::{EditSet, Names, in_file};
pub(crate) use plan::{Aim, Written};
pub(crate) use vmsslint_model::fix::{Fix, Operation};

#[cfg(test)]
thread_local! {
    /// The rules and titles of the fixes that were left out, for the harness to complain of.
    pub(crate) static UNWRITTEN: std::cell::RefCell<Vec<(&'static str, String)>> =
        const { std::cell::RefCell::new(Vec::new()) };
}
