//! The values that a `.bicepparam` file gives.

use std::rc::Rc;

use vmsslint_arm::values::Members;
use vmsslint_source::{Extent, Span, Value, json};

use super::module::as_entries;
use super::{Call, Scope, Session, origin};
use crate::project::Unit;
use crate::syntax::{File, Role};

impl Session<'_> {
    /// An object of `{ "value": … }` members, whose origin is the end of the file.
    pub(crate) fn given_by(&self, file: &Rc<File>) -> Value {
        let end = self.run.sources.file(file.id).text.len();
        as_entries(&self.assigned(file)).at(origin(Span::new(file.id, end..end)))
    }

    fn assigned(&self, file: &Rc<File>) -> Value {
        let level = self.run.descend();
        let base = file.all(Role::Extends).next().map(|it| match self.project.linked(file, it) {
            Some((_, Unit::Bicep(base))) if level.is_some() => self.assigned(base),
            _ => Value::object_of_extent(Vec::new(), Extent::Partial),
        });
        let inherited =
            base.as_ref().and_then(Value::as_object).map_or(Extent::Closed, |it| it.extent);
        // In a paste, the damage may be in the template beside the values.
        let is_broken = file.is_damaged && !file.declarations.iter().any(|it| it.is_deployed());
        let mut all: Members = base.iter().flat_map(Value::members).cloned().collect();
        let scope = Scope { base, ..Scope::new(file, Call::by_user(&Value::NULL)) };
        for (at, declaration) in file.declarations.iter().enumerate() {
            let context = self.at(&scope, at);
            match declaration.role {
                Role::Assignment => all.push((declaration.name.clone(), context.declared_value())),
                Role::Variable if context.is_probed() => drop(context.declared_value()),
                _ => {}
            }
        }
        json::keep_last_of_each_key(&mut all);
        Value::object_of_extent(all, if is_broken { Extent::Partial } else { inherited })
    }
}
