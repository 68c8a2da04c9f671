//! Hands on how the text of a configuration hangs together.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Span, Vacancy, Wiring};

use super::{Evaluator, ModuleId};
use crate::graph;
use crate::project::Environment;

impl Evaluator<'_> {
    /// The graph has the modules that were reached, once for each chain of `module` blocks.
    pub(super) fn wiring(&self, environment: &Environment<'_>) -> Wiring {
        let (mut calls, mut known, mut places) = (Vec::new(), FxHashMap::default(), Vec::new());
        for instance in &self.modules {
            let call = instance.caller.map(|call| &self.instances[call]);
            let caller = call.map(|call| (places[call.module], call.block.label(0)));
            places.push(*known.entry(caller).or_insert_with(|| {
                let caller = caller.map(|(at, name)| (at, name.to_owned()));
                calls.push(graph::Call { module: instance.module.clone(), caller });
                calls.len() - 1
            }));
        }
        let entries = environment.files.iter().flat_map(|file| &file.entries);
        let vacancy = |(module, name, default): &(ModuleId, Rc<str>, Span)| {
            let instance = &self.modules[*module];
            let into = match instance.caller {
                Some(call) => self.instances[call].block.origin.clone(),
                None => environment.files.last()?.body(self.project.sources),
            };
            Some(Vacancy {
                default: *default,
                module: instance.address.clone(),
                into,
                name: name.clone(),
            })
        };
        Wiring {
            value_files: environment.files.iter().map(|file| file.id).collect(),
            entries: entries.map(|entry| (entry.span(), entry.name.clone())).collect(),
            vacancies: self.defaults_taken.iter().filter_map(vacancy).collect(),
            ..Wiring::new(move || graph::of(&calls))
        }
    }
}
