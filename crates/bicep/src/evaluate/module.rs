//! Calls of modules: what goes in, where it is deployed, and what comes out.

use std::rc::Rc;

use vmsslint_arm::Template;
use vmsslint_arm::evaluate::Inputs;
use vmsslint_arm::functions::Target;
use vmsslint_arm::values::{field, integer, is_closed};
use vmsslint_source::{Cause, Part, Unknown, Value};

use super::symbol::Instance;
use super::{Call, Context, Scope};
use crate::project::Unit;
use crate::syntax::Role;

/// A file with its inputs.
pub(crate) enum Callee {
    Bicep(Scope),
    Json(Template),
}

impl Callee {
    pub(crate) fn new(unit: &Unit, call: Call) -> Self {
        match unit {
            Unit::Bicep(file) => Self::Bicep(Scope::new(file, call)),
            Unit::Json(template) => Self::Json(Template::new(template, call.inputs, call.target)),
        }
    }
}

impl Context<'_> {
    /// The file that an instance of a module deploys, if it is in the input and within the limits.
    pub(super) fn callee(self, instance: &Instance) -> Option<&Callee> {
        if let Some(callee) = instance.callee.get() {
            return callee.as_ref();
        }
        let callee = self.enter(instance);
        instance.callee.get_or_init(|| callee).as_ref()
    }

    fn enter(self, instance: &Instance) -> Option<Callee> {
        let declaration = self.declaration();
        let (_, unit) = self.session.project.linked(self.file(), declaration)?;
        let body = self.body(instance);
        let given = match is_closed(&body) {
            true => field(&body, "params").cloned().unwrap_or(Value::NULL),
            false => self.item(&body, &"params".into()),
        };
        let size = match unit {
            Unit::Bicep(file) => file.declarations.len() * 2,
            Unit::Json(template) => {
                template.members().iter().map(|(_, it)| it.members().len()).sum()
            }
        };
        if !self.run.spend(size + given.members().len()) {
            self.run.give_up(Some(declaration.header));
            return None;
        }
        let outer = &self.scope.call;
        let dot = if outer.address.is_empty() { "" } else { "." };
        let index = integer(&instance.locals[1]).map_or(String::new(), |it| format!("[{it}]"));
        let address: Rc<str> = format!("{}{dot}{}{index}", outer.address, declaration.name).into();
        let target = self.own(instance, "scope").map(|it| self.target_at(&it));
        let call = Call {
            inputs: Inputs::from_parent(&as_entries(&given), self.run.next_id()),
            target: target.unwrap_or_else(|| outer.target.clone()),
            address,
            vacancy: given.origin.clone().filter(|it| it.via.is_none()),
        };
        Some(Callee::new(unit, call))
    }

    /// The subscription and the group in the ID of a `scope`.
    fn target_at(self, scope: &Value) -> Target {
        let id = self.item(scope, &"id".into());
        let mut segments = vec![Vec::new()];
        for part in id.parts().unwrap_or_default() {
            let pieces: Vec<_> = match &part {
                Part::Known(text) => text.split('/').map(|it| Part::Known(it.into())).collect(),
                Part::Hole(_) => vec![part],
            };
            let mut pieces = pieces.into_iter();
            segments.last_mut().into_iter().for_each(|last| last.extend(pieces.next()));
            segments.extend(pieces.map(|it| vec![it]));
        }
        let segment = |at: usize, what| match segments.get(at) {
            Some(parts) => Value::joined(parts.clone()).marked(id.marks),
            None => Unknown::derived(what, [&id]).not_null().into(),
        };
        Target { subscription: segment(2, "subscription()"), group: segment(4, "resourceGroup()") }
    }

    /// One output of a module's instance, or an object of all.
    pub(super) fn output(self, instance: &Instance, name: Option<&str>) -> Value {
        let found = match self.callee(instance) {
            Some(Callee::Json(template)) => name.and_then(|name| template.output(self.run, name)),
            Some(Callee::Bicep(scope)) => {
                let is_asked = |&at: &usize| {
                    let it = &scope.file.declarations[at];
                    it.role == Role::Output
                        && name.is_none_or(|name| it.name.eq_ignore_ascii_case(name))
                };
                let mut asked = (0..scope.slots.len()).filter(is_asked).map(|at| {
                    (
                        scope.file.declarations[at].name.clone(),
                        self.session.at(scope, at).declared_value(),
                    )
                });
                match name {
                    _ if !self.run.spend(scope.slots.len() / 32) => None,
                    Some(_) => asked.next().map(|(_, value)| value),
                    None => Some(Value::object(asked.collect())),
                }
            }
            None => None,
        };
        found.unwrap_or_else(|| {
            let (module, name) =
                (&self.declaration().name, name.map_or(String::new(), |it| format!(".{it}")));
            let unknown = Unknown::named(format!("{module}.outputs{name}"), Cause::Runtime);
            unknown.scoped((&self.scope.call.address, instance.locals[1].fingerprint())).into()
        })
    }
}

/// The members of an object as a template takes them: each in a `{ "value": … }`.
pub(super) fn as_entries(given: &Value) -> Value {
    given.with_children(&mut |value| Value {
        origin: value.origin.clone(),
        ..Value::object(vec![("value".into(), value.clone())])
    })
}
