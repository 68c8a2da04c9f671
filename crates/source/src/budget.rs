use std::cell::Cell;

use crate::Value;

/// The work that one evaluation may do. Past it, values become unknown.
#[derive(Debug)]
pub struct Budget {
    steps: Cell<usize>,
}

impl Budget {
    /// The heaviest value, in the units of [`Value::weight`].
    pub const HEAVIEST: usize = 16 << 20;
    /// The deepest value.
    const DEEPEST: usize = 600;
    /// Bytes of text that cost as much as one step, and take as much memory as one value.
    pub const BYTES_PER_STEP: usize = 64;
    const BASE_STEPS: usize = 600_000;

    /// The budget for an input of this many bytes: a larger input has more to evaluate.
    pub fn for_input(bytes: usize) -> Self {
        Self { steps: Cell::new(Self::BASE_STEPS + bytes / 4) }
    }

    /// Takes steps before the work is done, and says whether it may be. A refusal takes none, so
    /// one huge request does not starve the rest.
    pub fn spend(&self, steps: usize) -> bool {
        let left = self.steps.get().checked_sub(steps);
        self.steps.set(left.unwrap_or(self.steps.get()));
        left.is_some()
    }

    /// Whether a computed value is small and shallow enough to keep.
    pub fn admits(value: &Value) -> bool {
        value.weight() <= Self::HEAVIEST && value.depth() <= Self::DEEPEST
    }
}
