//! Evaluates all that a check has no use for, so that two readings can be compared in full.

use std::rc::Rc;

use vmsslint_source::{Kept, Presence, Product, Span, Value, without_indices};

use super::{Evaluator, ModuleId, Scope};
use crate::graph::{joined, name_of};
use crate::tree::Block;

impl<'a> Evaluator<'a> {
    pub(super) fn other_products(&mut self) -> Vec<Product> {
        let known_problems = self.problems.len();
        let mut found = Vec::new();
        for module in 0..self.modules.len() {
            for block in &self.modules[module].module.blocks {
                let start = found.len();
                self.add_products(module, block, &mut found);
                let room = &self.project.sources.room;
                if !found[start..].iter().all(|it| room.keep(Kept::Product, &it.value)) {
                    self.exhausted_at.get_or_insert(block.header());
                    self.problems.truncate(known_problems);
                    return found;
                }
            }
            // Terraform evaluates what nothing reads too, and stops if that fails.
            self.modules[module].module.locals.keys().for_each(|name| _ = self.local(module, name));
        }
        // A check would not have met these.
        self.problems.truncate(known_problems);
        found
    }

    fn add_products(&mut self, module: ModuleId, block: &'a Block, found: &mut Vec<Product>) {
        let Some(words) = name_of(block) else { return };
        let name: Rc<str> = joined(&self.modules[module].address, words).into();
        let caller = self.modules[module].caller;
        let presence = caller.map_or(Presence::On, |call| self.instances[call].presence);
        let (scope, header) = (Scope::of(module), block.header());
        match &*block.kind {
            "variable" => {
                for check in block.blocks("validation") {
                    let Some(condition) = check.attribute("condition") else { continue };
                    let value = self.attribute(condition, scope);
                    let product = product(name.clone(), check.header(), value, presence);
                    found.push(Product { is_condition: true, ..product });
                }
            }
            "output" if module > 0 => _ = self.output_value(module, block),
            "output" => found.push(product(name, header, self.output_value(0, block), presence)),
            "provider" | "check" => {
                found.push(product(name, header, self.body(block, scope), presence));
            }
            "resource" | "data" if self.is_wanted(block) => {}
            kind => {
                for id in self.expand(module, block).instances.clone() {
                    if kind != "module" || self.child(id).is_none() {
                        let (value, it) = (self.resource_body(id), &self.instances[id]);
                        found.push(product(it.address.clone(), header, value, it.presence));
                    } else if self.skips_disabled {
                        // Nothing else shows that an edit switches the module on.
                        let it = &self.instances[id];
                        found.push(product(it.address.clone(), header, Value::NULL, it.presence));
                    }
                }
            }
        }
    }

    pub(super) fn is_wanted(&self, resource: &Block) -> bool {
        let is_skipped = || self.skips_companions && self.is_companion(resource);
        resource.labels.is_empty()
            || ((self.project.options.wanted)(resource.label(0)) && !is_skipped())
    }
}

pub(super) fn product(address: Rc<str>, header: Span, value: Value, presence: Presence) -> Product {
    let declaration = without_indices(&address);
    Product { declaration, address, header, value, presence, is_condition: false }
}
