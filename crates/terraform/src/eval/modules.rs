//! Module calls and their outputs.

use std::rc::Rc;

use vmsslint_source::{
    Cause, Marks, Mode, Presence, Problem, ProblemKind, Unknown, Value, Wanted, paths,
    without_indices,
};

use super::instances::{Expansion, Form};
use super::{Evaluator, InstanceId, ModuleId, Scope, slot};
use crate::names::is_local;
use crate::project::Module;
use crate::tree::{Block, Reference, Step};
use crate::values::{self, Outcome, Stop};

/// How many modules may lie between the root module and a resource.
pub(super) const DEEPEST_MODULE: usize = 64;
/// The steps that a module instance costs, and each block in it.
const STEPS_PER_BLOCK: usize = 8;

pub(super) struct ModuleInstance<'a> {
    pub module: &'a Rc<Module>,
    pub caller: Option<InstanceId>,
    pub address: Rc<str>,
    /// The value of `path.module`.
    pub path: String,
}

impl<'a> Evaluator<'a> {
    /// Evaluates only the output that a reference names, since another may depend on the caller.
    pub(super) fn module_reference(
        &mut self,
        name: &str,
        reference: &Reference,
        scope: Scope<'_>,
    ) -> Outcome<(Value, usize)> {
        let module = scope.module;
        let Some(call) = self.modules[module].module.find("module", &[name]) else {
            return Ok((self.undeclared(scope, &["module", name]), 1));
        };
        let expansion = self.expand(module, call);
        let (step, output) = match expansion.form {
            Form::Single => (None, reference.word(1)),
            _ => (reference.steps.get(1), reference.word(2)),
        };
        match (step, output) {
            (None, Some(output)) => Ok((self.output(expansion.instances.start, output)?, 2)),
            (Some(step @ (Step::Attribute(_) | Step::Index(_))), Some(output)) => {
                let key = self.key(step, scope)?;
                let value = self.output_at(&expansion, &key, output)?;
                Ok((value.marked(expansion.switch.marks | key.marks), 3))
            }
            _ => {
                let place = (&["module", name][..], call.header());
                let mut all = |this: &mut Self| this.collect_instances(&expansion, Self::outputs);
                Ok((self.remember(slot(module, call), place, &mut all), 1))
            }
        }
    }

    fn output_at(&mut self, expansion: &Expansion, key: &Value, name: &str) -> Outcome {
        let first = expansion.instances.start;
        let at = match &expansion.form {
            Form::Unknown | Form::Single => {
                self.doubts += 1;
                let value = self.output(first, name)?;
                return self.one_of_many(&value, key.fingerprint());
            }
            _ if !key.is_known() => {
                let which = Value::from([&*self.instances[first].address, name].join("."));
                return self.derive_value("[]", &[key, &which], true);
            }
            Form::Counted(length) => {
                usize::try_from(values::whole(key)?).ok().filter(|at| at < length)
            }
            Form::Keyed(keys) => keys.binary_search(&values::text(key)?).ok(),
        };
        self.output(first + at.ok_or(Stop::Fails)?, name)
    }

    fn output(&mut self, call: InstanceId, name: &str) -> Outcome {
        let child = self.child(call);
        let block = child.and_then(|child| self.modules[child].module.find("output", &[name]));
        if let (Some(child), Some(block)) = (child, block) {
            return Ok(self.output_value(child, block));
        }
        self.doubts += 1;
        Ok(Unknown::named([&*self.instances[call].address, name].join("."), Cause::Input).into())
    }

    fn outputs(&mut self, call: InstanceId) -> Value {
        let Some(child) = self.child(call) else {
            return Unknown::named(self.instances[call].address.clone(), Cause::Input)
                .not_null()
                .into();
        };
        let mut members = values::Members::default();
        for block in self.modules[child].module.all("output") {
            members.insert(block.label(0).into(), self.output_value(child, block));
        }
        members.finish(Default::default())
    }

    pub(super) fn output_value(&mut self, module: ModuleId, block: &Block) -> Value {
        let place = (&["output", block.label(0)][..], block.header());
        self.remember(slot(module, block), place, &mut |this| {
            let value = match block.attribute("value") {
                Some(value) => this.attribute(value, Scope::of(module)),
                None => this.stranger(block.label(0), Cause::Unread),
            };
            value.marked(Marks { sensitive: block.flag("sensitive") == Some(true), ..Marks::NONE })
        })
    }

    /// The module instance that an instance of a `module` block makes, if its source was given.
    pub(super) fn child(&mut self, call: InstanceId) -> Option<ModuleId> {
        if let Some(child) = self.instances[call].child {
            return child;
        }
        let child = self.load(call).map(|child| {
            self.modules.push(child);
            self.modules.len() - 1
        });
        self.incomplete |= child.is_none();
        self.instances[call].child = Some(child);
        child
    }

    fn load(&mut self, call: InstanceId) -> Option<ModuleInstance<'a>> {
        let block = self.instances[call].block;
        let source = self.source(call);
        let local = source.as_deref().filter(|it| is_local(it));
        let callers = std::iter::successors(Some(&self.instances[call]), |call| {
            self.modules[call.module].caller.map(|caller| &self.instances[caller])
        });
        let callers: Vec<_> =
            callers.map(|call| (call.block, &self.modules[call.module])).collect();
        let parent = callers[0].1;
        let path = match local {
            Some(source) => paths::join(&parent.path, source),
            None => {
                let names: Vec<_> = callers.iter().rev().map(|(block, _)| block.label(0)).collect();
                self.download(&names.join("."), source.as_deref().unwrap_or_default())
            }
        };
        let (folder, is_computed) =
            (paths::join(&self.root.folder, &path), block.text("source").is_none());
        let Some(module) = self.project.module(&folder) else {
            let is_off = self.instances[call].presence == Presence::Off;
            self.problems.extend((!is_off).then(|| not_given(block, source.as_deref())));
            let wanted = Wanted { is_module: true, ..Wanted::file(folder) };
            self.files.wanted.extend((is_computed && local.is_some()).then_some(wanted));
            return None;
        };
        if callers.iter().any(|(_, around)| Rc::ptr_eq(around.module, module)) {
            self.problems.push(match self.project.options.mode {
                Mode::Paste => not_given(block, source.as_deref()),
                Mode::Project => calls_itself(block),
            });
            return None;
        }
        let steps = (module.blocks.len() + 1) * STEPS_PER_BLOCK;
        let chain =
            [&self.root.folder, " ", &without_indices(&self.instances[call].address)].concat();
        if callers.len() > DEEPEST_MODULE
            || self.spend(steps).is_err()
            || !self.project.graph_size.admits(chain, module)
        {
            self.exhausted_at.get_or_insert(block.header());
            return None;
        }
        module.is_reached.set(module.is_reached.get() || is_computed);
        let path = if path.is_empty() { ".".to_owned() } else { path };
        Some(ModuleInstance {
            module,
            caller: Some(call),
            address: self.instances[call].address.clone(),
            path,
        })
    }

    /// OpenTofu lets a source be computed from locals and variables.
    fn source(&mut self, call: InstanceId) -> Option<Rc<str>> {
        let (block, module) = (self.instances[call].block, self.instances[call].module);
        let written = block.attribute("source")?;
        let value = self.remember(slot(module, written), (&["source"], written.key), &mut |this| {
            this.attribute(written, Scope::of(module))
        });
        values::text(&value).ok().filter(|_| !value.marks.sensitive)
    }

    /// Where `terraform init` puts a remote module, relative to the root module.
    fn download(&self, key: &str, source: &str) -> String {
        if let Some(folder) = self.downloads.get(key) {
            return paths::join("", folder);
        }
        let source = source.split_once("://").map_or(source, |(_, rest)| rest);
        let inside = source.split('?').next().and_then(|source| source.split_once("//"));
        paths::join(&format!(".terraform/modules/{key}"), inside.map_or("", |(_, folder)| folder))
    }
}

// Neither message shows the source, because a URL may hold a token.
fn not_given(call: &Block, source: Option<&str>) -> Problem {
    let message =
        format!("`module.{}` was not checked: its files are not in the input.", call.label(0));
    let help = match source {
        Some(it) if is_local(it) => "Add the module's folder to check the resources in it.",
        None if call.attribute("source").is_some() => {
            "Give values to the variables that its `source` is computed from."
        }
        _ => "Run `terraform init`, and include `.terraform/modules` to check the resources in it.",
    };
    Problem::new(ProblemKind::NotChecked, call.header(), message).with_help(help)
}

fn calls_itself(call: &Block) -> Problem {
    let message = format!("Module `{}` leads back to a module that calls it", call.label(0));
    Problem::new(ProblemKind::Evaluation, call.header(), message)
        .with_help("Terraform cannot load a module that contains itself. Check `source`.")
}
