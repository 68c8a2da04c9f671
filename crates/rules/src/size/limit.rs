//! The check that a list of devices is no longer than a size allows.

use crate::data::sizes::Size;
use crate::rule::prelude::*;
use crate::substitute::other_size;

pub(super) fn check<'a>(
    set: &ScaleSet<'a>,
    list: Field<'a>,
    devices: &str,
    limit: fn(Size) -> usize,
    out: &mut Findings<'a>,
) {
    // Items that are not known can only add to the count, and every size takes one.
    let count = list.items().count();
    if count <= 1 {
        return;
    }
    for (field, size) in set.sizes() {
        let most = size.map(limit).doubting(list.doubt());
        out.when_known(
            most,
            |most| count > most,
            |most| {
                let first_extra = list.items().nth(most).unwrap_or(list);
                let message = format!(
                    "{list} has {count} {devices}, but the size {} allows {most}.",
                    field.shown()
                );
                Finding::at(first_extra, message)
                    .help(format!("Use a larger size, or fewer {devices}."))
                    .related(field, format!("This size allows {most} {devices}."))
                    .fix(other_size(set, field))
            },
        );
    }
}
