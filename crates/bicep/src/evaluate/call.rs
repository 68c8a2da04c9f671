//! Calls of ARM's functions, of Bicep's own, and of those that a file declares.

use vmsslint_arm::evaluate::{Lambda, takes_lambda};
use vmsslint_arm::functions::{self, Outcome, Target};
use vmsslint_arm::values::{field, lower_case};
use vmsslint_source::{Cause, Marks, Problem, ProblemKind, Span, Unknown, Value};

use super::{Callee, Context};
use crate::syntax::{Kind, Node, Role};

impl Context<'_> {
    pub(super) fn call(self, name: &str, node: &Node) -> Outcome {
        let is_function = |&at: &usize| {
            matches!(self.file().declarations[at].role, Role::Function | Role::Import(_))
        };
        match self.file().find(name, None).filter(is_function) {
            Some(at) => Outcome::HandedOn(self.of(at).invoke(None, &self.values(&node.parts))),
            None => self.built_in(name, &node.parts, node.span),
        }
    }

    /// `sys.f()`, a function of a file that is imported whole, or a resource's `listKeys()`.
    pub(super) fn method(self, name: &str, node: &Node) -> Outcome {
        let (owner, arguments) = (&node.parts[0], &node.parts[1..]);
        let declared = self.declaration_of(owner);
        if declared.is_none() && matches!(owner.name(), Some("sys" | "az")) {
            return self.built_in(name, arguments, node.span);
        }
        let mut values = self.values(arguments);
        if let Some(at) =
            declared.filter(|&at| self.file().declarations[at].role == Role::Import(None))
        {
            return Outcome::HandedOn(self.of(at).invoke(Some(name), &values));
        }
        let owner = self.value(owner);
        values.insert(0, field(&owner, "id").unwrap_or(&owner).clone());
        self.applied(&lower_case(name), &values, node.span)
    }

    /// Calls the declaration, which is a function or imports one.
    fn invoke(self, member: Option<&str>, arguments: &[Value]) -> Value {
        let declaration = self.declaration();
        match (&declaration.role, &declaration.value) {
            (Role::Function, Some(Node { kind: Kind::Lambda(names), parts, .. })) => {
                self.bind(names, &arguments.iter().collect::<Vec<_>>(), &|it| it.value(&parts[0]))
            }
            _ => self.import(member, &|callee, name| match callee {
                Callee::Bicep(scope) => {
                    let at = scope.file.find(name, None)?;
                    let is_function = scope.file.declarations[at].role == Role::Function;
                    is_function.then(|| self.session.at(scope, at).invoke(None, arguments))
                }
                Callee::Json(_) => None,
            }),
        }
    }

    fn built_in(self, written: &str, arguments: &[Node], place: Span) -> Outcome {
        let name = lower_case(written);
        if !takes_lambda(&name) {
            return self.applied(&name, &self.values(arguments), place);
        }
        let (mut values, mut lambdas) = (Vec::new(), Vec::<Lambda<'_>>::new());
        for argument in arguments {
            match argument.bare() {
                Node { kind: Kind::Lambda(names), parts, .. } => {
                    lambdas.push(Box::new(move |given| {
                        self.bind(names, given, &|it| it.value(&parts[0]))
                    }))
                }
                _ => values.push(self.value(argument)),
            }
        }
        Outcome::Computed(self.run.higher_order(&name, &values, &lambdas, Some(place)))
    }

    /// A function by its name in lower case.
    fn applied(self, name: &str, values: &[Value], place: Span) -> Outcome {
        let target = &self.scope.call.target;
        let elsewhere = |subscription: &Value, group: &Value| {
            functions::call(
                name,
                &[],
                &Target { subscription: subscription.clone(), group: group.clone() },
            )
        };
        let outside = |cause| {
            let symbol = Unknown::derived(name, values).symbol;
            Value::from(Unknown {
                symbol,
                ..Unknown::named(format!("{}()", self.callee_name(place)), cause)
            })
        };
        Outcome::Computed(match (name, values) {
            _ if values
                .iter()
                .any(|it| it.as_unknown().is_some_and(|it| it.cause == Cause::Unread)) =>
            {
                Unknown::derived(name, values).into()
            }
            ("any", [value]) => return Outcome::HandedOn(value.clone()),
            ("resourcegroup", [group]) => return elsewhere(&target.subscription, group),
            ("resourcegroup", [subscription, group]) => return elsewhere(subscription, group),
            ("subscription", [subscription]) => return elsewhere(subscription, &target.group),

            ("getsecret", _) => outside(Cause::Runtime).marked(Marks::SENSITIVE),
            ("readenvironmentvariable" | "externalinput" | "readcliarg" | "readenvvar", _) => {
                outside(Cause::Input)
            }
            (_, [path, rest @ ..]) if name.starts_with("load") => {
                return self.load(name, path, rest);
            }
            _ => {
                if let Some(message) = functions::refusal(name, values) {
                    self.run.report(Problem::new(ProblemKind::Evaluation, place, message));
                }
                return self.apply(name, values, place);
            }
        })
    }

    /// The function's name as a call spells it.
    fn callee_name(self, call: Span) -> String {
        let text = self.text(call);
        text[..text.find(|c: char| !c.is_alphanumeric() && !"._".contains(c)).unwrap_or(0)]
            .to_owned()
    }

    /// One of ARM's functions.
    pub(super) fn apply(self, name: &str, values: &[Value], place: Span) -> Outcome {
        self.run.call(name, values, &self.scope.call.target, Some(place))
    }

    pub(super) fn computed(self, name: &str, values: &[Value], place: Span) -> Value {
        let (Outcome::Computed(value) | Outcome::HandedOn(value)) = self.apply(name, values, place);
        value
    }
}
