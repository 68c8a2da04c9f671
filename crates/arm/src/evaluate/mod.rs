//! Evaluates templates as far as their inputs allow. Nothing is evaluated until it is needed.

mod call;
mod inputs;
mod lambdas;
mod part;
mod run;
mod scope;
mod site;
mod string;
mod tree;

use vmsslint_source::{Problem, Value};

pub(crate) use self::inputs::lacks_inputs;
pub use self::inputs::{Inputs, Parameter};
pub use self::lambdas::{Lambda, takes_lambda};
pub use self::part::{lists_parts, part_id};
pub use self::run::{Memo, Run};
pub(crate) use self::scope::Scope;
pub use self::tree::LONGEST_LOOP;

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
