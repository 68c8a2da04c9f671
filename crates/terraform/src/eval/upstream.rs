//! What the results of a resource depend on, so that two states can be compared without them.

use std::rc::Rc;

use vmsslint_source::graph::words;
use vmsslint_source::{Unknown, Value};

use super::{Evaluator, InstanceId};

/// What says how a resource is managed, and not what it is.
const META: [&str; 5] = ["count", "depends_on", "for_each", "lifecycle", "timeouts"];
/// The IDs and endpoints of a resource in Azure stay the same as long as these do.
const NAMING: [&str; 3] = ["name", "parent_id", "resource_group_name"];

impl Evaluator<'_> {
    /// A result of an instance, which in a comparison is another one for other arguments.
    pub(super) fn result_of(&mut self, instance: InstanceId, result: Unknown) -> Unknown {
        match self.project.options.view.state {
            Some(_) => result.scoped(self.asked(instance).fingerprint()),
            None => result,
        }
    }

    fn asked(&mut self, instance: InstanceId) -> Value {
        let (block, address) =
            (self.instances[instance].block, self.instances[instance].address.clone());
        if let Some(known) = self.resources.asked.get(&address) {
            return known.clone();
        }
        self.resources.asked.insert(address.clone(), Value::NULL);
        let is_in_azure =
            ["azurerm_", "azapi_", "azuread_"].iter().any(|it| block.label(0).starts_with(it));
        let asked = if is_in_azure && &*block.kind == "resource" {
            let named = |name: &str| Some((name.into(), self.written(instance, name)?));
            Value::object(NAMING.into_iter().filter_map(named).collect())
        } else {
            self.arguments_of(instance)
        };
        self.resources.asked.insert(address, asked.clone());
        asked
    }

    /// The arguments whose change Terraform acts on.
    fn arguments_of(&mut self, instance: InstanceId) -> Value {
        let body = self.resource_body(instance);
        let ignored = lifecycle(&body, "ignore_changes");
        let counts = |(name, value): &&(Rc<str>, Value)| {
            let is_ignored = ignored.iter().any(|it| *it == "all" || *it == &**name);
            !(is_ignored || value.is_null() || META.contains(&&**name))
        };
        Value::object(body.members().iter().filter(counts).cloned().collect())
    }

    /// In a comparison: an object with what each entry of `replace_triggered_by` names.
    pub(super) fn triggers(&mut self, instance: InstanceId, body: &Value) -> Option<Value> {
        self.project.options.view.state?;
        let entries = lifecycle(body, "replace_triggered_by").into_iter();
        let named = entries.filter_map(|it| Some((it.into(), self.trigger(instance, it)?)));
        Some(named.collect::<Vec<_>>()).filter(|all| !all.is_empty()).map(Value::object)
    }

    /// `entry` is a resource, perhaps with an index and an attribute.
    fn trigger(&mut self, user: InstanceId, entry: &str) -> Option<Value> {
        let (start, rest) = entry.split_once('[').unwrap_or((entry, ""));
        let (index, rest) = rest.split_once(']').unwrap_or_default();
        let mut names = words(start).chain(words(rest)).map(|(_, word)| word);
        let module = self.instances[user].module;
        let block =
            self.modules[module].module.find("resource", &[names.next()?, names.next()?])?;
        let (attribute, own) = (names.next(), self.instances[user].address.clone());
        let end = match index {
            "" => String::new(),
            "count.index" | "each.key" => own[own.rfind('[')?..].to_owned(),
            _ => format!("[{index}]"),
        };
        let mut all: Vec<_> = self.expand(module, block).instances.clone().collect();
        all.retain(|&it| self.instances[it].address.ends_with(&end));
        let value = |it| match attribute {
            Some(name) => self.written(it, name).unwrap_or_else(|| self.asked(it)),
            None => self.arguments_of(it),
        };
        Some(Value::list(all.into_iter().map(value).collect()))
    }
}

/// The entries of an argument of `lifecycle`, as they are written.
fn lifecycle<'v>(body: &'v Value, argument: &str) -> Vec<&'v str> {
    let value = || body.get("lifecycle")?.as_list()?.first()?.get(argument);
    let entries = value().map_or(&[][..], |it| it.as_list().unwrap_or(std::slice::from_ref(it)));
    entries.iter().filter_map(Value::as_str).collect()
}
