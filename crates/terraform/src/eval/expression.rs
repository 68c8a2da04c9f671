//! Dispatches on the kind of an expression, and evaluates constructors and conditionals.

use vmsslint_source::{Budget, Data, Encoding, Extent, Marks, Syntax, Value};

use super::types::retyped;
use super::{DEEPEST_VALUE, Evaluator, Scope};
use crate::tree::{Expr, Kind};
use crate::values::{self, Members, Outcome, Stop};

impl Evaluator<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr, scope: Scope<'_>) -> Outcome {
        let value = if let Kind::Literal(literal) = &expression.kind {
            Value::from(literal.0.clone()).at(expression.origin())
        } else {
            self.descend()?;
            let outcome = self.compound(expression, scope);
            self.depth -= 1;
            self.place(outcome?, expression)?
        };
        if expression.syntax != Syntax::GENERATED {
            self.offer_to_probe(expression.span, &value);
        }
        Ok(value)
    }

    /// A value that is handed on comes back with its origin, and a computed one with none.
    fn compound(&mut self, expression: &Expr, scope: Scope<'_>) -> Outcome {
        match &expression.kind {
            Kind::Literal(literal) => Ok(literal.0.clone().into()),
            Kind::Tuple(items) => self.all(items, scope).map(Value::list),
            Kind::Object(members, shown) => self.object(members, *shown, scope),
            Kind::Template(pieces) => self.template(pieces, scope),
            Kind::Wrapped(inner) => self.evaluate(inner, scope),
            Kind::Reference(reference) => self.reference(reference, scope),
            Kind::Traversal(start, steps) => self.traversal(start, steps, scope),
            Kind::Conditional(parts) => self.conditional(parts, scope),
            Kind::Call(call) => self.call(call, scope),
            Kind::Unary(operator, operand) => self.unary(operator.0, operand, scope),
            Kind::Binary(operator, operands) => self.binary(operator.0, operands, scope),
            Kind::For(each) => self.for_expression(each, scope),
            Kind::Unread => Ok(self.unread()),
        }
    }

    fn place(&mut self, value: Value, expression: &Expr) -> Outcome {
        self.defaults_read += usize::from(value.marks.defaulted);
        if !Budget::admits(&value) || value.depth() > DEEPEST_VALUE {
            return Err(Stop::Exhausted);
        }
        Ok(match &expression.kind {
            _ if value.origin.is_none() => value.at(expression.origin()),
            Kind::Reference(reference) => value.through(reference.hop(), expression.origin()),
            _ => value.through(vmsslint_source::Hop::Branch, expression.origin()),
        })
    }

    pub(super) fn all(&mut self, items: &[Expr], scope: Scope<'_>) -> Outcome<Vec<Value>> {
        self.spend(items.len())?;
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.evaluate(item, scope)?);
        }
        Ok(values)
    }

    fn object(&mut self, members: &[(Expr, Expr)], extent: Extent, scope: Scope<'_>) -> Outcome {
        self.spend(members.len())?;
        let mut known = Members::default();
        let mut undecided = Vec::new();
        let mut marks = Marks::NONE;
        for (key, member) in members {
            let name = self.evaluate(key, scope)?;
            let mut value = self.evaluate(member, scope)?;
            if let Some(origin) = &mut value.origin {
                origin.key = Some(key.span);
            }
            marks |= name.marks;
            match values::text(&name) {
                Ok(name) => known.insert(name, value),
                Err(Stop::Undecided) => undecided.extend([name, value]),
                Err(stop) => return Err(stop),
            }
        }
        let object = known.finish(extent).marked(marks);
        if undecided.is_empty() {
            return Ok(object);
        }
        self.derive_value("{}", &[&Value::list(undecided), &object], false)
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expr; 3], scope: Scope<'_>) -> Outcome {
        let condition = self.evaluate(condition, scope)?;
        let (chosen, other) = match values::flag(&condition) {
            Ok(true) => (yes, no),
            Ok(false) => (no, yes),
            Err(Stop::Undecided) => return self.both_branches(&condition, [yes, no], scope),
            Err(stop) => return Err(stop),
        };
        // A set becomes a list if the other branch is one.
        let value = retyped(&self.evaluate(chosen, scope)?).marked(condition.marks);
        let keeps_type = matches!(value.data, Data::Null | Data::String(_) | Data::Unknown(_));
        if keeps_type && !self.is_probed(other.span) {
            return Ok(value);
        }
        self.beside(value, other, scope)
    }

    /// Converts a chosen value to the type that it shares with the other branch.
    fn beside(&mut self, value: Value, other: &Expr, scope: Scope<'_>) -> Outcome {
        let doubts = self.doubts;
        let other = self.evaluate(other, scope);
        self.doubts = doubts;
        match other {
            Ok(other) if !other.is_null() && other.as_unknown().is_none() => {
                self.spend_on(value.weight() + other.weight())?;
                match values::unify_with(&value, &other) {
                    Err(Stop::Undecided) => self.derive_value("?", &[&value, &other], false),
                    outcome => outcome,
                }
            }
            _ => Ok(value),
        }
    }

    fn both_branches(
        &mut self,
        condition: &Value,
        branches: [&Expr; 2],
        scope: Scope<'_>,
    ) -> Outcome {
        let [yes, no] = branches.map(|branch| self.settled(branch, scope));
        let nullable = yes.may_be_null() || no.may_be_null();
        let unknown = self.derive_value("?", &[condition, &yes, &no], nullable)?;
        if yes.same(&no) {
            return Ok(Value { origin: None, ..yes }.marked(no.marks | condition.marks));
        }
        // A choice between base64 strings, or one and null, is base64 whenever it is set.
        let is_base64 = |value: &Value| {
            value.is_null() || value.encodes.as_ref().is_some_and(|e| e.encoding != Encoding::Json)
        };
        if is_base64(&yes) && is_base64(&no) {
            let content = self.derive_value("base64decode", &[&unknown], false)?;
            return Ok(unknown.encoding(Encoding::Base64, content));
        }
        Ok(unknown)
    }
}
