use std::rc::Rc;

use vmsslint_source::{Extent, Marks, Origin, Value};

/// An ARM object while lowering fills it, in whatever order the rows come.
#[derive(Default)]
pub(super) struct Branch {
    /// A leaf's value; or, beside children, the null or unknown that another row gave.
    value: Option<Value>,
    children: Vec<(&'static str, Branch)>,
    /// The block that it is made from.
    block: Option<(Option<Origin>, Marks)>,
}

impl Branch {
    /// The branch at a path with dots, which is made if need be.
    pub(super) fn at(&mut self, path: &'static str) -> &mut Self {
        path.split('.').filter(|key| !key.is_empty()).fold(self, |branch, key| {
            let known = branch.children.iter().position(|(name, _)| *name == key);
            let index = known.unwrap_or_else(|| {
                branch.children.push((key, Branch::default()));
                branch.children.len() - 1
            });
            &mut branch.children[index].1
        })
    }

    /// Sets a leaf. Where two rows lead to it, the one that says more wins.
    pub(super) fn put(&mut self, value: Value) {
        let rank = |value: &Value| (!value.is_null(), value.origin.is_some());
        if self.value.as_ref().is_none_or(|old| rank(old) < rank(&value)) {
            self.value = Some(value);
        }
    }

    pub(super) fn made_from(&mut self, block: &Value) {
        self.block.get_or_insert_with(|| (block.origin.clone(), block.marks));
    }

    /// The finished value, or `None` when nothing was put in it.
    pub(super) fn finish(self) -> Option<Value> {
        let members: Vec<(Rc<str>, Value)> = (self.children.into_iter())
            .filter_map(|(key, child)| child.finish().map(|value| (key.into(), value)))
            .collect();
        if members.is_empty() && self.block.is_none() {
            return self.value;
        }
        let unknown = self.value.filter(|value| value.as_unknown().is_some());
        if unknown.is_some() && self.block.is_none() && members.iter().all(|it| it.1.may_be_null())
        {
            return unknown;
        }
        let extent = if unknown.is_some() { Extent::Partial } else { Extent::Closed };
        let (origin, marks) = self.block.unwrap_or_default();
        Some(Value { origin, marks, ..Value::object_of_extent(members, extent) })
    }
}
