//! Calls of functions that need more than the values of their arguments.

use std::ops::Range;

use vmsslint_source::{Cause, Hop, Problem, ProblemKind, Unknown, Value};

use super::site::Site;
use super::{Binding, Context, Lambda, takes_lambda};
use crate::expression::{Expression, Kind};
use crate::functions::{self, Outcome};
use crate::values::{
    boolean, counted, defaulted, field, integer, lower_case, number, span, text_field,
};

impl Context<'_> {
    pub(super) fn call(
        self,
        written: &str,
        arguments: &[Expression<'_>],
        site: &Site<'_>,
        range: &Range<usize>,
    ) -> Value {
        let name = lower_case(written);
        let outcome = match (&*name, arguments) {
            ("parameters" | "variables", [key]) => return self.reference(&name, key, site, range),
            ("if", [condition, yes, no]) => self.choose(condition, [yes, no], site),
            _ if takes_lambda(&name) => {
                Outcome::Computed(self.with_lambdas(&name, arguments, site))
            }
            _ => self.apply(&name, arguments, site, range),
        };
        match outcome {
            Outcome::Computed(value) => site.computed(value, range),
            Outcome::HandedOn(value) => site.handed_on(value, Hop::Branch, range),
        }
    }

    fn reference(
        self,
        section: &str,
        key: &Expression<'_>,
        site: &Site<'_>,
        range: &Range<usize>,
    ) -> Value {
        let key = self.expression(key, site);
        let Some(name) = key.as_str() else {
            let unknown = Unknown::derived(section, [&key]).scoped(self.scope.inputs.id);
            return site.computed(unknown.into(), range);
        };
        let label = [section, "('", name, "')"].concat();
        let (value, limits) = match section {
            "parameters" => (self.parameter(name, &label, site.span(range)), self.limits(name)),
            _ => (self.variable(name, &label, site.span(range)), None),
        };
        let hop = if section == "parameters" { Hop::Input } else { Hop::Local };
        site.handed_on(value.marked(defaulted(key.marks)), hop, range).among(limits)
    }

    fn choose(
        self,
        condition: &Expression<'_>,
        branches: [&Expression<'_>; 2],
        site: &Site<'_>,
    ) -> Outcome {
        let condition = self.expression(condition, site);
        if let Some(holds) = boolean(&condition) {
            let context = self.certain_if(!condition.marks.defaulted);
            let value = context.expression(branches[usize::from(!holds)], site);
            return Outcome::HandedOn(value.marked(defaulted(condition.marks)));
        }
        let yes = self.certain_if(false).expression(branches[0], site);
        let no = self.certain_if(false).expression(branches[1], site);
        Outcome::Computed(self.run.either(&condition, [yes, no], site.span(&branches[0].range)))
    }

    fn apply(
        self,
        name: &str,
        arguments: &[Expression<'_>],
        site: &Site<'_>,
        range: &Range<usize>,
    ) -> Outcome {
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            // These stop at the first argument that decides them.
            let is_sure = values.is_empty() || !matches!(name, "and" | "or" | "coalesce");
            values.push(self.certain_if(is_sure).expression(argument, site));
        }

        if let Some((message, place)) = functions::refusal(name, &values).zip(site.span(range)) {
            self.refuse(Problem::new(ProblemKind::Evaluation, place, message));
        }
        self.contextual(name, &values)
            .unwrap_or_else(|| self.run.call(name, &values, &self.scope.target, site.span(range)))
    }

    fn with_lambdas(self, name: &str, arguments: &[Expression<'_>], site: &Site<'_>) -> Value {
        let plain = arguments.iter().filter(|it| lambda(it).is_none());
        let values: Vec<_> = plain.map(|it| self.expression(it, site)).collect();
        // A list of unknown length may be empty.
        let is_run = |source: &Value| counted(source).is_some() || source.as_object().is_some();
        let context = self.certain_if(values.first().is_some_and(is_run));
        let lambdas = arguments.iter().filter_map(lambda).map(|(names, body)| -> Lambda<'_> {
            Box::new(move |given| {
                let bound: Vec<_> = names.iter().copied().zip(given.iter().copied()).collect();
                context.bind_all(Binding::Lambda, &bound, &|it| it.expression(body, site))
            })
        });
        let place = arguments.first().and_then(|it| site.span(&it.range));
        self.run.higher_order(name, &values, &lambdas.collect::<Vec<_>>(), place)
    }

    fn contextual(self, name: &str, arguments: &[Value]) -> Option<Outcome> {
        Some(match (name, arguments) {
            ("lambdavariables", [key]) => {
                Outcome::HandedOn(self.local(Binding::Lambda, key.as_str()?)?)
            }
            ("copyindex", _) => {
                Outcome::Computed(self.copy_index(arguments).unwrap_or_else(|| {
                    self.run.stranger("copyIndex()", Cause::Input).not_null().into()
                }))
            }

            _ => Outcome::HandedOn(self.user_function(name, arguments)?),
        })
    }

    fn copy_index(self, arguments: &[Value]) -> Option<Value> {
        let name = arguments.first().and_then(Value::as_str);
        let index = match name {
            Some(name) => (self.local(Binding::PropertyLoop, name))
                .or_else(|| self.local(Binding::ResourceLoop, name))?,
            None => {
                self.locals().find(|local| local.binding == Binding::ResourceLoop)?.value.clone()
            }
        };
        let Some(offset) = arguments.get(usize::from(name.is_some())) else { return Some(index) };
        let sum = match integer(&index).zip(integer(offset)) {
            Some((index, offset)) => number(index.checked_add(offset)?),
            None => Unknown::derived("add", [&index, offset]).not_null().into(),
        };
        Some(sum.marked(index.marks | offset.marks))
    }

    fn user_function(self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (namespace, member) = name.rsplit_once('.')?;
        let function = field(&self.scope.template, "functions")?
            .children()
            .filter(|group| {
                text_field(group, "namespace").is_some_and(|it| it.eq_ignore_ascii_case(namespace))
            })
            .find_map(|group| field(field(group, "members")?, member))?;
        let names = field(function, "parameters").into_iter().flat_map(Value::children);
        let names: Vec<_> = names.map(|it| text_field(it, "name")).collect::<Option<_>>()?;
        let body = field(function, "output")?.get_ignoring_case("value")?;
        let context = self.in_scope(self.scope);
        (names.len() == arguments.len()).then(|| {
            let bound: Vec<_> = names.into_iter().zip(arguments).collect();
            context.bind_all(Binding::Argument, &bound, &|context| context.value(body))
        })
    }

    /// Evaluates something with several more local names.
    fn bind_all(
        self,
        binding: Binding,
        names: &[(&str, &Value)],
        work: &dyn Fn(Context<'_>) -> Value,
    ) -> Value {
        let Some(((name, value), rest)) = names.split_first() else { return work(self) };
        let Some(_level) = self.run.descend() else { return self.run.give_up(span(value)) };
        self.bind((binding, name, value), |context| context.bind_all(binding, rest, work))
    }
}

/// The names and the body of a call of `lambda`.
fn lambda<'e>(expression: &'e Expression<'e>) -> Option<(Vec<&'e str>, &'e Expression<'e>)> {
    let Kind::Call(name, arguments) = &expression.kind else { return None };
    let (body, names) = arguments.split_last().filter(|_| name.eq_ignore_ascii_case("lambda"))?;
    let name = |name: &'e Expression<'e>| match &name.kind {
        Kind::Text(name) => Some(&**name),
        _ => None,
    };
    Some((names.iter().map(name).collect::<Option<_>>()?, body))
}
