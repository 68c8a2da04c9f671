//! The items that a list is known to have.

use vmsslint_source::{Cause, Data, Shape, Value};

use super::{Dialect, Field};

/// A type of its own, since a chain of adapters would be compiled again into each rule's loop.
pub(super) struct Items<'a> {
    list: Field<'a>,
    next: usize,
}

impl<'a> Items<'a> {
    pub(super) fn of(list: Field<'a>) -> Self {
        Self { list, next: 0 }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let (list, index) = (self.list, self.next);
        match &list.value()?.data {
            Data::List(all) => {
                let is_known = |item| !stands_for_many(item);
                self.next += all.items.get(index..)?.iter().position(is_known)? + 1;
                Some(list.item(self.next - 1))
            }
            // Terraform's JSON syntax writes a single block as an object.
            Data::Object(_) if index == 0 && matches!(list.tree().dialect, Dialect::Terraform) => {
                self.next = 1;
                Some(list)
            }
            _ => None,
        }
    }
}

/// Whether a list's item stands for any number of items: a loop over an unknown, or a gap.
pub(super) fn stands_for_many(item: &Value) -> bool {
    item.as_unknown().is_some_and(|unknown| {
        matches!(unknown.shape, Shape::Repeated(_)) || unknown.cause == Cause::Unread
    })
}
