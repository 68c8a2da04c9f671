//! Compares Azure regions, which `West Europe` and `westeurope` both name.

use crate::field::Field;
use crate::logic::Truth;

pub(crate) fn plain(region: &str) -> String {
    region.replace(' ', "").to_ascii_lowercase()
}

pub(crate) fn same_region<'a>(first: Field<'a>, second: Field<'a>) -> Truth<'a> {
    let same_text = first.text().zip(second.text()).is(|(a, b)| plain(a) == plain(b));
    first.equals(second) | same_text
}

/// Whether both are stated, and differ.
pub(crate) fn other_region<'a>(first: Field<'a>, second: Field<'a>) -> Truth<'a> {
    first.is_set() & second.is_set() & !same_region(first, second)
}
