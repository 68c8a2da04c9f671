//! Evaluates templates as far as their inputs allow. Nothing is evaluated until it is needed.

mod call;
mod inputs;
mod lambdas;
mod scope;
mod site;
mod string;
mod tree;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;
use vmsslint_source::{Budget, Cause, Problem, ProblemKind, Sources, Span, Unknown, Value};

pub(crate) use self::inputs::{Inputs, lacks_inputs};
pub(crate) use self::scope::Scope;
use crate::{Deployment, Options};

/// The most objects, calls and references that may be open at once. It fits a 1 MiB stack.
const DEEPEST: usize = 200;

/// The weight of values that takes about as long to hash as one step to evaluate.
const HASHED_PER_STEP: usize = 256;

/// What all scopes of one deployment share.
pub(crate) struct Run<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) options: Options<'a>,
    pub(crate) deployment: RefCell<Deployment>,
    /// The header of the resource whose body is being evaluated.
    pub(crate) resource: Cell<Option<Span>>,
    budget: Budget,
    depth: Cell<usize>,
    last_id: Cell<usize>,
    reported: RefCell<FxHashSet<Span>>,
    gave_up: Cell<bool>,
}

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) scope: &'a Scope,
    locals: Option<&'a Local<'a>>,
    /// Whether Azure is bound to evaluate this, so that a failure here fails the deployment.
    certain: bool,
}

/// A name that holds only inside a loop, lambda or function.
struct Local<'a> {
    binding: Binding,
    name: &'a str,
    value: &'a Value,
    outer: Option<&'a Local<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binding {
    /// The index of a resource's loop, which `copyIndex()` gives without a name.
    ResourceLoop,
    PropertyLoop,
    Lambda,
    Argument,
}

impl<'a> Run<'a> {
    pub(crate) fn new(sources: &'a Sources, options: Options<'a>, input_bytes: usize) -> Self {
        let budget = Budget::for_input(input_bytes);
        let (deployment, resource, depth, last_id, reported, gave_up) = Default::default();
        Self { sources, options, deployment, resource, budget, depth, last_id, reported, gave_up }
    }

    /// Reports a problem once, however often a loop comes by its place.
    pub(crate) fn report(&self, problem: Problem) {
        if self.reported.borrow_mut().insert(problem.span) {
            self.deployment.borrow_mut().problems.push(problem);
        }
    }

    /// An unknown that equals no other.
    pub(crate) fn stranger(&self, needs: &str, cause: Cause) -> Unknown {
        Unknown::named(needs, cause).scoped(self.next_id())
    }

    /// A number above zero that this run has not given before.
    pub(crate) fn next_id(&self) -> usize {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }

    pub(crate) fn spend(&self, steps: usize) -> bool {
        self.budget.spend(steps)
    }

    /// Pays for an unknown that is derived from a value, which takes a hash of all of it.
    fn may_hash(&self, value: &Value) -> bool {
        self.spend(value.weight() / HASHED_PER_STEP)
    }

    /// The value of something that is past a limit. The first such place is reported.
    pub(crate) fn give_up(&self, place: Option<Span>) -> Value {
        if let Some(place) = place.filter(|_| !self.gave_up.get()) {
            self.gave_up.set(true);
            let message = "This is too large or too deeply nested to evaluate, so it is unknown.";
            self.deployment.borrow_mut().problems.push(Problem::new(
                ProblemKind::Budget,
                place,
                message,
            ));
        }
        self.stranger("a smaller template", Cause::Unevaluated).into()
    }

    /// Takes a step one level down, if the limits allow it. The level ends with the guard.
    pub(crate) fn descend(&self) -> Option<Level<'_>> {
        (self.depth.get() < DEEPEST && self.spend(1)).then(|| {
            self.depth.set(self.depth.get() + 1);
            Level(&self.depth)
        })
    }
}

pub(crate) struct Level<'a>(&'a Cell<usize>);

impl Drop for Level<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

impl<'a> Context<'a> {
    pub(crate) fn new(run: &'a Run<'a>, scope: &'a Scope) -> Self {
        Self { run, scope, locals: None, certain: true }
    }

    /// This context without its loops and lambdas, in the scope of a template.
    pub(crate) fn in_scope(self, scope: &'a Scope) -> Self {
        Self { scope, locals: None, ..self }
    }

    pub(crate) fn certain_if(self, condition: bool) -> Self {
        Self { certain: self.certain && condition, ..self }
    }

    /// Does some work with one more local name.
    pub(crate) fn bind<T>(
        self,
        (binding, name, value): (Binding, &str, &Value),
        work: impl FnOnce(Context<'_>) -> T,
    ) -> T {
        let local = Local { binding, name, value, outer: self.locals };
        work(Context { locals: Some(&local), ..self })
    }

    fn locals(self) -> impl Iterator<Item = &'a Local<'a>> {
        std::iter::successors(self.locals, |local| local.outer)
    }

    fn local(self, binding: Binding, name: &str) -> Option<Value> {
        let is_it =
            |local: &&Local| local.binding == binding && local.name.eq_ignore_ascii_case(name);
        self.locals().find(is_it).map(|local| local.value.clone())
    }

    /// Reports that Azure refuses something, if it is bound to come by it.
    fn refuse(self, problem: Problem) {
        if self.certain {
            self.run.report(problem);
        }
    }
}
