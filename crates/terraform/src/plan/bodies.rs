//! Turns the values of a planned change into bodies like those of a configuration.
//!
//! A plan holds every attribute of the schema, with defaults and what Azure computed. Both sides
//! are cut down together, so that what is dropped from one does not seem a change in the other.

use std::rc::Rc;

use vmsslint_source::{Cause, Data, Marks, Options, Reference, Resource, Shape, Unknown, Value};

use super::members;
use super::references::Modules;

/// Up to this many blocks of one type are matched by their content, and more by their order.
const MOST_MATCHED: usize = 256;

/// A value before or after the change, with the trees that tell which parts are unknown or secret.
#[derive(Clone, Copy, Default)]
pub(super) struct Side<'v> {
    pub(super) value: Option<&'v Value>,
    pub(super) unknown: Option<&'v Value>,
    pub(super) sensitive: Option<&'v Value>,
}

type Pair = (Option<Value>, Option<Value>);

impl<'v> Side<'v> {
    fn step(self, step: &dyn Fn(&'v Value) -> Option<&'v Value>) -> Self {
        // A mark on the whole holds for each part.
        let mark = |tree: Option<&'v Value>| tree.filter(|_| is_set(tree)).or_else(|| step(tree?));
        let value = self.value.and_then(step);
        Self { value, unknown: mark(self.unknown), sensitive: mark(self.sensitive) }
    }

    fn member(self, name: &str) -> Self {
        self.step(&|object| object.get(name))
    }

    fn items(self) -> Vec<Self> {
        let count = self.value.and_then(Value::as_list).map_or(0, <[Value]>::len);
        (0..count).map(|index| self.step(&|list| list.as_list()?.get(index))).collect()
    }

    /// The keys of an object. Those whose values are unknown are only in the other tree.
    fn names(self) -> impl Iterator<Item = &'v Rc<str>> {
        let unknown = members(self.unknown).iter().filter(|(_, mark)| is_set(Some(mark)));
        let unknown = unknown.filter(move |(name, _)| self.member(name).value.is_none());
        members(self.value).iter().chain(unknown).map(|(name, _)| name)
    }

    fn is_object(self) -> bool {
        self.value.is_some_and(|value| value.as_object().is_some())
    }

    /// Whether it is unknown and may be a list. Only the tree of secrets shows an unknown's type.
    fn is_unknown_list(self) -> bool {
        let may_be_list = |mark: &Value| mark.as_list().is_some() || is_set(Some(mark));
        is_set(self.unknown) && self.sensitive.is_some_and(may_be_list)
    }

    /// Whether it is how the provider stores an attribute that is not set.
    fn is_blank(self) -> bool {
        self.value.is_none_or(|value| match &value.data {
            Data::Null => true,
            Data::String(text) => text.is_empty(),
            Data::List(list) => list.items.is_empty(),
            Data::Object(_) => self.names().next().is_none(),
            _ => false,
        }) && !is_set(self.unknown)
    }

    /// The value with its secrets marked.
    pub(super) fn marked(self) -> Value {
        self.converted(&|_| Value::NULL, "")
    }

    /// The value with its secrets marked, and each unknown part made from its path.
    fn converted(self, unknown: &dyn Fn(&str) -> Value, path: &str) -> Value {
        let has_marks = |tree: Option<&Value>| tree.is_some_and(|tree| tree.depth() > 0);
        let is_marked_inside = has_marks(self.unknown) || has_marks(self.sensitive);
        let value = match self.value.map(|value| &value.data) {
            _ if is_set(self.unknown) => unknown(path),
            Some(Data::List(_)) if is_marked_inside => {
                let items = self.items().into_iter().enumerate();
                let items =
                    items.map(|(at, item)| item.converted(unknown, &format!("{path}[{at}]")));
                Value::list(items.collect())
            }
            Some(Data::Object(_)) if is_marked_inside => {
                let member = |name| self.member(name).converted(unknown, &format!("{path}.{name}"));
                Value::object(self.names().map(|name| (name.clone(), member(name))).collect())
            }
            _ => self.value.cloned().unwrap_or(Value::NULL),
        };
        self.placed(value)
    }

    fn placed(self, value: Value) -> Value {
        let origin = self.value.or(self.unknown).and_then(|written| written.origin.clone());
        Value { origin, ..value }.marked(Marks { sensitive: is_set(self.sensitive), ..Marks::NONE })
    }
}

fn is_set(mark: Option<&Value>) -> bool {
    mark.and_then(Value::as_bool) == Some(true)
}

/// The resource whose bodies are read.
pub(super) struct Subject<'a> {
    pub(super) resource: &'a Resource,
    pub(super) modules: &'a Modules<'a>,
    pub(super) options: Options<'a>,
}

impl Subject<'_> {
    pub(super) fn bodies(&self, old: Side<'_>, new: Side<'_>) -> Pair {
        // All of a data source counts, as it is there for its results.
        let written = self.modules.written(self.resource).filter(|_| !self.resource.is_data);
        self.block(old, new, written.as_slice(), &self.resource.address)
    }

    /// `written` are the blocks of the configuration that this one may come from. A plan does not
    /// show `dynamic` blocks, and with none to go by, everything is kept.
    fn block(&self, old: Side<'_>, new: Side<'_>, written: &[&Value], path: &str) -> Pair {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let is_lost = |name: &&Rc<str>| {
            let member = new.member(name);
            member.value.is_none() && !is_set(member.unknown)
        };
        for name in new.names().chain(old.names().filter(is_lost)) {
            let (old, new) = (old.member(name), new.member(name));
            let expressions: Vec<_> = written.iter().filter_map(|block| block.get(name)).collect();
            let path = format!("{path}.{name}");
            let holds_blocks =
                |side: Side<'_>| side.items().first().is_some_and(|it| it.is_object());
            let (old, new) = if (holds_blocks(old) || holds_blocks(new)) && !is_set(new.unknown) {
                self.blocks(old, new, &expressions, &path)
            } else if !expressions.is_empty() || written.is_empty() || self.is_dynamic(new, &path) {
                self.attribute(old, new, &expressions, &path)
            } else if new.is_unknown_list() {
                unshown(new, &path)
            } else {
                unwritten(old, new, name)
            };
            before.extend(old.map(|value| (name.clone(), value)));
            after.extend(new.map(|value| (name.clone(), value)));
        }
        let body =
            |side: Side<'_>, members| side.is_object().then(|| side.placed(Value::object(members)));
        (body(old, before), body(new, after))
    }

    /// What is unknown, but neither written nor computed, is a `dynamic` block over an unknown.
    fn is_dynamic(&self, new: Side<'_>, path: &str) -> bool {
        let steps = path[self.resource.address.len()..].split('.').skip(1);
        let keys = || steps.filter_map(|step| step.split('[').next()).collect::<Vec<_>>();
        is_set(new.unknown) && !(self.options.is_computed)(&self.resource.kind, &keys())
    }

    fn blocks(&self, old: Side<'_>, new: Side<'_>, written: &[&Value], path: &str) -> Pair {
        let (old_items, new_items) = (old.items(), new.items());
        let written: Vec<_> = written.iter().filter_map(|blocks| blocks.as_list()).collect();
        // With more blocks than are written, some are dynamic, and there is no telling which.
        let is_static = written.iter().all(|blocks| blocks.len() == new_items.len());
        let is_few = old_items.len().max(new_items.len()) <= MOST_MATCHED;
        let candidates = written.iter().filter(|_| is_static && is_few).flat_map(|it| it.iter());
        let mut before = vec![None; old_items.len()];
        let mut after = Vec::new();
        for (index, &item) in new_items.iter().enumerate() {
            let sources: Vec<_> = candidates.clone().filter(|block| agrees(block, item)).collect();
            let partner = if is_few { partner(&old_items, &new_items, index) } else { Some(index) };
            let partner = partner.filter(|&at| before.get(at).is_some_and(Option::is_none));
            let old = partner.map(|at| old_items[at]).unwrap_or_default();
            let (old, new) = self.block(old, item, &sources, &format!("{path}[{index}]"));
            after.extend(new);
            if let Some(at) = partner {
                before[at] = old;
            }
        }
        let alone = |item| self.block(item, Side::default(), &[], path).0;
        let before =
            before.into_iter().zip(old_items).filter_map(|(b, item)| b.or_else(|| alone(item)));
        let list = |items: Vec<Value>| (!items.is_empty()).then(|| Value::list(items));
        (list(before.collect()), list(after))
    }

    fn attribute(&self, old: Side<'_>, new: Side<'_>, written: &[&Value], path: &str) -> Pair {
        let is_null = new.value.is_none_or(Value::is_null) && !is_set(new.unknown);
        let keeps_new = !new.is_blank() || !written.is_empty() && !is_null;
        let keeps_old = !old.is_blank() || keeps_new && is_unchanged(old, new);
        let unknown = |part: &str| {
            let linked =
                self.linked(new, written, path).filter(|_| !part[path.len()..].contains('.'));
            linked.unwrap_or_else(|| Unknown::named(part, Cause::Runtime).into())
        };
        let after = keeps_new.then(|| new.converted(&unknown, path));
        let before = keeps_old.then(|| old.marked());
        // What is secret on one side is so on both.
        let marks = before.iter().chain(&after).fold(Marks::NONE, |marks, it| marks | it.marks);
        (before.map(|it| it.marked(marks)), after.map(|it| it.marked(marks)))
    }

    /// What an unknown attribute, or its only item, refers to, if the plan leaves no doubt.
    fn linked(&self, new: Side<'_>, written: &[&Value], path: &str) -> Option<Value> {
        let (first, others) = written.split_first()?;
        others.iter().all(|other| other.same(first)).then_some(())?;
        let targets = self.modules.targets(&self.resource.module, first)?;
        if targets.iter().any(|target| may_lead_below(target, path)) {
            return None;
        }
        let link = |target: &Reference| {
            let name = format!("{}.{}", target.address, target.attribute);
            let unknown = Unknown::named(name, Cause::Runtime).not_null();
            new.placed(unknown.shaped(Shape::Attribute(target.clone())).into())
        };
        // The provider makes a set unknown as a whole when one of its items is.
        if is_set(new.unknown) && path.ends_with("_ids") {
            let are_ids = targets.iter().all(|target| &*target.attribute == "id");
            return are_ids.then(|| Value::list(targets.iter().map(link).collect()));
        }
        let [only] = &targets[..] else { return None };
        (new.items().len() <= 1).then(|| link(only))
    }
}

/// A plan shows `"${x.id}/probes/a"` just as it shows `x.id`. So the ID of a resource that has
/// others below it is a link only in an attribute that takes this very type.
fn may_lead_below(target: &Reference, path: &str) -> bool {
    let taken_by = match &*target.kind {
        "azurerm_lb" => "loadbalancer_id",
        "azurerm_key_vault" => "vault_id",
        "azurerm_application_gateway" => "application_gateway_id",
        "azurerm_shared_image_gallery" => "gallery_id",
        "azurerm_virtual_network" => "virtual_network_id",
        "azurerm_resource_group" => "resource_group_id",
        _ => return false,
    };
    &*target.attribute == "id" && !path.ends_with(taken_by) && !path.ends_with("parent_id")
}

/// Blocks that the provider fills in when there are none. A plan shows their absence just as it
/// shows a `dynamic` block over an unknown, so it tells neither what is there nor what changes.
fn unshown(new: Side<'_>, path: &str) -> Pair {
    let unknown = Unknown::named("the blocks that a plan does not show", Cause::Unread);
    let blocks = new.placed(unknown.scoped(path).into());
    (Some(blocks.clone()), Some(blocks))
}

/// An attribute that the configuration does not set.
fn unwritten(old: Side<'_>, new: Side<'_>, name: &str) -> Pair {
    let known = |side: Side<'_>| (!side.is_blank() && !is_set(side.unknown)).then(|| side.marked());
    // Known IDs are what links resources that exist already.
    if name == "id" {
        return (known(old), known(new));
    }
    if old.is_blank() || is_set(new.unknown) || is_unchanged(old, new) {
        return (None, None);
    }
    (known(old), known(new))
}

fn is_unchanged(old: Side<'_>, new: Side<'_>) -> bool {
    old.value.zip(new.value).is_some_and(|(old, new)| old.same(new))
}

/// Whether a planned block has the constants of a written one. A set does not keep their order.
fn agrees(written: &Value, planned: Side<'_>) -> bool {
    let text = |value: &Value| match &value.data {
        Data::String(text) => Some(text.to_lowercase()),
        Data::Number(number) => Some(number.to_string()),
        _ => None,
    };
    members(Some(written)).iter().all(|(name, expression)| {
        let constant = expression.get("constant_value").and_then(text);
        constant.zip(planned.member(name).value.and_then(text)).is_none_or(|(a, b)| a == b)
    })
}

/// The block before the change that the one at `index` after it continues.
fn partner(old: &[Side<'_>], new: &[Side<'_>], index: usize) -> Option<usize> {
    let name = new[index].member("name");
    let namesake = old.iter().position(|item| is_unchanged(item.member("name"), name));
    namesake.filter(|_| !name.is_blank()).or(Some(index))
}
