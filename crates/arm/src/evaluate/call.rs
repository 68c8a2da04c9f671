//! Calls of functions that need more than the values of their arguments.

use std::ops::Range;

use vmsslint_source::{Cause, Unknown, Value};

use super::site::Site;
use super::{Binding, Context};
use crate::deployment::Referenced;
use crate::expression::Expression;
use crate::functions::{self, Outcome};
use crate::values::{
    boolean, defaulted, entries, field, integer, lower_case, number, span, text_field,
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
            ("filter" | "map" | "reduce" | "sort" | "toobject" | "groupby" | "mapvalues", _) => {
                Outcome::Computed(self.higher_order(&name, arguments, site))
            }
            _ => self.apply(&name, arguments, site, range),
        };
        match outcome {
            Outcome::Computed(value) => site.computed(value, range),
            Outcome::HandedOn(value) => site.handed_on(value, "", range),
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
            let unknown = Unknown::derived(section, [&key]).scoped(self.scope.id);
            return site.computed(unknown.into(), range);
        };
        let label = [section, "('", name, "')"].concat();
        let (value, choices) = match section {
            "parameters" => (self.parameter(name, &label, site.span(range)), self.choices(name)),
            _ => (self.variable(name, &label, site.span(range)), None),
        };
        site.handed_on(value.marked(defaulted(key.marks)), &label, range).among(choices)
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
        if !self.run.may_hash(&yes) || !self.run.may_hash(&no) {
            return Outcome::Computed(self.run.give_up(site.span(&branches[0].range)));
        }
        Outcome::Computed(functions::either(&condition, &yes, &no))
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
        if !self.run.spend(functions::cost(name, &values)) {
            return Outcome::Computed(self.past_limit(site, range));
        }
        if name == "reference" || name.starts_with("list") {
            let target = self.run.resource.get().zip(values.first().cloned());
            let read = |(header, target)| Referenced { header, call: site.span(range), target };
            self.run.deployment.borrow_mut().referenced.extend(target.map(read));
        }
        self.contextual(name, &values)
            .unwrap_or_else(|| functions::call(name, &values, &self.scope.target))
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
            ("newguid", _) => {
                Outcome::Computed(self.run.stranger("newGuid()", Cause::Runtime).not_null().into())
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
        let function = entries(field(&self.scope.template, "functions")?)
            .filter(|group| {
                text_field(group, "namespace").is_some_and(|it| it.eq_ignore_ascii_case(namespace))
            })
            .find_map(|group| field(field(group, "members")?, member))?;
        let names = field(function, "parameters").into_iter().flat_map(entries);
        let names: Vec<_> = names.map(|it| text_field(it, "name")).collect::<Option<_>>()?;
        let body = field(function, "output")?.get_ignoring_case("value")?;
        let context = self.in_scope(self.scope);
        (names.len() == arguments.len()).then(|| {
            let bound: Vec<_> = names.into_iter().zip(arguments).collect();
            context.bind_all(Binding::Argument, &bound, &|context| context.value(body))
        })
    }

    /// Evaluates something with several more local names.
    pub(super) fn bind_all(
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
