//! The parameters and variables of one template, each evaluated at most once.

use std::borrow::Cow;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Cause, Edit, Problem, ProblemKind, Span, Value};

use super::tree::{Loop, loops};
use super::{Binding, Context, Inputs, Memo};
use crate::functions::Target;
use crate::values::{covers, field, is_closed, lower_case, section};

pub(crate) struct Scope {
    pub(crate) target: Target,
    pub(super) template: Value,
    /// False for the scope of a resource or body that stands alone.
    pub(super) is_template: bool,
    pub(super) inputs: Inputs,
    parameters: Table,
    variables: Table,
}

/// Slots by their names in lower case. They lie in written order, which is mostly the order of
/// use, so that a large template is not slowed by scattered memory.
#[derive(Default)]
struct Table {
    places: FxHashMap<Rc<str>, usize>,
    slots: Vec<Slot>,
}

struct Slot {
    name: Rc<str>,
    written: Value,
    is_loop: bool,
    value: Memo,
}

impl Table {
    fn of(section: &[(Rc<str>, Value)], has_loops: bool) -> Self {
        let mut table = Self::default();
        table.places.reserve(section.len());
        table.slots.reserve(section.len());
        for (name, written) in section {
            match loops(name, written).filter(|_| has_loops) {
                Some(all) => all.iter().for_each(|it| table.add(&it.name.into(), it.entry, true)),
                None => table.add(name, written, false),
            }
        }
        table
    }

    /// Of two with one name, the later stays.
    fn add(&mut self, name: &Rc<str>, written: &Value, is_loop: bool) {
        let name = match lower_case(name) {
            Cow::Borrowed(_) => name.clone(),
            Cow::Owned(lower) => lower.into(),
        };
        let place = *self.places.entry(name.clone()).or_insert(self.slots.len());
        let slot = Slot { name, written: written.clone(), is_loop, value: Memo::default() };
        match self.slots.get_mut(place) {
            Some(earlier) => *earlier = slot,
            None => self.slots.push(slot),
        }
    }

    fn get(&self, name: &str) -> Option<&Slot> {
        self.slots.get(*self.places.get(&*lower_case(name))?)
    }
}

impl Scope {
    pub(crate) fn new(template: &Value, inputs: Inputs, target: Target) -> Self {
        let parameters = Table::of(section(template, "parameters"), false);
        let variables = Table::of(section(template, "variables"), true);
        let (is_template, template) = (!template.is_null(), template.clone());
        Self { target, template, is_template, inputs, parameters, variables }
    }

    /// How many parameters and variables it has.
    pub(crate) fn size(&self) -> usize {
        self.parameters.slots.len() + self.variables.slots.len()
    }

    /// Whether the text shows every name of a section, so that any other is undeclared.
    fn shows_all(&self, section: &str) -> bool {
        let is_whole = is_closed(&self.template) && field(&self.template, "$schema").is_some();
        is_whole
            && field(&self.template, section).is_none_or(|names| {
                let is_plain = |(name, value): &(Rc<str>, Value)| {
                    !name.starts_with('[')
                        && (loops(name, value).is_some() || !name.eq_ignore_ascii_case("copy"))
                };
                is_closed(names) && names.members().iter().all(is_plain)
            })
    }
}

impl<'a> Context<'a> {
    /// `label` is the reference as it is written, and `place` is where.
    pub(super) fn parameter(self, name: &str, label: &str, place: Option<Span>) -> Value {
        if let Some(argument) = self.local(Binding::Argument, name) {
            return argument;
        }
        let Some(slot) = self.scope.parameters.get(name) else {
            return self.undeclared("parameters", name, label, place);
        };
        self.fill(slot, label, place, &|context| context.input(name, label, &slot.written))
    }

    pub(super) fn limits(self, parameter: &str) -> Option<&'a Value> {
        Some(&self.scope.parameters.get(parameter)?.written)
    }

    pub(crate) fn variable(self, name: &str, label: &str, place: Option<Span>) -> Value {
        let Some(slot) = self.scope.variables.get(name) else {
            return self.undeclared("variables", name, label, place);
        };
        self.fill(slot, label, place, &|context| match Loop::new(&slot.written)
            .filter(|_| slot.is_loop)
        {
            Some(repetition) => context.expand(&repetition),
            None => context.value(&slot.written),
        })
    }

    fn fill(
        self,
        slot: &Slot,
        label: &str,
        place: Option<Span>,
        work: &dyn Fn(Context<'_>) -> Value,
    ) -> Value {
        slot.value.get(&|| work(self.in_scope(self.scope))).unwrap_or_else(|| {
            let message = format!("`{label}` depends on itself.");
            self.failed(label, place.map(|it| Problem::new(ProblemKind::Evaluation, it, message)))
        })
    }

    fn undeclared(self, section: &str, name: &str, label: &str, place: Option<Span>) -> Value {
        if self.run.spend(self.scope.size() / 8) && self.scope.shows_all(section) {
            return self.failed(label, place.map(|it| self.not_declared(section, name, label, it)));
        }
        self.run.deployment.borrow_mut().lacks_inputs = true;
        self.scope.inputs.missing(label).into()
    }

    /// A parameter is easily taken for a variable and the reverse, which has a repair.
    fn not_declared(self, section: &str, name: &str, label: &str, place: Span) -> Problem {
        let message = format!("`{label}` is not declared in this template.");
        let problem = Problem::new(ProblemKind::Evaluation, place, message);
        let (other, names) = match section {
            "parameters" => ("variables", &self.scope.variables),
            _ => ("parameters", &self.scope.parameters),
        };
        if names.get(name).is_none() || !self.run.sources.text(place).starts_with(section) {
            return problem;
        }
        let span = Span { end: place.start + section.len() as u32, ..place };
        problem.with_repair(
            format!("Use `{other}('{name}')`"),
            vec![Edit { span, text: other.into() }],
        )
    }

    fn failed(self, label: &str, problem: Option<Problem>) -> Value {
        if let Some(problem) = problem {
            self.refuse(problem);
        }
        self.run.stranger(label, Cause::Unevaluated).into()
    }

    /// Evaluates the parameter, variable or output at the probed place, which nothing may use.
    pub(crate) fn probe_declarations(self) {
        let Some(probe) = self.run.options.probe else { return };
        let context = self.certain_if(false);
        let is_probed = |slot: &&Slot| covers(&slot.written, Some(probe));
        if let Some(Slot { name, .. }) = self.scope.variables.slots.iter().find(is_probed) {
            context.variable(name, name, None);
        }
        if let Some(Slot { name, .. }) = self.scope.parameters.slots.iter().find(is_probed) {
            context.parameter(name, &format!("parameters('{name}')"), None);
        }
        if let Some(outputs) =
            field(&self.scope.template, "outputs").filter(|it| covers(it, Some(probe)))
        {
            context.value(outputs);
        }
    }
}
