//! Walks the module instances and lists what the caller wants of them.

use rustc_hash::FxHashSet;
use vmsslint_source::{
    Budget, Kept, Mode, Moved, Options, Presence, Problem, ProblemKind, Reading, Resource, Span,
    Wiring, paths,
};

use super::inputs::Inputs;
use super::instances::address;
use super::modules::{DEEPEST_MODULE, ModuleInstance};
use super::{DEEPEST_EVALUATION, Evaluator, InstanceId, ModuleId};
use crate::project::{Environment, Module, Notes, Project};
use crate::tree::Block;

/// In further environments of a root module, the modules that are switched off are left out. What
/// is wrong in them whatever their inputs has been seen by then. So are the networks, stores and
/// the like of an environment that has no scale set.
const FULL_ENVIRONMENTS: usize = 8;

pub(crate) fn configuration(project: &Project<'_>, environment: &Environment<'_>) -> Reading {
    let root = environment.root;
    let Options { mode, view, .. } = project.options;
    let is_library = mode == Mode::Project
        && environment.files.is_empty()
        && environment.name.is_none()
        && !environment.is_bare
        && !project.is_deployed(root);
    let mut evaluator = Evaluator::new(project, environment);
    evaluator.ignores_defaults = is_library && view.is_for_any_caller;
    evaluator.skips_disabled = root.environments.get() >= FULL_ENVIRONMENTS;
    evaluator.skips_companions = evaluator.skips_disabled && !evaluator.may_deploy_subject();
    let mut found = Reading {
        is_library,
        shared_files: environment.layers.iter().map(|file| file.id).collect(),
        lacks_inputs: is_library || root.all("variable").any(|it| evaluator.inputs.lack(it)),
        ..passed_over(project, environment)
    };
    for file in &environment.files {
        add_notes(&mut found, &file.notes);
    }
    if let Some(unit) = environment.unit {
        add_notes(&mut found, &unit.notes);
        found.incomplete |= unit.notes.incomplete;
        evaluator
            .files
            .wanted
            .extend(unit.wanted.iter().filter(|it| it.pattern.is_some()).cloned());
        evaluator.failures.extend(unit.failures.iter().cloned());
    }
    let mut seen = FxHashSet::default();
    let mut pending = vec![0];
    while let Some(id) = pending.pop() {
        let module = evaluator.modules[id].module;
        if seen.insert(&module.folder) {
            add_notes(&mut found, &module.notes);
            found.incomplete |= module.notes.incomplete;
            evaluator.list_provider(id, module, &mut found.provider);
        }
        pending.extend(evaluator.list_module(id, &mut found).into_iter().rev());
        evaluator.reach_probe(id);
    }
    evaluator.reach_probe_in_values(environment);
    if view.is_whole {
        found.products = evaluator.other_products();
        found.products.extend(environment.unit.iter().flat_map(|it| &it.products).cloned());
    }
    found.wiring = Some(evaluator.wiring(environment));
    evaluator.finish(found)
}

/// A reading that only says which environment it is of. It counts among those of its root module.
pub(crate) fn passed_over(project: &Project<'_>, environment: &Environment<'_>) -> Reading {
    let Environment { root, unit, name, is_bare, .. } = *environment;
    root.environments.set(root.environments.get() + 1);
    Reading {
        is_bare,
        root: unit.map_or(&*root.prefix, |it| paths::split(project.name(it.file)).0).into(),
        environment: name.map(str::to_owned),
        wiring: Some(Wiring::new(Default::default)),
        ..Reading::default()
    }
}

fn add_notes(found: &mut Reading, notes: &Notes) {
    found.problems.extend_from_slice(&notes.problems);
    found.comments.extend_from_slice(&notes.comments);
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(project: &'a Project<'a>, environment: &Environment<'a>) -> Self {
        let root = environment.root;
        let instance =
            ModuleInstance { module: root, caller: None, address: "".into(), path: ".".into() };
        Self {
            project,
            root,
            inputs: Inputs::new(environment, project.options.values),
            ignores_defaults: false,
            skips_disabled: false,
            skips_companions: false,
            failures: Default::default(),
            arguments: Vec::new(),
            budget: Budget::for_input(project.bytes),
            depth: 0,
            stack_start: super::stack_position(),
            doubts: 0,
            defaults_read: 0,
            strangers: 0,
            memory: Default::default(),
            modules: vec![instance],
            instances: Vec::new(),
            expansions: Default::default(),
            resources: Default::default(),
            indexes: Default::default(),
            files: Default::default(),
            terragrunt: Default::default(),
            downloads: project.downloads(root),
            problems: Vec::new(),
            exhausted_at: None,
            incomplete: false,
            probed: None,
        }
    }

    /// Lists the resources and moves of one module instance, and gives the instances it calls.
    fn list_module(&mut self, id: ModuleId, found: &mut Reading) -> Vec<ModuleId> {
        let mut children = Vec::new();
        for block in &self.modules[id].module.blocks {
            match &*block.kind {
                "resource" | "data" if self.is_wanted(block) => {
                    self.list_resource(id, block, found);
                }
                "module" if !self.is_beside_the_point(id, block) => {
                    let calls = self.expand(id, block).instances.clone();
                    let calls: Vec<_> = calls.filter(|&call| !self.is_skipped(call)).collect();
                    children.extend(calls.into_iter().filter_map(|call| self.child(call)));
                }
                "moved" => {
                    let absolute =
                        |name| Some(address(&self.modules[id].address, "", &[block.text(name)?]));
                    let ends = absolute("from").zip(absolute("to"));
                    found.moved.extend(ends.map(|(from, to)| Moved { from, to }));
                }
                "removed"
                    if block.blocks("lifecycle").any(|it| it.flag("destroy") == Some(false)) =>
                {
                    let absolute = |from| address(&self.modules[id].address, "", &[from]);
                    found.forgotten.extend(block.text("from").map(absolute));
                }
                _ => {}
            }
        }
        children
    }

    fn may_deploy_subject(&mut self) -> bool {
        let mut pending = vec![0];
        while let Some(id) = pending.pop() {
            for block in &self.modules[id].module.blocks {
                let is_subject = self.is_subject(block);
                if !is_subject && !self.leads_to_subject(self.modules[id].module, block, 0) {
                    continue;
                }
                for instance in self.expand(id, block).instances.clone() {
                    match self.instances[instance].presence {
                        Presence::Off => {}
                        _ if is_subject => return true,
                        _ => pending.extend(self.child(instance)),
                    }
                }
            }
        }
        false
    }

    pub(super) fn is_companion(&self, resource: &Block) -> bool {
        (self.project.options.is_companion)(resource.label(0))
    }

    fn is_subject(&self, block: &Block) -> bool {
        matches!(&*block.kind, "resource" | "data")
            && self.is_wanted(block)
            && !self.is_companion(block)
    }

    /// Whether a block calls a module that may deploy a subject, whatever its inputs are.
    fn leads_to_subject(&self, caller: &Module, block: &Block, depth: usize) -> bool {
        if &*block.kind != "module" {
            return false;
        }
        let called = caller.local_source(block).and_then(|folder| self.project.module(&folder));
        let Some(module) = called.filter(|_| depth < DEEPEST_MODULE) else { return true };
        if let Some(known) = module.leads_to_subject.get() {
            return known;
        }
        // A module that leads back to itself is evaluated, and so reported.
        module.leads_to_subject.set(Some(true));
        let leads = |it| self.is_subject(it) || self.leads_to_subject(module, it, depth + 1);
        let found = module.blocks.iter().any(leads);
        module.leads_to_subject.set(Some(found));
        found
    }

    /// Whether a call can add nothing to an environment that has no scale set.
    fn is_beside_the_point(&self, module: ModuleId, call: &Block) -> bool {
        self.skips_companions
            && !self.project.options.view.is_whole
            && !self.leads_to_subject(self.modules[module].module, call, 0)
    }

    fn is_skipped(&self, call: InstanceId) -> bool {
        self.skips_disabled && self.instances[call].presence == Presence::Off
    }

    fn list_resource(&mut self, module: ModuleId, block: &'a Block, found: &mut Reading) {
        for id in self.expand(module, block).instances.clone() {
            let body = self.resource_body(id);
            if !self.project.sources.room.keep(Kept::Translated, &body) {
                self.exhausted_at.get_or_insert(block.header());
                self.incomplete = true;
                return;
            }
            let triggers = self.triggers(id, &body);
            let instance = &self.instances[id];
            found.triggers.extend(triggers.map(|it| (instance.address.clone(), it)));
            found.resources.push(Resource {
                kind: block.label(0).into(),
                name: block.label(1).into(),
                is_data: &*block.kind == "data",
                module: self.modules[module].address.clone(),
                address: instance.address.clone(),
                id: None,
                header: block.heading(),
                body,
                presence: instance.presence,
            });
        }
    }

    fn finish(mut self, mut found: Reading) -> Reading {
        // Each instance of a module meets the same problems.
        let mut seen = FxHashSet::default();
        self.problems.retain(|problem| seen.insert(problem.span));
        found.problems.append(&mut self.problems);
        found.problems.extend(self.exhausted_at.map(past_the_limit));
        found.comments.sort();
        found.incomplete |= self.incomplete;
        Reading {
            probed: self.probed,
            failures: self.failures,
            asked: self.resources.asked,
            ..found
        }
    }
}

pub(super) fn past_the_limit(span: Span) -> Problem {
    let message = "This is too large or too deep to evaluate, so some values were left unknown";
    Problem::new(ProblemKind::Budget, span, message).with_help(format!(
        "Evaluation stops at a huge loop or value, and at a chain of more than \
         {DEEPEST_EVALUATION} references and operations."
    ))
}
