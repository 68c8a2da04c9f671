//! Bounds what all environments of an input keep together. A budget bounds only one of them.

use std::cell::Cell;

use crate::Value;

/// The memory that readings have taken, by estimates that are the same on every machine.
#[derive(Debug, Default)]
pub struct Room {
    used: [Cell<usize>; 3],
}

/// What a value is kept as. Each has room of its own, so that a check and a trial of its fixes
/// list the same resources.
#[derive(Clone, Copy)]
pub enum Kept {
    /// A resource that is checked as it is.
    Resource,
    /// A resource that is translated into another shape first.
    Translated,
    Product,
    Argument,
}

impl Room {
    /// Takes room for a value, and says whether there was any. After one refusal, there is none.
    pub fn keep(&self, kept: Kept, value: &Value) -> bool {
        let (place, most, own, per_value) = match kept {
            Kept::Resource => (0, 128 << 20, 4_000, 300),
            Kept::Translated => (0, 128 << 20, 8_000, 1_000),
            Kept::Product => (1, 96 << 20, 300, 150),
            Kept::Argument => (2, 32 << 20, 200, 100),
        };
        let used = &self.used[place];
        if used.get() <= most {
            used.set(used.get().saturating_add(own).saturating_add(value.weight()));
        }
        if used.get() <= most {
            used.set(used.get().saturating_add(count(value).saturating_mul(per_value)));
        }
        used.get() <= most
    }

    /// Makes all room free, for another state of the files.
    pub fn clear(&self) {
        self.used.iter().for_each(|used| used.set(0));
    }
}

fn count(value: &Value) -> usize {
    1 + value.children().map(count).sum::<usize>()
}
