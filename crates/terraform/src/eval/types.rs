//! Converts a variable's value to its type constraint.

use vmsslint_source::{Data, Extent, Marks, Unknown, Value};

use super::{Evaluator, ModuleId, Scope};
use crate::tree::{Expr, Kind};
use crate::values::{self, Outcome, Stop};

/// A resource's attribute as another type, which is not known. Any other value stays as it is.
pub(super) fn retyped(value: &Value) -> Value {
    let Some(unknown) = value.as_unknown().filter(|it| it.reads().is_some()) else {
        return value.clone();
    };
    Value { data: Data::Unknown(Unknown::clone(unknown).converted().into()), ..value.clone() }
}

impl Evaluator<'_> {
    /// The result keeps the origins and marks of `value`.
    pub(super) fn convert(&mut self, value: &Value, to: &Expr, module: ModuleId) -> Outcome {
        if matches!(value.data, Data::Null | Data::Unknown(_)) {
            return Ok(if to.as_word() == Some("any") { value.clone() } else { retyped(value) });
        }
        let (name, inner) = match &to.kind {
            Kind::Call(call) => (&*call.name, call.arguments.first()),
            _ => (to.as_word().unwrap_or("any"), None),
        };
        let converted = match (name, inner.map(|inner| &inner.kind)) {
            ("string", _) => Data::String(values::text(value)?).into(),
            ("number", _) => values::number(value)?.into(),
            ("bool", _) => values::flag(value)?.into(),
            ("list" | "set" | "map", _) => self.collection(value, name, inner, module)?,
            ("tuple", Some(Kind::Tuple(types))) => {
                let items = values::items(value)?;
                if items.len() != types.len() {
                    return Err(Stop::Fails);
                }
                let items =
                    items.iter().zip(types).map(|(item, to)| self.convert(item, to, module));
                Value::list(items.collect::<Outcome<_>>()?)
            }
            ("object", Some(Kind::Object(fields, _))) => self.structure(value, fields, module)?,
            _ => return Ok(value.clone()),
        };
        Ok(Value { data: converted.data, ..value.clone() })
    }

    fn collection(
        &mut self,
        value: &Value,
        kind: &str,
        element: Option<&Expr>,
        module: ModuleId,
    ) -> Outcome {
        let converted = match element {
            Some(to) => values::map_children(value, &mut |child| self.convert(child, to, module))?,
            None => value.clone(),
        };
        let converted = match element {
            Some(element) if !is_open(element) => converted,
            _ => values::unify_children(&converted)?,
        };
        match kind {
            "map" => converted.as_object().map(|_| converted.clone().typed()).ok_or(Stop::Fails),
            "set" => Ok(values::set(converted.as_list().ok_or(Stop::Fails)?.to_vec())),
            _ => Ok(Value::list(values::items(&converted)?.to_vec()).typed()),
        }
    }

    fn structure(&mut self, value: &Value, fields: &[(Expr, Expr)], module: ModuleId) -> Outcome {
        let extent = value.as_object().ok_or(Stop::Fails)?.extent;
        self.spend(fields.len())?;
        let mut members = Vec::with_capacity(fields.len());
        for (key, to) in fields {
            let name = key.as_text().ok_or(Stop::Fails)?;
            let optional = match &to.kind {
                Kind::Call(call) if &*call.name == "optional" => Some(&call.arguments[..]),
                _ => None,
            };
            let member = match (value.get(name), optional) {
                (None, _) if extent != Extent::Closed => continue,
                (Some(given), None) => self.convert(given, to, module)?,
                (given, Some([to, default @ ..])) => {
                    let given = given.unwrap_or(&Value::NULL).clone();
                    let filled = self.or_default(given, default.first(), module)?;
                    self.convert(&filled, to, module)?
                }
                _ => return Err(Stop::Fails),
            };
            members.push((name.into(), member));
        }
        Ok(Value::object_of_extent(members, extent))
    }

    fn or_default(&mut self, given: Value, default: Option<&Expr>, module: ModuleId) -> Outcome {
        let Some(default) = default.filter(|_| given.may_be_null()) else {
            return Ok(given);
        };
        let default = self.evaluate(default, Scope::of(module))?;
        if !given.is_null() {
            return self.derive_value("optional", &[&given, &default], default.is_null());
        }
        Ok(default.marked(given.marks | if module == 0 { Marks::DEFAULTED } else { Marks::NONE }))
    }
}

/// Whether a type has `any` in it, which the elements of a collection must then agree on.
fn is_open(constraint: &Expr) -> bool {
    match &constraint.kind {
        Kind::Call(call) => call.arguments.first().is_some_and(is_open),
        Kind::Tuple(types) => types.iter().any(is_open),
        Kind::Object(fields, _) => fields.iter().any(|(_, field)| is_open(field)),
        _ => matches!(constraint.as_word(), Some("any" | "list" | "map")),
    }
}
