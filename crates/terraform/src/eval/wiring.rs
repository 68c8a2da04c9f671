//! Hands on how the text of a configuration hangs together.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::looks::is_yaml_name;
use vmsslint_source::{Argument, FileId, Kept, Value, Wiring};

use super::inputs::Input;
use super::{Evaluator, ModuleId};
use crate::graph;
use crate::project::{Environment, Module};

impl Evaluator<'_> {
    pub(super) fn note_argument(
        &mut self,
        module: ModuleId,
        name: &Rc<str>,
        value: &Value,
        is_default: bool,
    ) {
        // Without it, a fix is only less narrow.
        if !self.project.sources.room.keep(Kept::Argument, value) {
            return;
        }
        let instance = &self.modules[module];
        let is_in_file = matches!(self.inputs.given.get(&**name), Some(Input::Entry(_)));
        let unit = self.inputs.unit.filter(|_| !is_in_file);
        let is_outside = |file| value.origin.as_ref().is_some_and(|it| it.span.file != file);
        let vacancy = match instance.caller {
            Some(call) => is_default.then(|| self.instances[call].block.origin.clone()),
            None if unit.is_some() => {
                unit.filter(|it| is_outside(it.file)).and_then(|it| it.vacancy.clone())
            }
            None => (self.inputs.last_file)
                .filter(|file| is_outside(file.id))
                .map(|file| file.body(self.project.sources)),
        };
        let (module, name, value) = (instance.address.clone(), name.clone(), value.clone());
        self.arguments.push(Argument { module, name, value, vacancy });
    }

    /// The graph has the modules that were reached, once for each chain of `module` blocks.
    pub(super) fn wiring(&mut self, environment: &Environment<'_>) -> Wiring {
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
        let of_unit = environment.unit.iter().flat_map(|unit| unit.files.iter().copied());
        // What the check had no use for may read settings too.
        let is_yaml = |id: &FileId| is_yaml_name(&self.project.sources.file(*id).name);
        let mut data_files = self.files.read();
        data_files.extend(self.project.readable().filter(is_yaml));
        // The graph is that of the first environment, which may have had other modules.
        if calls.iter().any(|it| it.module.is_reached.get()) {
            data_files.extend(self.project.modules().flat_map(|it| &it.files));
        }
        // Any other module may have been passed over although it is on.
        let is_off = |module: &&Rc<Module>| {
            module.leads_to_subject.get() == Some(true)
                && !calls.iter().any(|it| it.module.folder == module.folder)
        };
        let off = self.project.modules().filter(|it| self.skips_disabled && is_off(it));
        let unread_files = off.flat_map(|it| &it.files).copied().collect();
        Wiring {
            unread_files,
            value_files: environment.files.iter().map(|file| file.id).chain(of_unit).collect(),
            entries: entries.map(|entry| (entry.span(), entry.name.clone())).collect(),
            arguments: std::mem::take(&mut self.arguments),
            data_files,
            wanted: std::mem::take(&mut self.files.wanted).into_iter().collect(),
            ..Wiring::new(move || graph::of(&calls))
        }
    }
}
