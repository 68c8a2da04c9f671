//! Input variables: where their values come from, and which of those stand for nothing.

use vmsslint_source::{Cause, Data, Extent, Marks, Unknown, Value, is_placeholder};

use super::inputs::{Input, replaced};
use super::{Evaluator, InstanceId, ModuleId, Scope, slot};
use crate::syntax;
use crate::tree::{Attribute, Block, Lowering};
use crate::values;

impl Evaluator<'_> {
    pub(super) fn variable(&mut self, module: ModuleId, name: &str) -> Value {
        let Some(block) = self.modules[module].module.find("variable", &[name]) else {
            return self.undeclared_variable(module, name);
        };
        let place = (&["var", name][..], block.header());
        self.remember(slot(module, block), place, &mut |this| this.declared_variable(module, block))
    }

    /// A paste often has the values but not the declarations.
    fn undeclared_variable(&mut self, module: ModuleId, name: &str) -> Value {
        self.given(module, name, None)
            .unwrap_or_else(|| self.undeclared(Scope::of(module), &["var", name]))
    }

    fn declared_variable(&mut self, module: ModuleId, block: &Block) -> Value {
        let probed_before = self.probed.as_ref().map(|(span, _)| *span);
        let given = self.given(module, block.label(0), Some(block));
        let value = self.complete(module, block, given);
        if block.flag("sensitive") != Some(true) {
            return value;
        }
        if let Some((span, probed)) = &mut self.probed {
            probed.marks.sensitive |= Some(*span) != probed_before;
        }
        value.marked(Marks::SENSITIVE)
    }

    /// Applies the default, the type and `nullable` to what a variable was given.
    fn complete(&mut self, module: ModuleId, block: &Block, given: Option<Value>) -> Value {
        let (name, nullable) = (block.label(0), block.flag("nullable") != Some(false));
        let default = block.attribute("default");
        let is_blank =
            |value: &Value| module == 0 && default.is_none() && value.as_str() == Some("");
        let marks = given.as_ref().map_or(Marks::NONE, |value| value.marks);
        let is_default = given.is_none();
        let given = given.filter(|value| (nullable || !value.is_null()) && !is_blank(value));
        let value = match (given, default) {
            (Some(value), _) => value,
            (None, Some(_)) if module == 0 && self.ignores_defaults => {
                self.undeclared(Scope::of(module), &["var", name])
            }
            (None, Some(default)) => self.default(module, name, default).marked(marks),
            (None, None) => self.undeclared(Scope::of(module), &["var", name]),
        };
        if let Some(name) = block.labels.first() {
            self.note_argument(module, name, &value, is_default);
        }
        let value = match value.as_unknown() {
            Some(unknown) if unknown.nullable && !nullable => {
                let unknown = unknown.clone().not_null();
                // Null would have brought the default, so it is no longer the same value.
                let differs = default.is_some();
                replaced(&value, if differs { unknown.scoped(name) } else { unknown })
            }
            _ => value,
        };
        let Some(constraint) = block.attribute("type") else { return value };
        let converted = (self.spend_on(value.weight()))
            .and_then(|()| self.convert(&value, &constraint.value, module));
        converted.unwrap_or_else(|stop| {
            let failure = self.stand_in(stop, &constraint.value, Scope::of(module));
            let unknown = Unknown::derived(name, [&failure, &value]);
            let needs = format!("a value of the right type for var.{name}").into();
            replaced(&value, Unknown { needs, ..unknown }).marked(value.all_marks())
        })
    }

    fn default(&mut self, module: ModuleId, name: &str, default: &Attribute) -> Value {
        let value = self.attribute(default, Scope::of(module));
        let value = self.screen(module, &["var", name].join("."), &value);
        if module == 0 { value.marked(Marks::DEFAULTED) } else { value }
    }

    fn given(&mut self, module: ModuleId, name: &str, block: Option<&Block>) -> Option<Value> {
        match self.modules[module].caller {
            Some(caller) => self.argument(caller, name),
            None => self.input(name, block),
        }
    }

    fn argument(&mut self, caller: InstanceId, name: &str) -> Option<Value> {
        let call = self.instances[caller].block;
        match call.attribute(name) {
            Some(argument) => Some(self.instance_attribute(caller, argument)),
            None if call.extent == Extent::Closed => None,
            None => Some(self.stranger(&["var", name].join("."), Cause::Unread)),
        }
    }

    fn input(&mut self, name: &str, block: Option<&Block>) -> Option<Value> {
        let path = ["var", name].join(".");
        let Some(&input) = self.inputs.given.get(name) else {
            let rest = self.inputs.unit?.inputs.rest.as_ref()?;
            let unknown = Unknown::derived(&path, [rest]);
            return Some(Value::from(unknown).marked(rest.marks));
        };
        let entry = match input {
            Input::Entry(entry) => entry,
            Input::Passed(value) => {
                let value = self.passed_value(value, block);
                return Some(self.screen(0, &path, &value));
            }
            Input::Text(text) => {
                let value = self.command_line_value(text, block).unwrap_or_else(|| text.into());
                return Some(self.screen(0, &path, &value));
            }
        };
        Some(self.remember(slot(0, entry), (&[&path], entry.key), &mut |this| {
            let value = this.attribute(entry, Scope::of(0));
            this.screen(0, &path, &value)
        }))
    }

    /// Terragrunt passes an input as the text of an environment variable, which Terraform reads
    /// like `-var`. So a variable without a type gets a string.
    fn passed_value(&mut self, value: &Value, block: Option<&Block>) -> Value {
        let constraint = block.map(|it| it.attribute("type").map(|it| it.value.as_word()));
        let function = match (constraint, &value.data) {
            (None, _) | (_, Data::Null | Data::Unknown(_)) => None,
            (Some(None | Some(Some("string"))), Data::String(_)) => None,
            (Some(None | Some(Some("string"))), _) => Some("jsonencode"),
            (Some(Some(None)), Data::String(_)) => Some("jsondecode"),
            _ => None,
        };
        match function.and_then(|name| self.apply(name, std::slice::from_ref(value)).ok()) {
            Some(new) => Value { origin: value.origin.clone(), ..new },
            None => value.clone(),
        }
    }

    /// Terraform reads `-var` as an expression only for a variable whose type is not primitive.
    fn command_line_value(&mut self, text: &str, block: Option<&Block>) -> Option<Value> {
        let constraint = &block?.attribute("type")?.value;
        if matches!(constraint.as_word(), Some("string" | "number" | "bool")) {
            return None;
        }
        let parsed = syntax::parse_expression(text)?;
        let expression = Lowering::within(block?.header(), text).expression(&parsed);
        Some(self.settled(&expression, Scope::of(0)))
    }

    /// Makes unknowns of the placeholders in a value, and notes its empty strings.
    fn screen(&mut self, module: ModuleId, name: &str, value: &Value) -> Value {
        let Some(text) = value.as_str() else {
            if self.spend(1).is_err() {
                return self.stranger(name, Cause::Unevaluated).marked(value.all_marks());
            }
            let screened =
                values::map_children(value, &mut |child| Ok(self.screen(module, name, child)));
            return screened.unwrap_or_else(|_| value.clone());
        };
        if let (0, "", Some(origin)) = (module, text, &value.origin) {
            self.inputs.blanks.insert(origin.root().span, name.into());
        }
        if !is_placeholder(text) {
            return value.clone();
        }
        replaced(value, Unknown::named(name, Cause::Input).scoped(text).not_null())
    }
}
