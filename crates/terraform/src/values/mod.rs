//! Terraform's rules for values: conversion, equality, order and common types.

mod collection;
mod equality;
mod members;
mod primitive;
mod unify;

use vmsslint_source::Value;

pub(crate) use collection::{
    entries, is_set, items, like, map_children, members, set, sorted_members, still_unknown,
};
pub(crate) use equality::{equal, is_filled_string};
pub(crate) use members::Members;
pub(crate) use primitive::{computed, flag, is_word, number, parts, text, whole};
pub(crate) use unify::{as_element_of, is_uniform, unify_children, unify_with};

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Terraform fails here, whatever the unknowns turn out to be.
    Fails,
    /// It depends on an unknown, or on a detail of Terraform that is not modelled. Whoever knows
    /// the operands turns this into an unknown value.
    Undecided,
    /// A limit was reached.
    Exhausted,
}

pub(crate) type Outcome<T = Value> = Result<T, Stop>;
