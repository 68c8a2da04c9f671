//! Finds data disks by their LUN.

use rustc_hash::FxHashMap;

use crate::rule::prelude::*;

pub(super) fn lun(disk: Field<'_>) -> Option<i32> {
    disk.get("lun").number().value().map(|lun| lun as i32)
}

/// The disks of a list whose LUN is known.
pub(super) fn by_lun(list: Field<'_>) -> FxHashMap<i32, Field<'_>> {
    list.items().filter_map(|disk| Some((lun(disk)?, disk))).collect()
}

/// Whether [`by_lun`] has every disk of the list.
pub(super) fn are_all_known(list: Field<'_>) -> Truth<'_> {
    list.all(|disk| disk.get("lun").number().is(|_| true))
}
