//! The limits and the results of one evaluation, whatever language it is of.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashSet;
use vmsslint_source::{
    Budget, Cause, Kept, Options, Problem, ProblemKind, Product, Reading, Referenced, Resource,
    Sources, Span, Unknown, Value,
};

use crate::functions;
use crate::functions::{Outcome, Target};
use crate::values::{in_place_of, is_closed, repeated, select, span};

/// The most objects, calls and references that may be open at once. It fits a 1 MiB stack.
const DEEPEST: usize = 200;

/// The weight of values that takes about as long to hash as one step to evaluate.
const HASHED_PER_STEP: usize = 256;

/// What all scopes of one deployment share.
pub struct Run<'a> {
    pub sources: &'a Sources,
    pub options: Options<'a>,
    pub deployment: RefCell<Reading>,
    /// The header of the resource whose body is being evaluated.
    pub resource: Cell<Option<Span>>,
    budget: Budget,
    depth: Cell<usize>,
    last_id: Cell<usize>,
    reported: RefCell<FxHashSet<Span>>,
    gave_up: Cell<bool>,
}

impl<'a> Run<'a> {
    pub fn new(sources: &'a Sources, options: Options<'a>, input_bytes: usize) -> Self {
        let budget = Budget::for_input(input_bytes);
        let deployment =
            Reading { sender: vmsslint_source::Sender::Template, ..Reading::default() }.into();
        let (resource, depth, last_id, reported, gave_up) = Default::default();
        Self { sources, options, deployment, resource, budget, depth, last_id, reported, gave_up }
    }

    /// Reports a problem once, however often a loop comes by its place.
    pub fn report(&self, problem: Problem) {
        if self.reported.borrow_mut().insert(problem.span) {
            self.deployment.borrow_mut().problems.push(problem);
        }
    }

    /// Notes that resources may exist that are not listed.
    pub fn note_incomplete(&self) {
        self.deployment.borrow_mut().incomplete = true;
    }

    /// Leaves what is declared at a place unlisted, because it is past a limit.
    pub fn leave_out(&self, place: Option<Span>) {
        self.give_up(place);
        self.note_incomplete();
    }

    /// Lists an instance of a resource. Its `name` in Azure becomes its address.
    pub fn add_resource(&self, mut resource: Resource, name: &Value) {
        if !self.sources.room.keep(Kept::Resource, &resource.body) {
            return self.leave_out(Some(resource.header));
        }
        let shown = name.as_str().filter(|_| !name.marks.sensitive).unwrap_or(&resource.name);
        resource.address = if shown.is_empty() { "(unnamed)" } else { shown }.into();
        self.deployment.borrow_mut().resources.push(resource);
    }

    pub fn add_product(&self, product: Product) {
        match self.sources.room.keep(Kept::Product, &product.value) {
            true => self.deployment.borrow_mut().products.push(product),
            false => drop(self.give_up(Some(product.header))),
        }
    }

    /// Notes that the resource in hand reads what Azure reports of another.
    pub fn note_read(&self, target: &Value, call: Option<Span>) {
        let read = |header| Referenced { header, call, target: target.clone() };
        self.deployment.borrow_mut().referenced.extend(self.resource.get().map(read));
    }

    /// An unknown that equals no other.
    pub fn stranger(&self, needs: &str, cause: Cause) -> Unknown {
        Unknown::named(needs, cause).scoped(self.next_id())
    }

    /// Calls one of ARM's functions, named in lower case, that needs only its arguments' values.
    pub fn call(
        &self,
        name: &str,
        arguments: &[Value],
        target: &Target,
        place: Option<Span>,
    ) -> Outcome {
        if !self.spend(functions::cost(name, arguments)) {
            return Outcome::Computed(self.give_up(place));
        }
        if let Some(read) =
            arguments.first().filter(|_| name == "reference" || name.starts_with("list"))
        {
            self.note_read(read, place);
        }
        // Each deployment gets these anew.
        let unknown = match name {
            "newguid" => self.stranger("newGuid()", Cause::Runtime),
            "utcnow" => Unknown::named("utcNow()", Cause::Runtime)
                .scoped(Unknown::derived(name, arguments).symbol),
            _ => return functions::call(name, arguments, target),
        };
        Outcome::Computed(unknown.scoped(self.options.view.state).not_null().into())
    }

    /// A number above zero that this run has not given before.
    pub fn next_id(&self) -> usize {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }

    pub fn spend(&self, steps: usize) -> bool {
        self.budget.spend(steps)
    }

    /// Pays for an unknown that is derived from a value, which takes a hash of all of it.
    pub fn may_hash(&self, value: &Value) -> bool {
        self.spend(value.weight() / HASHED_PER_STEP)
    }

    /// The value of something that is past a limit. The first such place is reported.
    pub fn give_up(&self, place: Option<Span>) -> Value {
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

    pub(super) fn too_much(&self, written: &Value) -> Value {
        in_place_of(written, self.give_up(span(written)))
    }

    /// Takes a step one level down, if the limits allow it. The level ends with the guard.
    pub fn descend(&self) -> Option<impl Drop> {
        (self.depth.get() < DEEPEST && self.spend(1)).then(|| {
            self.depth.set(self.depth.get() + 1);
            Level(&self.depth)
        })
    }

    /// A list item that stands for any number like `item`, because `count` is unknown.
    pub fn repeated(&self, item: Value, count: &Value) -> Value {
        repeated(if self.may_hash(&item) { item } else { self.too_much(&item) }, count)
    }

    /// What is known of a choice whose condition is not.
    pub fn either(&self, condition: &Value, [yes, no]: [Value; 2], place: Option<Span>) -> Value {
        match self.may_hash(&yes) && self.may_hash(&no) {
            true => functions::either(condition, &yes, &no),
            false => self.give_up(place),
        }
    }

    /// The member or item that a key selects.
    pub fn select(&self, from: &Value, key: &Value, place: Option<Span>) -> Value {
        let is_sure =
            key.is_known() && (is_closed(from) || from.as_list().is_some_and(|_| from.is_known()));
        if !self.spend(from.members().len() / 32) || !(is_sure || self.may_hash(from)) {
            return self.give_up(place);
        }
        let missing = || self.stranger("a property that exists", Cause::Unevaluated).into();
        select(from, key).unwrap_or_else(missing)
    }

    /// Keeps the value of the smallest expression around the probed place, from its first loop.
    pub fn offer_to_probe(&self, place: Option<Span>, value: &Value) {
        let Some((place, probe)) = place.zip(self.options.probe) else { return };
        let probed = &mut self.deployment.borrow_mut().probed;
        let is_smaller = |(best, _): &(Span, Value)| *best != place && best.contains(place);
        if place.contains(probe) && probed.as_ref().is_none_or(is_smaller) {
            *probed = Some((place, value.clone()));
        }
    }
}

/// A value that is evaluated at most once.
#[derive(Default)]
pub struct Memo {
    is_open: Cell<bool>,
    value: OnceCell<Value>,
}

impl Memo {
    /// `None` if it is asked for while it is being evaluated, and so depends on itself.
    pub fn get(&self, work: &dyn Fn() -> Value) -> Option<Value> {
        if !self.is_open.replace(true) {
            _ = self.value.set(work());
        }
        self.value.get().cloned()
    }
}

struct Level<'a>(&'a Cell<usize>);

impl Drop for Level<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}
