//! The values of parameters, variables, outputs and imports.

use std::rc::Rc;

use vmsslint_arm::evaluate::Parameter;
use vmsslint_arm::values::{field, text_field};
use vmsslint_source::{Argument, Cause, Hop, Marks, Unknown, Value, is_secret_name};

use super::{Call, Callee, Context, origin};
use crate::syntax::{Kind, Node, Role};

impl<'a> Context<'a> {
    /// The declaration that an expression names, unless a local has that name.
    pub(super) fn declaration_of(self, node: &Node) -> Option<usize> {
        let is_local = node.bare().name().is_some_and(|name| self.local(name).is_some());
        self.file().declaration_of(node, Some(self.within)).filter(|_| !is_local)
    }

    pub(super) fn named(self, node: &Node) -> Value {
        let name = node.name().unwrap_or_else(|| self.text(node.span));
        match (self.local(name), self.declaration_of(node), &self.scope.base) {
            (Some(local), ..) => local.clone(),
            (_, Some(at), _) => self.of(at).declared_value(),
            (_, _, Some(base)) if name == "base" => base.clone(),
            _ => self.scope.call.inputs.missing(name).into(),
        }
    }

    /// A value as an expression hands it on.
    pub(super) fn handed_on(self, value: Value, node: &Node) -> Value {
        let (mut base, mut first_key) = (node, None);
        while let Kind::Select { .. } = base.kind {
            (base, first_key) = (base.parts[0].bare(), base.key().or(first_key));
        }
        let declared = self.declaration_of(base).filter(|_| !matches!(node.kind, Kind::Same));
        let hop = match declared.map(|at| &self.file().declarations[at].role) {
            Some(Role::Parameter | Role::Assignment) => Hop::Input,
            Some(Role::Variable | Role::Import(_)) => Hop::Local,
            Some(Role::Module) if first_key == Some("outputs") => Hop::Output,
            Some(_) => Hop::Other,
            None if base.name().is_some() => Hop::LoopItem,
            None => Hop::Branch,
        };
        let declared = declared.filter(|_| node.name().is_some());
        let limits = declared.and_then(|at| self.scope.slots[at].declared.get());
        value.through(hop, origin(node.span)).among(limits)
    }

    /// The value that the declaration's name stands for.
    pub(super) fn declared_value(self) -> Value {
        let declaration = self.declaration();
        self.once(&self.scope.slots[self.within].value, &|| {
            let value = match (&declaration.role, &declaration.value) {
                _ if declaration.is_symbol() => return self.whole_symbol(),
                (Role::Parameter, _) => self.parameter(),
                (Role::Import(_), _) => return self.imported_value(None),
                (_, Some(value)) => self.written(value),
                _ => self.run.stranger(&declaration.name, Cause::Unevaluated).into(),
            };
            let sensitive = declaration.decorator("secure").is_some();
            let typed = declaration.kind.as_ref().map(|kind| {
                self.session.project.typed(self.file(), kind, &value, &|| self.run.spend(1))
            });
            let value = typed.unwrap_or(value).marked(Marks { sensitive, defaulted: false });
            self.run.offer_to_probe(Some(declaration.name_span), &value);
            value
        })
    }

    /// What follows the `=`, with the declaration's name as its key.
    fn written(self, node: &Node) -> Value {
        let mut value = self.value(node);
        value.origin = value.origin.map(|it| it.with_key(self.declaration().name_span));
        value
    }

    /// The declaration, which is a parameter, in ARM's words.
    fn declared(self) -> &'a Value {
        let slot = &self.scope.slots[self.within];
        slot.declared.get_or_init(|| self.session.project.declared(self.file(), self.declaration()))
    }

    pub(super) fn is_required(self) -> bool {
        self.declaration().value.is_none() && field(self.declared(), "nullable").is_none()
    }

    /// A secret is given at run time, and so is no sign that other values come from elsewhere.
    pub(super) fn is_secret(self) -> bool {
        is_secret_name(&self.declaration().name)
            || text_field(self.declared(), "type").is_some_and(|it| it.starts_with("secure"))
    }

    fn parameter(self) -> Value {
        let (declaration, call) = (self.declaration(), &self.scope.call);
        let name = &*declaration.name;
        let default = &|| {
            let value = self.written(declaration.value.as_ref()?);
            Some(call.inputs.without_placeholders(self.run, &value, name))
        };
        let (kind, is_required) =
            (text_field(self.declared(), "type").unwrap_or_default(), self.is_required());
        let value = call
            .inputs
            .value(self.run, &Parameter { name, label: name, kind, is_required, default });
        let default_place = declaration.value.as_ref().map(|it| it.span);
        let is_default = value.origin.as_ref().is_some_and(|it| Some(it.span) == default_place);
        self.session.arguments.borrow_mut().push(Argument {
            module: call.address.clone(),
            name: declaration.name.clone(),
            value: value.clone(),
            vacancy: call.vacancy.clone().filter(|_| is_default),
        });
        value
    }

    /// The variable that the declaration imports. `member` follows a `*`.
    pub(super) fn imported_value(self, member: Option<&str>) -> Value {
        self.import(member, &|callee, name| match callee {
            Callee::Bicep(scope) => {
                Some(self.session.at(scope, scope.file.find(name, None)?).declared_value())
            }
            Callee::Json(template) => Some(template.variable(self.run, name)),
        })
    }

    /// Does some work with the file and the name that the declaration imports.
    pub(super) fn import(
        self,
        member: Option<&str>,
        work: &dyn Fn(&Callee, &str) -> Option<Value>,
    ) -> Value {
        let declaration = self.declaration();
        let found = || {
            let Role::Import(name) = &declaration.role else { return None };
            let (id, unit) = self.session.project.linked(self.file(), declaration)?;
            let new = || Rc::new(Callee::new(unit, Call::by_user(&Value::NULL)));
            let callee = self.session.imports.borrow_mut().entry(id).or_insert_with(new).clone();
            let _level = self.run.descend()?;
            work(&callee, name.as_deref().or(member)?)
        };
        found().unwrap_or_else(|| {
            Unknown::of_file(declaration.target()).scoped(self.run.next_id()).into()
        })
    }
}
