use bumpalo::Bump;
use vmsslint_source::Value;

/// Owns what one analysis makes, so that the model can be made of plain references.
#[derive(Default)]
pub struct Arena {
    plain: Bump,
    values: typed_arena::Arena<Value>,
}

impl Arena {
    pub fn keep<T: Copy>(&self, item: T) -> &T {
        self.plain.alloc(item)
    }

    pub fn keep_all<T: Copy>(&self, items: &[T]) -> &[T] {
        self.plain.alloc_slice_copy(items)
    }

    pub fn text(&self, text: &str) -> &str {
        self.plain.alloc_str(text)
    }

    pub fn value(&self, value: Value) -> &Value {
        self.values.alloc(value)
    }
}
