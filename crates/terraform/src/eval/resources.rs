//! References to resources and data sources.
//!
//! A resource is an unknown of shape [`Shape::Attribute`] with an empty path, so it passes through
//! loops, functions and module outputs at no cost. Only the attribute asked for is evaluated.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Awaited, Cause, Data, Reference, Shape, Unknown, Value};

use super::instances::{address, subscript};
use super::{Evaluator, InstanceId, ModuleId, slot};
use crate::kinds;
use crate::tree::Item;
use crate::values::{self, Outcome};

/// Attributes that every provider sets on each resource that has them.
const NEVER_NULL: [&str; 9] = [
    "id",
    "name",
    "location",
    "resource_group_name",
    "result",
    "hex",
    "rendered",
    "public_key_openssh",
    "primary_blob_endpoint",
];

#[derive(Default)]
pub(super) struct Referenced {
    by_address: FxHashMap<Rc<str>, InstanceId>,
    /// What is written of a nested block or a list of them, by the symbol of its unknown.
    blocks: FxHashMap<u64, Value>,
    /// As in [`vmsslint_source::Reading::asked`].
    pub(super) asked: FxHashMap<Rc<str>, Value>,
}

impl Evaluator<'_> {
    /// `mode` is the type of the declaring block: `resource`, `data` or `ephemeral`.
    pub(super) fn resource(
        &mut self,
        module: ModuleId,
        mode: &str,
        kind: &str,
        name: &str,
    ) -> Value {
        let Some(block) = self.modules[module].module.find(mode, &[kind, name]) else {
            let address = address(&self.modules[module].address, mode, &[kind, name]);
            return whole_resource(address.into(), kind.into());
        };
        self.remember(slot(module, block), (&[kind, name], block.header()), &mut |this| {
            let expansion = this.expand(module, block);
            this.collect_instances(&expansion, Self::resource_instance)
        })
    }

    fn resource_instance(&mut self, id: InstanceId) -> Value {
        let instance = &self.instances[id];
        self.resources.by_address.insert(instance.address.clone(), id);
        whole_resource(instance.address.clone(), instance.block.label(0).into())
    }

    /// Whether an unknown is a resource that is certainly not a list of instances.
    pub(super) fn is_one_resource(&self, unknown: &Unknown) -> bool {
        matches!(&unknown.shape, Shape::Attribute(reference) if reference.attribute.is_empty()
            && self.resources.by_address.contains_key(&reference.address))
    }

    pub(super) fn resource_member(
        &mut self,
        parent: &Unknown,
        of: &Reference,
        key: &Value,
    ) -> Outcome {
        self.spend_on(of.attribute.len() + key.weight())?;
        let instance = self.resources.by_address.get(&of.address).copied();
        let written = match (instance, key.as_str()) {
            (Some(instance), Some("rendered")) if of.attribute.is_empty() => {
                self.rendered(instance)
            }
            (Some(instance), Some(name)) if of.attribute.is_empty() => self.written(instance, name),
            _ => self.written_inside(parent, key),
        };
        let mut unknown = member_of(parent, of, key, instance.is_some());
        let is_result = of.attribute.is_empty() && written.as_ref().is_none_or(Value::is_null);
        if let Some(instance) = instance.filter(|_| is_result) {
            unknown = self.result_of(instance, unknown);
        }
        self.doubts += usize::from(!of.attribute.is_empty() || instance.is_none());
        match written {
            Some(blocks) if is_blocks(&blocks) => {
                drop(self.resources.blocks.insert(unknown.symbol, blocks))
            }
            // The provider may fill in what is null. The trail ends here, because a fix of the
            // referring resource must not change this one.
            Some(value) if !value.is_null() => {
                let value = Value { origin: None, ..value };
                if instance.is_some_and(|instance| self.instances[instance].stands_for_many) {
                    return self.one_of_many(&value, parent.symbol);
                }
                return Ok(value);
            }
            _ => {}
        }
        Ok(unknown.into())
    }

    pub(super) fn written(&mut self, instance: InstanceId, name: &str) -> Option<Value> {
        let (block, scope) = (self.instances[instance].block, self.scope_of(instance));
        let first = match block.items.iter().find(|item| &**item.name() == name)? {
            Item::Attribute(attribute) => {
                let value = self.instance_attribute(instance, attribute);
                return Some(self.inputs.without_blank(value));
            }
            Item::Block(first) => first,
        };
        Some(self.remember(slot(instance, first), (&[name], first.header()), &mut |this| {
            let mut items = block.items.iter().filter(|item| &**item.name() == name);
            let body = this.members(&mut items, scope).finish(block.extent);
            body.get(name).cloned().unwrap_or(Value::NULL)
        }))
    }

    fn written_inside(&mut self, parent: &Unknown, key: &Value) -> Option<Value> {
        let blocks = self.resources.blocks.get(&parent.symbol)?.clone();
        let is_open = |item: &Value| item.as_unknown().is_some();
        if !key.is_known() || blocks.as_list().is_some_and(|items| items.iter().any(is_open)) {
            return None;
        }
        self.index(&blocks, key).ok()
    }
}

/// Whether a value is a nested block or a list of them, to which the provider adds attributes.
fn is_blocks(value: &Value) -> bool {
    match &value.origin {
        Some(origin) => origin.syntax == kinds::BLOCK,
        None => value.as_list().is_some(),
    }
}

fn whole_resource(address: Rc<str>, kind: Rc<str>) -> Value {
    let unknown = Unknown::named(address.clone(), Cause::Runtime).not_null();
    unknown.shaped(Shape::Attribute(Reference::to(address, kind))).into()
}

fn member_of(parent: &Unknown, of: &Reference, key: &Value, is_declared: bool) -> Unknown {
    let name = key.as_str().filter(|name| values::is_word(name) && !key.marks.sensitive);
    // Only its form tells the key of an undeclared resource's instance from an attribute.
    let picks_instance = !is_declared
        && of.attribute.is_empty()
        && !of.address.ends_with(']')
        && (name.is_none() || key.origin.is_some());
    let step = match (name, &key.data) {
        (Some(name), _) if !picks_instance => format!(".{name}"),
        (_, Data::String(text)) => format!("[{}]", subscript(text, key)),
        (_, Data::Number(index)) if !key.marks.sensitive => format!("[{index}]"),
        _ => "[*]".to_owned(),
    };
    let mut reference = of.clone();
    if picks_instance {
        reference.address = [&*of.address, &step].concat().into();
    } else {
        reference.attribute = [&*of.attribute, &step].concat().trim_start_matches('.').into();
    }
    let nullable = !picks_instance && !name.is_some_and(|name| NEVER_NULL.contains(&name));
    let needs = [&*parent.needs, &step].concat().into();
    let (awaits, shape) = (Awaited::Attribute(reference.clone()), Shape::Attribute(reference));
    Unknown { needs, awaits, nullable, shape, operation: None, keys: None, ..*parent }
        .scoped(key.fingerprint())
}
