use bumpalo::Bump;
use vmsslint_source::Value;

/// Owns what one analysis makes, so that the model can be made of plain references.
#[derive(Default)]
pub(crate) struct Arena {
    plain: Bump,
    values: typed_arena::Arena<Value>,
}

impl Arena {
    pub(crate) fn keep<T: Copy>(&self, item: T) -> &T {
        self.plain.alloc(item)
    }

    pub(crate) fn keep_all<T: Copy>(&self, items: &[T]) -> &[T] {
        self.plain.alloc_slice_copy(items)
    }

    pub(crate) fn text(&self, text: &str) -> &str {
        self.plain.alloc_str(text)
    }

    pub(crate) fn value(&self, value: Value) -> &Value {
        self.values.alloc(value)
    }
}
