//! Merges the `inputs` of a unit with those of the files that it includes.

use vmsslint_source::{Cause, Data, Extent, Value};

use crate::eval::{Evaluator, ModuleId, Scope, slot};
use crate::project::UnitInputs;
use crate::tree::{Expr, Kind};
use crate::values::{Members, Stop};

impl Evaluator<'_> {
    pub(super) fn unit_inputs(&mut self, frame: ModuleId) -> UnitInputs {
        let mut inputs = self.own_inputs(frame);
        for include in self.includes(frame).into_iter().rev().filter(|it| it.is_merged()) {
            let below = match include.frame {
                Some(included) => self.own_inputs(included),
                None => self.open("the inputs of an included file", Cause::Input),
            };
            inputs = below.under(inputs, include.block.text("merge_strategy") == Some("deep"));
        }
        inputs
    }

    fn own_inputs(&mut self, frame: ModuleId) -> UnitInputs {
        let config = self.terragrunt.frames[frame].config;
        let is_broken = config.module.notes.incomplete;
        let Some(attribute) = &config.inputs else {
            return if is_broken {
                self.open("inputs", Cause::Unread)
            } else {
                UnitInputs::default()
            };
        };
        let mut inputs = UnitInputs::default();
        for layer in layers(&attribute.value) {
            let value =
                self.remember(slot(frame, layer), (&["inputs"], attribute.key), &mut |this| {
                    this.layer(layer, Scope::of(frame))
                });
            let Data::Object(object) = &value.data else {
                inputs = if value.is_null() { inputs } else { UnitInputs::open(value) };
                continue;
            };
            let known = object
                .members
                .iter()
                .map(|(name, it)| (name.clone(), it.clone().marked(value.marks)));
            let rest = (object.extent != Extent::Closed).then(|| self.unread());
            inputs = inputs.under(UnitInputs { known: known.collect(), rest }, false);
        }
        inputs
    }

    /// One input that cannot be evaluated, such as one from a missing file, spares the others.
    fn layer(&mut self, expression: &Expr, scope: Scope<'_>) -> Value {
        let entries = match &expression.kind {
            Kind::Object(entries, shown) if entries.iter().all(|it| it.0.as_text().is_some()) => {
                Some((entries, *shown))
            }
            _ => None,
        };
        let Some((entries, extent)) = entries else { return self.unit_input(expression, scope) };
        let mut members = Members::default();
        for (key, entry) in entries {
            let mut value = self.unit_input(entry, scope);
            value.origin.iter_mut().for_each(|origin| origin.key = Some(key.span));
            members.insert(key.as_text().unwrap_or_default().into(), value);
        }
        members.finish(extent)
    }

    fn unit_input(&mut self, expression: &Expr, scope: Scope<'_>) -> Value {
        let outcome = self.evaluate(expression, scope);
        if matches!(outcome, Err(Stop::Fails)) {
            self.note_failure_in_unit(expression.span);
        }
        self.settle(outcome, expression, scope)
    }

    fn open(&mut self, needs: &str, cause: Cause) -> UnitInputs {
        UnitInputs::open(self.stranger(needs, cause))
    }
}

/// The arguments of a `merge`, so that an unknown one hides only those before it.
pub(super) fn layers(inputs: &Expr) -> &[Expr] {
    match &inputs.kind {
        Kind::Call(call) if &*call.name == "merge" && !call.expands => &call.arguments,
        _ => std::slice::from_ref(inputs),
    }
}

impl UnitInputs {
    fn open(rest: Value) -> Self {
        Self { known: Vec::new(), rest: Some(rest) }
    }

    /// These, with others that take precedence.
    fn under(self, above: Self, is_deep: bool) -> Self {
        if above.rest.is_some() {
            return above;
        }
        let mut known = joined(self.known, above.known, is_deep);
        if let Some(rest) = self.rest.as_ref().filter(|_| is_deep) {
            known.iter_mut().for_each(|(_, value)| *value = deeply(rest.clone(), value.clone()));
        }
        Self { known, rest: self.rest }
    }

    pub(super) fn into_value(self) -> Value {
        let extent = if self.rest.is_some() { Extent::Partial } else { Extent::Closed };
        Value::object_of_extent(self.known, extent)
    }
}

type Entries = Vec<(std::rc::Rc<str>, Value)>;

fn joined(below: Entries, above: Entries, is_deep: bool) -> Entries {
    let mut members = Members::default();
    below.into_iter().for_each(|(name, value)| members.insert(name, value));
    for (name, value) in above {
        let old = members.entry(name, || Value::NULL);
        *old = if is_deep { deeply(old.clone(), value) } else { value };
    }
    members.into_entries()
}

/// Maps are merged by key, and lists are joined.
fn deeply(below: Value, above: Value) -> Value {
    let data = match (&below.data, &above.data) {
        (Data::Object(old), Data::Object(new)) => {
            let members = joined(old.members.clone(), new.members.clone(), true);
            Value::object_of_extent(members, old.extent.max(new.extent))
        }
        (Data::List(old), Data::List(new)) => Value::list([&old.items[..], &new.items].concat()),
        (Data::Unknown(_), Data::Object(_) | Data::List(_)) => {
            vmsslint_source::Unknown::derived("merge", [&below, &above]).into()
        }
        _ => return above,
    };
    Value { data: data.data, ..above }.marked(below.marks)
}
