//! The limit on a project's graphs of references.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::Module;
use crate::tree::{Block, mentions, mentions_in};

/// Bounds the graphs of a project, which have a copy of a module for each chain of calls to it.
#[derive(Default)]
pub(crate) struct GraphSize {
    chains: RefCell<FxHashSet<String>>,
    /// In the memory that one reference takes.
    total: Cell<usize>,
}

impl GraphSize {
    const MOST: usize = 800_000;

    pub(crate) fn admits(&self, chain: String, module: &Module) -> bool {
        if self.chains.borrow().contains(&chain) {
            return true;
        }
        if self.total.get() > Self::MOST {
            return false;
        }
        let node = 4 + chain.len() / 64;
        let block = |it: &Block| {
            node + it.items.iter().map(|item| 1 + mentions(&it.kind, item).len()).sum::<usize>()
        };
        let locals = module.locals.values().map(|local| node + mentions_in(local).len());
        let size: usize = module.blocks.iter().map(block).chain(locals).sum();
        self.total.set(self.total.get() + 2 * node + size);
        self.chains.borrow_mut().insert(chain)
    }
}
