//! Spreads work over the processor's cores.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// As much as the main thread has on Linux, so that an input behaves the same on either.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Maps the items, in their order. One item needs no threads, and a system may refuse to start any.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() > 1
        && let Ok(pool) = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()
    {
        return pool.install(|| items.par_iter().map(&work).collect());
    }
    items.iter().map(work).collect()
}
