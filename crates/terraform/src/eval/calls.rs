//! Function calls, and the functions that need more than their arguments' values.

use vmsslint_source::{Cause, Data, Extent, Marks, Shape, Value};

use super::types::retyped;
use super::{Evaluator, Scope};
use crate::functions::{self, Arguments, Gives};
use crate::tree::{Call, Expr, Kind};
use crate::values::{self, Members, Outcome, Stop};

struct Attempt {
    outcome: Outcome,
    /// Whether a success holds whatever the unknowns turn out to be.
    is_certain: bool,
    /// What its success or failure rests on.
    marks: Marks,
}

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, scope: Scope<'_>) -> Outcome {
        match (&*call.name, &call.arguments[..]) {
            ("try", attempts) if !call.expands => return self.first_success(attempts, scope),
            ("can", [attempt]) => return self.can(attempt, scope),
            _ => {}
        }
        let arguments = self.all(&call.arguments, scope)?;
        self.call_with(call, arguments, scope)
    }

    fn call_with(&mut self, call: &Call, mut arguments: Vec<Value>, scope: Scope<'_>) -> Outcome {
        let mut marks = Marks::NONE;
        if let Some(last) = arguments.pop_if(|_| call.expands) {
            marks = last.marks;
            match values::items(&last) {
                Ok(items) => arguments.extend_from_slice(items),
                Err(Stop::Undecided) => {
                    return self.derive_value(&call.name, &[&Value::list(arguments), &last], true);
                }
                Err(stop) => return Err(stop),
            }
        }
        if let ("yamldecode" | "jsondecode" | "csvdecode", [text]) = (&*call.name, &arguments[..]) {
            self.note_decoding(text);
        }
        if self.is_in_terragrunt()
            && let Some(outcome) = self.terragrunt_call(&call.name, &mut arguments, scope.module)
        {
            return Ok(outcome?.marked(marks));
        }
        let value = match (&*call.name, &arguments[..]) {
            ("lookup", [map, key, default @ ..]) if default.len() <= 1 => {
                self.lookup(map, key, default.first())
            }
            // Past the end, it starts again at the first item.
            ("element", [list, at]) if list.as_unknown().is_some() => {
                self.index(&retyped(list), at)
            }
            ("file" | "filebase64" | "fileexists", [path]) => self.file(call, path),
            ("fileset", [folder, pattern]) => self.file_set(call, folder, pattern),
            ("merge", maps) if !call.expands => self.merge(&call.arguments, maps),
            ("abspath", [path]) => self.absolute(path),
            ("yamldecode", [text]) => self.decode_yaml(text),
            ("templatefile", [path, names]) => self.template_file(call, path, names, scope),
            ("templatestring", [text, names]) => {
                self.template_string(&call.name, text, names, call.arguments[0].span, scope)
            }
            ("timestamp" | "uuid" | "bcrypt", _) => {
                let unknown = self.stranger(&call.name, Cause::Runtime);
                let is_after =
                    self.project.options.view.state == Some(vmsslint_source::State::After);
                self.derive_value(&call.name, &[&unknown, &is_after.into()], false)
            }
            (name, arguments) => self.apply(name, arguments),
        };
        Ok(value?.marked(marks))
    }

    pub(super) fn apply(&mut self, name: &str, arguments: &[Value]) -> Outcome {
        let all: Vec<_> = arguments.iter().collect();
        let Some(function) = functions::find(name) else {
            return self.derive_value(name, &all, functions::may_give_null(name));
        };
        if !function.arity.contains(&arguments.len()) {
            return Err(Stop::Fails);
        }
        if !matches!(function.gives, Gives::Part | Gives::Choice) {
            self.spend_on(arguments.iter().map(Value::weight).sum())?;
        }
        let sources = self.project.sources;
        let given = Arguments { values: arguments, budget: &self.budget, sources };
        let value = match (function.run)(&given) {
            Err(Stop::Undecided) => {
                self.derive_value(name, &all, functions::may_give_null(name))?
            }
            outcome => outcome?,
        };
        let is_open =
            |given: &Value| given.as_unknown().is_some() && !values::is_filled_string(given);
        self.doubts += usize::from(arguments.iter().any(is_open));
        Ok(match function.gives {
            Gives::Computed | Gives::Encoded(_) => {
                let marks = all.iter().fold(Marks::NONE, |marks, given| marks | given.all_marks());
                self.spend_on(value.weight())?;
                function.finish(value, arguments).marked(marks)
            }
            Gives::Collection | Gives::Part => {
                all.iter().fold(value, |value, given| value.marked(given.marks))
            }
            Gives::Choice => value,
        })
    }

    /// An undecided choice between objects, as in `a != null ? { b = a } : {}`, hides only the
    /// members that these have.
    fn merge(&mut self, written: &[Expr], maps: &[Value]) -> Outcome {
        let is_open = |map: &Value| map.as_unknown().is_some();
        if !maps.iter().any(is_open) {
            return self.apply("merge", maps);
        }
        let mut narrowed = Vec::new();
        for (expression, map) in written.iter().zip(maps) {
            if !is_open(map) {
                narrowed.push(map.clone());
                continue;
            }
            let Some(keys) = possible_keys(expression) else {
                return self.apply("merge", maps);
            };
            // Where the member is not there, an earlier one shows through.
            let sources: Vec<_> = narrowed.iter().chain([map]).collect();
            let mut members = Members::default();
            for key in keys {
                let name = Value::from(key);
                let earlier = sources.iter().filter_map(|it| it.get(key));
                let operands: Vec<_> = [map, &name].into_iter().chain(earlier).collect();
                members.insert(key.into(), self.derive_value("merge", &operands, true)?);
            }
            narrowed.push(members.finish(Extent::Closed).marked(map.marks));
        }
        let merged = self.apply("merge", &narrowed)?;
        let members = merged.as_object().ok_or(Stop::Fails)?.members.clone();
        Ok(Value::object_of_extent(members, Extent::Partial).marked(merged.marks))
    }

    fn lookup(&mut self, map: &Value, key: &Value, default: Option<&Value>) -> Outcome {
        if !matches!(map.data, Data::Object(_) | Data::Unknown(_)) || key.is_null() {
            return Err(Stop::Fails);
        }
        let doubts = self.doubts;
        let is_resource = |value: &Value| {
            value.as_unknown().is_some_and(|unknown| matches!(unknown.shape, Shape::Attribute(_)))
        };
        match (self.index(map, key), default) {
            (Err(Stop::Fails), Some(default)) => {
                let default = values::as_element_of(map, default)?;
                Ok(default.marked(map.marks | key.marks))
            }
            (Ok(found), Some(default)) if self.doubts != doubts && !is_resource(&found) => {
                self.derive_value("lookup", &[&found, default], true)
            }
            (outcome, _) => outcome,
        }
    }

    /// Evaluates an argument of `try` or `can`.
    fn attempt(&mut self, expression: &Expr, scope: Scope<'_>) -> Attempt {
        let (doubts, defaults_read) = (self.doubts, self.defaults_read);
        let outcome = self.evaluate(expression, scope);
        self.terragrunt.undeclared = None;
        let is_certain = std::mem::replace(&mut self.doubts, doubts) == doubts;
        let marks = Marks { defaulted: self.defaults_read != defaults_read, ..Marks::NONE };
        Attempt { outcome, is_certain, marks }
    }

    fn first_success(&mut self, attempts: &[Expr], scope: Scope<'_>) -> Outcome {
        let mut possible = Vec::new();
        let mut marks = Marks::NONE;
        for expression in attempts {
            let attempt = self.attempt(expression, scope);
            match attempt.outcome {
                Ok(value) if attempt.is_certain && possible.is_empty() => {
                    return Ok(value.marked(marks));
                }
                Ok(value) => {
                    possible.push(value);
                    if attempt.is_certain {
                        break;
                    }
                }
                Err(Stop::Fails) => marks |= attempt.marks,
                Err(stop) => return Err(stop),
            }
        }
        if possible.is_empty() {
            return Err(Stop::Fails);
        }
        let nullable = possible.iter().any(Value::may_be_null);
        Ok(self.derive_value("try", &possible.iter().collect::<Vec<_>>(), nullable)?.marked(marks))
    }

    fn can(&mut self, expression: &Expr, scope: Scope<'_>) -> Outcome {
        let attempt = self.attempt(expression, scope);
        match attempt.outcome {
            Ok(_) if attempt.is_certain => Ok(Value::from(true).marked(attempt.marks)),
            Ok(value) => self.derive_value("can", &[&value], false),
            Err(Stop::Fails) => Ok(Value::from(false).marked(attempt.marks)),
            Err(stop) => Err(stop),
        }
    }
}

/// Every key that an expression may give, if it chooses among objects that are written out.
fn possible_keys(expression: &Expr) -> Option<Vec<&str>> {
    match &expression.kind {
        Kind::Wrapped(inner) => possible_keys(inner),
        Kind::Conditional(parts) => {
            Some([possible_keys(&parts[1])?, possible_keys(&parts[2])?].concat())
        }
        Kind::Object(members, shown) if *shown == Extent::Closed => {
            members.iter().map(|(key, _)| key.as_text()).collect()
        }
        _ => None,
    }
}
