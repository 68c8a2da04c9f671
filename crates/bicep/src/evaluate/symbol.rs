//! Resources and modules as their symbolic names give them: instances, IDs and attributes.

use std::cell::OnceCell;
use std::rc::Rc;

use vmsslint_arm::evaluate::{lists_parts, part_id};
use vmsslint_arm::functions::Outcome;
use vmsslint_arm::values::{concatenated, counted, integer, number, presence_if};
use vmsslint_source::{Cause, Extent, Presence, Unknown, Value};

use super::{Callee, Context, Memo};
use crate::syntax::{Kind, Node, Role};

const GROUP: &str = "Microsoft.Resources/resourceGroups";

/// All that one declaration deploys.
pub(super) struct Instances {
    /// The list that its loop is over.
    source: Option<Value>,
    /// Whether there is one for each item. Otherwise one stands for all, or for none.
    is_counted: bool,
    pub(super) all: Vec<Rc<Instance>>,
}

pub(super) struct Instance {
    declaration: usize,
    /// The item and the index of its loop.
    pub(super) locals: [Value; 2],
    /// By its own loop and condition, and those of the resource that it is written in.
    pub(super) presence: Presence,
    name: Memo,
    id: Memo,
    pub(super) body: Memo,
    pub(super) callee: OnceCell<Option<Callee>>,
}

impl Context<'_> {
    pub(super) fn instances(self) -> Rc<Instances> {
        let slot = &self.scope.slots[self.within].instances;
        if let Some(instances) = slot.get() {
            return instances.clone();
        }
        let instances = match self.declaration().repetition() {
            None => {
                let all = vec![self.instance([Value::NULL, Value::NULL], Presence::On)];
                Instances { source: None, is_counted: true, all }
            }
            Some((names, list)) => {
                let source = self.value(list);
                let count = self.iterations(&source, list.span);
                let one = |index: Value, presence| {
                    self.instance([self.item(&source, &index), index], presence)
                };
                let all = match count {
                    Some(0) => vec![one(self.any_index(&source, names), Presence::Off)],
                    Some(count) => {
                        (0..count).map(|index| one(number(index), Presence::On)).collect()
                    }
                    None => vec![one(self.any_index(&source, names), Presence::Maybe)],
                };
                Instances { source: Some(source), is_counted: count.is_some(), all }
            }
        };
        slot.get_or_init(|| Rc::new(instances)).clone()
    }

    fn instance(self, locals: [Value; 2], presence: Presence) -> Rc<Instance> {
        let (name, id, body, callee) = Default::default();
        let mut instance =
            Instance { declaration: self.within, locals, presence, name, id, body, callee };
        let declaration = self.declaration();
        if let Some(condition) = declaration.condition() {
            let condition = self.inside(&instance, &|it| it.value(condition));
            instance.presence = presence.min(presence_if(&condition));
        }
        if let Some(owner) = declaration.owner {
            instance.presence = instance.presence.min(self.of(owner).instances().all[0].presence);
        }
        Rc::new(instance)
    }

    /// Evaluates something that is written in the declaration of an instance.
    pub(super) fn inside(self, instance: &Instance, work: &dyn Fn(Context<'_>) -> Value) -> Value {
        let context = self.of(instance.declaration);
        let names = context.declaration().repetition().map_or(&[][..], |(names, _)| names);
        context.bind(names, &instance.locals.each_ref(), work)
    }

    /// A member of an instance's body, without the rest.
    pub(super) fn own(self, instance: &Instance, key: &str) -> Option<Value> {
        let node = self.of(instance.declaration).declaration().body()?.member(key)?;
        Some(self.inside(instance, &|it| it.value(node)))
    }

    /// The one resource or module that an expression names.
    fn symbol(self, node: &Node) -> Option<Rc<Instance>> {
        let node = node.bare();
        let is_indexed = matches!(node.kind, Kind::Select { from_end: false, .. });
        let context =
            self.of(self.declaration_of(if is_indexed { &node.parts[0] } else { node })?);
        let declaration = context.declaration();
        if !declaration.is_symbol() || declaration.repetition().is_some() != is_indexed {
            return None;
        }
        let instances = context.instances();
        let Some(source) = &instances.source else { return instances.all.first().cloned() };
        let index = self.value(&node.parts[1]);
        let listed = integer(&index).and_then(|at| instances.all.get(usize::try_from(at).ok()?));
        Some(match listed.filter(|_| instances.is_counted) {
            Some(instance) => instance.clone(),
            None => context.instance([self.item(source, &index), index], Presence::Maybe),
        })
    }

    /// A selection from a resource, from a module or its outputs, or from a file that is imported.
    pub(super) fn of_symbol(self, node: &Node, is_safe: bool) -> Option<Outcome> {
        let (base, key) = (node.parts[0].bare(), node.key()?);
        if let Some(at) = self.declaration_of(base)
            && self.file().declarations[at].role == Role::Import(None)
        {
            return Some(Outcome::HandedOn(self.of(at).imported_value(Some(key))));
        }
        let is_output = base.key() == Some("outputs");
        let Some(instance) = self.symbol(if is_output { &base.parts[0] } else { base }) else {
            return self.id_of_part(node).map(Outcome::Computed);
        };
        let context = self.of(instance.declaration);
        let is_module = context.declaration().role == Role::Module;
        Some(Outcome::HandedOn(match (key, instance.presence) {
            _ if is_output && !is_module => return None,
            (_, Presence::Off) if is_safe => Value::NULL,
            (_, Presence::Maybe) if is_safe => {
                self.run.stranger(&context.declaration().name, Cause::Runtime).into()
            }
            _ if is_output => context.output(&instance, Some(key)),
            ("outputs", _) if is_module => context.output(&instance, None),
            ("name", _) => context.name(&instance),
            ("id", _) => context.id(&instance),
            ("type", _) => self.file().resource_type(instance.declaration).into(),
            ("apiVersion", _) => self.file().api_version(instance.declaration)?.0.into(),
            _ => {
                let id = context.id(&instance);
                self.run.note_read(&id, Some(node.span));
                let needs = format!("{}.{key}", context.declaration().name);
                let symbol = Unknown::derived(key, [&id]).symbol;
                Unknown { symbol, nullable: is_safe, ..Unknown::named(needs, Cause::Runtime) }
                    .into()
            }
        }))
    }

    /// `lb.properties.probes[0].id`, which follows from the name that the body gives that item.
    fn id_of_part(self, node: &Node) -> Option<Value> {
        let from = |node: &'_ Node| matches!(node.kind, Kind::Select { from_end: false, .. });
        let item = Some(node.parts[0].bare()).filter(|it| node.key() == Some("id") && from(it))?;
        let list = item.parts[0].bare();
        let (key, properties) = (list.key()?, list.parts.first()?.bare());
        let instance =
            self.symbol(&Some(properties).filter(|it| it.key() == Some("properties"))?.parts[0])?;
        let context = self.of(instance.declaration);
        let is_part = lists_parts(&self.file().resource_type(instance.declaration), key);
        let written = context.declaration().body()?.member("properties")?.member(key)?;
        if !is_part || context.declaration().role != Role::Resource {
            return None;
        }
        let items = context.inside(&instance, &|it| it.value(written));
        part_id(context.id(&instance), key, &items, &self.value(&item.parts[1]))
    }

    /// A resource or module as a value, of which only the ID and the name are shown.
    pub(super) fn whole_symbol(self) -> Value {
        let whole = |instance: &Rc<Instance>| {
            let members =
                vec![("name".into(), self.name(instance)), ("id".into(), self.id(instance))];
            Value::object_of_extent(members, Extent::Partial)
        };
        let instances = self.instances();
        match &instances.source {
            None => whole(&instances.all[0]),
            Some(source) if !instances.is_counted => {
                Value::list(vec![self.run.repeated(whole(&instances.all[0]), source)])
            }
            Some(source) => Value::list(
                instances
                    .all
                    .iter()
                    .take(counted(source).map_or(0, <[_]>::len))
                    .map(whole)
                    .collect(),
            ),
        }
    }

    /// Its own name, without those of its parents.
    pub(super) fn name(self, instance: &Instance) -> Value {
        self.once(&instance.name, &|| {
            self.own(instance, "name").unwrap_or_else(|| {
                let (name, address) = (&self.declaration().name, &self.scope.call.address);
                let unknown = Unknown::named(format!("the name of {name}"), Cause::Input);
                unknown.scoped((address, instance.locals[1].fingerprint())).not_null().into()
            })
        })
    }

    pub(super) fn id(self, instance: &Instance) -> Value {
        self.once(&instance.id, &|| {
            let Some(_level) = self.run.descend() else {
                return self.run.give_up(Some(self.declaration().header));
            };
            let (kind, name) = (self.file().resource_type(self.within), self.name(instance));
            let unknown =
                || Unknown::derived("resourceId()", [&name]).scoped(&kind).not_null().into();
            let id = self.located(instance, &kind, &name).unwrap_or_else(unknown);
            id.marked(name.marks)
        })
    }

    fn located(self, instance: &Instance, kind: &str, name: &Value) -> Option<Value> {
        let (declaration, place) = (self.declaration(), self.declaration().header);
        let id_of = |symbol: Value| self.item(&symbol, &"id".into());
        let below = |above: Value, segment: &str| {
            let marks = above.marks;
            Some(concatenated(&[above, format!("/{segment}/").into(), name.clone()])?.marked(marks))
        };
        let owner = declaration.owner.map(|owner| self.of(owner).whole_symbol());
        if let Some(parent) = owner.or_else(|| self.own(instance, "parent")) {
            return below(id_of(parent), kind.rsplit('/').next()?);
        }
        let is_group = kind.eq_ignore_ascii_case(GROUP);
        let scope = self.own(instance, "scope").unwrap_or_else(|| {
            let level = if is_group { "subscription" } else { &self.file().target_scope };
            self.computed(level, &[], place)
        });
        match is_group {
            true => below(id_of(scope), "resourceGroups"),
            false => Some(self.computed(
                "extensionresourceid",
                &[id_of(scope), kind.into(), name.clone()],
                place,
            )),
        }
    }
}
