//! Terraform's functions, as far as they need only their arguments.
//!
//! A function returns [`Stop::Undecided`] when it meets an unknown that it needs; the caller makes
//! the unknown result and passes the marks on.

mod collections;
mod conversions;
mod csv;
mod encoding;
mod format;
mod json;
mod network;
mod numbers;
mod patterns;
mod queries;
mod sets;
mod strings;
pub(crate) mod yaml;

use std::ops::RangeInclusive;
use std::rc::Rc;

use vmsslint_source::{Budget, Encoding, Sources, Value};

use crate::values::{self, Outcome, Stop};

pub(crate) struct Function {
    pub arity: RangeInclusive<usize>,
    pub gives: Gives,
    pub run: Run,
}

type Run = fn(&Arguments<'_>) -> Outcome;

/// How a result relates to the arguments, which decides its marks and its cost.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gives {
    /// A new value that rests on everything in the arguments.
    Computed,
    /// Like `Computed`, and the encoding of the first argument.
    Encoded(Encoding),
    /// A collection of the arguments' elements, which keep their own marks.
    Collection,
    /// An element or the size of a collection, found without reading the rest.
    Part,
    /// One of the arguments, with the marks that the function gave it.
    Choice,
}

pub(crate) struct Arguments<'a> {
    pub values: &'a [Value],
    pub budget: &'a Budget,
    pub sources: &'a Sources,
}

const ANY: usize = usize::MAX;

pub(crate) fn find(name: &str) -> Option<Function> {
    let groups = [
        queries::find,
        collections::find,
        strings::find,
        encoding::find,
        conversions::find,
        numbers::find,
        sets::find,
        network::find,
    ];
    groups.into_iter().find_map(|find| find(name))
}

/// Whether a function can give null. That is known of some that are not implemented, too.
pub(crate) fn may_give_null(name: &str) -> bool {
    match name {
        "element" | "one" | "jsondecode" | "yamldecode" | "ephemeralasnull" => true,
        "tostring" | "tonumber" | "tobool" | "tolist" | "toset" | "tomap" => true,
        // A provider's function may give anything.
        _ => name.contains("::"),
    }
}

impl Function {
    fn new(arity: RangeInclusive<usize>, gives: Gives, run: Run) -> Self {
        Self { arity, gives, run }
    }

    /// Records what a result encodes.
    pub(crate) fn finish(&self, result: Value, arguments: &[Value]) -> Value {
        match (self.gives, arguments.first()) {
            (Gives::Encoded(encoding), Some(content)) if result.encodes.is_none() => {
                result.encoding(encoding, content.clone())
            }
            _ => result,
        }
    }
}

impl Arguments<'_> {
    fn text(&self, at: usize) -> Outcome<Rc<str>> {
        values::text(&self.values[at])
    }

    fn whole(&self, at: usize) -> Outcome<i64> {
        values::whole(&self.values[at])
    }

    fn number(&self, at: usize) -> Outcome<f64> {
        values::number(&self.values[at])
    }

    /// A whole number that is not negative.
    fn size(&self, at: usize) -> Outcome<usize> {
        let size = u64::try_from(self.whole(at)?).map_err(|_| Stop::Fails)?;
        Ok(size.try_into().unwrap_or(usize::MAX))
    }

    /// The items of a list or tuple, where a set will not do.
    fn sequence(&self, at: usize) -> Outcome<&[Value]> {
        if values::is_set(&self.values[at]) { Err(Stop::Fails) } else { self.items(at) }
    }

    fn items(&self, at: usize) -> Outcome<&[Value]> {
        values::items(&self.values[at])
    }

    fn reserve_values(&self, count: usize) -> Outcome<()> {
        self.reserve(count.saturating_mul(Budget::BYTES_PER_STEP))
    }

    /// Asks for room for a result that may be much larger than the arguments.
    fn reserve(&self, bytes: usize) -> Outcome<()> {
        let fits = bytes <= Budget::HEAVIEST && self.budget.spend(bytes / Budget::BYTES_PER_STEP);
        if fits { Ok(()) } else { Err(Stop::Exhausted) }
    }
}
