//! Evaluates one root module for one environment: lazily, once for each name, within a budget.

mod access;
mod body;
mod calls;
mod expression;
mod files;
mod inputs;
mod instances;
mod listing;
mod loops;
mod modules;
mod names;
mod operators;
mod probe;
mod products;
mod provider;
mod rendered;
mod resources;
mod template;
mod terragrunt;
mod types;
mod upstream;
mod variables;
mod wiring;

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Argument, Budget, Cause, Problem, ProblemKind, Span, Unknown, Value};

use crate::project::{Module, Project};
use crate::tree::{Attribute, Expr};
use crate::values::{Outcome, Stop};
use instances::{Expansion, Instance};
pub(crate) use listing::{configuration, passed_over};
use modules::ModuleInstance;
pub(crate) use terragrunt::units;

/// How many expressions may wait for each other.
const DEEPEST_EVALUATION: usize = 200;
/// The bytes of a 1 MiB stack that they may take. A build without optimisation gets here first.
const MOST_STACK: usize = 600 << 10;
/// How deep a value may be, since the rest of the stack is needed to walk it.
const DEEPEST_VALUE: usize = 100;

/// A place in [`Evaluator::modules`]. The root module is the first.
type ModuleId = usize;
/// A place in [`Evaluator::instances`].
type InstanceId = usize;
/// The module or instance that something is evaluated in, and the address of its tree.
type Slot = (usize, usize);

struct Evaluator<'a> {
    project: &'a Project<'a>,
    root: &'a Module,
    inputs: inputs::Inputs<'a>,
    /// Whether the root module's variables may hold anything.
    ignores_defaults: bool,
    /// Whether the resources of modules that are switched off go unlisted.
    skips_disabled: bool,
    /// Whether those that only serve a scale set do too.
    skips_companions: bool,
    arguments: Vec<Argument>,
    failures: BTreeSet<String>,
    budget: Budget,
    depth: usize,
    stack_start: usize,
    /// Counts the operations that may yet fail, once an unknown has its value.
    doubts: usize,
    /// Counts the values read that rest on a default, so that a failure can be said to as well.
    defaults_read: usize,
    /// Counts the unknowns that equal no other.
    strangers: usize,
    /// `None` while the value is being computed.
    memory: FxHashMap<Slot, Option<Value>>,
    modules: Vec<ModuleInstance<'a>>,
    instances: Vec<Instance<'a>>,
    expansions: FxHashMap<Slot, Rc<Expansion>>,
    resources: resources::Referenced,
    indexes: access::Indexes,
    files: files::Files,
    terragrunt: terragrunt::State<'a>,
    downloads: FxHashMap<Rc<str>, Rc<str>>,
    problems: Vec<Problem>,
    /// Where evaluation first ran into a limit.
    exhausted_at: Option<Span>,
    incomplete: bool,
    probed: Option<(Span, Value)>,
}

/// What names mean at one place.
#[derive(Clone, Copy)]
struct Scope<'s> {
    module: ModuleId,
    /// The resource or module call whose `each` and `count` are visible.
    instance: Option<InstanceId>,
    innermost: Option<&'s Binding<'s>>,
}

/// A variable of a `for` or a `dynamic`.
struct Binding<'s> {
    name: &'s str,
    value: &'s Value,
    outer: Option<&'s Binding<'s>>,
}

impl<'s> Scope<'s> {
    fn of(module: ModuleId) -> Self {
        Self { module, instance: None, innermost: None }
    }

    fn bind(self, name: &'s str, value: &'s Value) -> Binding<'s> {
        Binding { name, value, outer: self.innermost }
    }

    fn with(self, binding: &'s Binding<'s>) -> Self {
        Self { innermost: Some(binding), ..self }
    }

    fn bindings(self) -> impl Iterator<Item = &'s Binding<'s>> {
        std::iter::successors(self.innermost, |binding| binding.outer)
    }
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

fn slot<T>(owner: usize, tree: &T) -> Slot {
    (owner, std::ptr::from_ref(tree).addr())
}

impl Evaluator<'_> {
    /// Computes the value of something named only once, and reports one that needs itself.
    fn remember(
        &mut self,
        slot: Slot,
        (words, span): (&[&str], Span),
        compute: &mut dyn FnMut(&mut Self) -> Value,
    ) -> Value {
        match self.memory.get(&slot) {
            Some(Some(value)) => return value.clone(),
            Some(None) => return self.cycle(slot, &words.join("."), span),
            None => self.memory.insert(slot, None),
        };
        // `try` catches only what fails in its own argument.
        let counts = (self.doubts, self.defaults_read);
        let value = compute(self);
        (self.doubts, self.defaults_read) = counts;
        self.memory.insert(slot, Some(value.clone()));
        value
    }

    fn cycle(&mut self, slot: Slot, name: &str, span: Span) -> Value {
        let message = format!("`{name}` depends on itself, so Terraform reports a cycle");
        let help = "Break the cycle, so that one of its values does not depend on the others.";
        self.problems.push(Problem::new(ProblemKind::Evaluation, span, message).with_help(help));
        let value = self.stranger(name, Cause::Unevaluated);
        self.memory.insert(slot, Some(value.clone()));
        value
    }

    /// The value of an attribute, which is unknown where Terraform would fail.
    fn attribute(&mut self, attribute: &Attribute, scope: Scope<'_>) -> Value {
        let outcome = self.evaluate(&attribute.value, scope);
        if matches!(outcome, Err(Stop::Fails)) {
            let place = scope
                .instance
                .map_or(&self.modules[scope.module].address, |it| &self.instances[it].address);
            self.failures.insert([&**place, &attribute.name].join(" "));
            self.note_failure_in_unit(attribute.value.span);
        }
        let mut value = self.settle(outcome, &attribute.value, scope);
        if let Some(origin) = &mut value.origin {
            origin.key = Some(attribute.key);
        }
        self.offer_to_probe(attribute.key, &value);
        value
    }

    fn settled(&mut self, expression: &Expr, scope: Scope<'_>) -> Value {
        let outcome = self.evaluate(expression, scope);
        self.settle(outcome, expression, scope)
    }

    fn settle(&mut self, outcome: Outcome, expression: &Expr, scope: Scope<'_>) -> Value {
        outcome
            .unwrap_or_else(|stop| self.stand_in(stop, expression, scope).at(expression.origin()))
    }

    /// The unknown that takes the place of an expression without a value.
    fn stand_in(&mut self, stop: Stop, expression: &Expr, scope: Scope<'_>) -> Value {
        if stop == Stop::Exhausted {
            self.exhausted_at.get_or_insert(expression.span);
            return self.past_the_limit();
        }
        let bound: Vec<_> = scope.bindings().map(|binding| binding.value).collect();
        let Ok(bound) = self.derive("", &bound) else {
            return self.stand_in(Stop::Exhausted, expression, scope);
        };
        let place = match scope.instance {
            Some(instance) => &self.instances[instance].address,
            None => &self.modules[scope.module].address,
        };
        let unknown = Unknown::named("an expression that cannot be evaluated", Cause::Unevaluated);
        unknown.scoped((expression, place, bound.symbol)).into()
    }

    fn past_the_limit(&mut self) -> Value {
        self.stranger("an expression past the evaluation limit", Cause::Unevaluated)
    }

    /// An unknown that is not known to equal any other.
    fn stranger(&mut self, needs: &str, cause: Cause) -> Value {
        self.strangers += 1;
        Unknown::named(needs, cause).scoped(self.strangers).into()
    }

    /// The unknown result of an operation, which may also turn out to fail.
    fn derive(&mut self, operation: &str, operands: &[&Value]) -> Outcome<Unknown> {
        self.doubts += 1;
        self.spend_on(operands.iter().map(|operand| operand.weight()).sum())?;
        let unknown = Unknown::derived(operation, operands.iter().copied());
        if operands.iter().all(|operand| operand.is_known()) {
            return Ok(Unknown { needs: format!("the result of {operation}").into(), ..unknown });
        }
        Ok(unknown)
    }

    /// Like [`Self::derive`], as a value with the marks of the operands.
    fn derive_value(&mut self, operation: &str, operands: &[&Value], nullable: bool) -> Outcome {
        let value = Value::from(Unknown { nullable, ..self.derive(operation, operands)? });
        Ok(operands.iter().fold(value, |value, operand| value.marked(operand.all_marks())))
    }

    fn spend(&self, steps: usize) -> Outcome<()> {
        if self.budget.spend(steps) { Ok(()) } else { Err(Stop::Exhausted) }
    }

    fn spend_on(&self, bytes: usize) -> Outcome<()> {
        self.spend(bytes / Budget::BYTES_PER_STEP)
    }

    /// Pays for a step, and goes one level deeper.
    fn descend(&mut self) -> Outcome<()> {
        self.spend(1).and_then(|()| self.nest())
    }

    /// Goes one level deeper. The caller lowers `depth` again.
    fn nest(&mut self) -> Outcome<()> {
        if self.depth >= DEEPEST_EVALUATION
            || stack_position().abs_diff(self.stack_start) > MOST_STACK
        {
            return Err(Stop::Exhausted);
        }
        self.depth += 1;
        Ok(())
    }

    fn is_probed(&self, span: Span) -> bool {
        self.project.options.probe.is_some_and(|probe| span.contains(probe))
    }

    /// Keeps the first value of the smallest expression around the probe.
    fn offer_to_probe(&mut self, span: Span, value: &Value) {
        let is_smaller = |(best, _): &(Span, Value)| span.range().len() < best.range().len();
        if self.is_probed(span) && self.probed.as_ref().is_none_or(is_smaller) {
            self.probed = Some((span, value.clone()));
        }
    }
}
