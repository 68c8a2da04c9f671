//! What a row is about, and where its paths lead.

use super::{Condition, ResourceType};
use crate::field::{Field, Step};
use crate::logic::Truth;
use crate::model::{Azurerm, Extension, Resource, ScaleSet};
use crate::provider::Version;

/// The items that a row is judged for.
#[derive(Clone, Copy)]
pub struct Scope {
    pub owner: Owner,
    /// Paths with `|` between them. Empty for the owner itself.
    pub items: &'static str,
    /// Members that make an item valid in an example.
    pub sample: &'static str,
    conditions: &'static [Condition],
}

#[derive(Clone, Copy)]
pub enum Owner {
    ScaleSet,
    /// The `properties` of an extension, inline or separate, of a publisher and of types with `|`
    /// between them. Any extension if they are empty.
    Extension(&'static str, &'static str),
    Resource(&'static ResourceType),
}

pub const INTERFACES: &str = "vm.networkProfile.networkInterfaceConfigurations";

pub const SCALE_SET: Scope =
    Scope { owner: Owner::ScaleSet, items: "", sample: "", conditions: &[] };
/// A scale set whose examples have an instance mix.
pub const MIXED: Scope = SCALE_SET.sample(r#""properties.skuProfile": {}"#);
pub const INTERFACE: Scope = each("vm.networkProfile.networkInterfaceConfigurations[]");
pub const IP_CONFIGURATION: Scope =
    each("vm.networkProfile.networkInterfaceConfigurations[].properties.ipConfigurations[]");
pub const OS_DISK: Scope = each("vm.storageProfile.osDisk");
pub const DATA_DISK: Scope = each("vm.storageProfile.dataDisks[]");
pub const DISK: Scope = each("vm.storageProfile.dataDisks[]|vm.storageProfile.osDisk");
pub const OS_CONFIGURATION: Scope =
    each("vm.osProfile.linuxConfiguration|vm.osProfile.windowsConfiguration");
pub const EXTENSION: Scope = handler("", "");

/// The fields of a scale set at some paths.
pub const fn each(items: &'static str) -> Scope {
    SCALE_SET.each(items)
}

pub const fn handler(publisher: &'static str, types: &'static str) -> Scope {
    Scope { owner: Owner::Extension(publisher, types), ..SCALE_SET }
}

pub const fn resources(kind: &'static ResourceType) -> Scope {
    Scope { owner: Owner::Resource(kind), ..SCALE_SET }
}

impl Scope {
    /// The fields at some paths of the scale set, the extension or the resource.
    pub const fn each(self, items: &'static str) -> Self {
        Self { items, ..self }
    }

    pub const fn sample(self, sample: &'static str) -> Self {
        Self { sample, ..self }
    }

    /// Leaves out the items for which these are not known to hold. They hold for its sample.
    pub const fn only_if(self, conditions: &'static [Condition]) -> Self {
        Self { conditions, ..self }
    }

    /// Visits the items that a resource has, each with whether it is in scope. `set` is the
    /// resource itself, or the owner of a separate extension.
    pub fn visit<'a>(
        &self,
        resource: Resource<'a>,
        set: Option<&ScaleSet<'a>>,
        visit: &mut dyn FnMut(Subject<'a>, Truth<'a>),
    ) {
        let is_extension = resource.kind == Extension::KIND;
        let mut visit = |subject: Subject<'a>, applies: Truth<'a>| {
            let is_in = Truth::all(self.conditions.iter().map(|it| it.ask(&subject).truth));
            visit(subject, applies & is_in.or_no());
        };
        let mut enter = |root, item, applies: Truth<'a>| {
            let owner = Subject { resource, set: set.copied(), root, item, size: None };
            if self.items.is_empty() {
                return visit(owner, applies);
            }
            for path in self.items.split('|') {
                _ = owner.visit(path, &mut |item| visit(Subject { item, ..owner }, applies));
            }
        };
        let root = set.map(|set| set.resource);
        match (self.owner, set) {
            (Owner::ScaleSet, Some(set)) if !is_extension => enter(root, set.model, Truth::YES),
            (Owner::Resource(wanted), _) => {
                wanted.visit(resource, &mut |item| enter(Some(resource), item, Truth::YES));
            }
            (Owner::Extension(publisher, types), _) => {
                let inline = set.filter(|_| !is_extension).map(ScaleSet::inline_extensions);
                let separate = is_extension.then(|| Extension::separate(resource));
                for extension in inline.into_iter().flatten().chain(separate) {
                    let is_it = Truth::any(types.split('|').map(|it| extension.is(publisher, it)));
                    enter(root, extension.field.get("properties"), is_it | types.is_empty());
                }
            }
            _ => {}
        }
    }
}

/// One item that a row is judged for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The scale set, the separate extension or the linked resource.
    pub resource: Resource<'a>,
    pub set: Option<ScaleSet<'a>>,
    /// Where a path without a leading dot starts.
    root: Option<Resource<'a>>,
    pub item: Field<'a>,
    /// The size that is being judged.
    pub(super) size: Option<Field<'a>>,
}

impl<'a> Subject<'a> {
    /// Asks about the scale set. Undecided if the input does not have it.
    pub fn of_set(&self, ask: fn(&ScaleSet<'a>) -> Truth<'a>) -> Truth<'a> {
        self.set.as_ref().map_or(Truth::UNDECIDED, ask)
    }

    pub(super) fn is(&self, kind: fn(Azurerm<'a>) -> bool) -> Truth<'a> {
        self.resource.azurerm.is_some_and(kind).into()
    }

    pub(super) fn release_in(&self, first: Version, until: Version) -> Truth<'a> {
        self.resource.azurerm.map_or(Truth::NO, |tf| tf.release_in(first..until))
    }

    /// The first field at a path.
    pub fn field(&self, path: &'static str) -> Option<Field<'a>> {
        let mut first = None;
        if !path.is_empty() {
            _ = self.visit(path, &mut |field| _ = first.get_or_insert(field));
        }
        first
    }

    /// Visits the fields at a path, and says whether there are others that cannot be seen.
    pub(super) fn visit(&self, path: &'static str, visit: &mut dyn FnMut(Field<'a>)) -> Truth<'a> {
        let (start, rest) = if path.starts_with('.') {
            (Some(self.item), path)
        } else if let Some(rest) = path.strip_prefix('^') {
            let is_item = |field: &Field<'a>| matches!(field.step(), Some(Step::Index(_)));
            (self.item.ancestry().skip(1).find(is_item), rest)
        } else if let Some(rest) = path.strip_prefix("tf:") {
            let Some(tf) = self.root.and_then(|root| root.azurerm) else { return Truth::NO };
            (Some(tf.body), rest)
        } else if path == "size" {
            (self.size, "")
        } else if path == "security" {
            (self.set.map(|set| set.security_cause()), "")
        } else if path == "generation" {
            (self.set.map(|set| set.image.generation_field()), "")
        } else if path == "image" || path.starts_with("image>") {
            (self.set.map(|set| set.image.field), &path["image".len()..])
        } else {
            return self.root.map_or(Truth::UNDECIDED, |root| self.enter(root, path, visit));
        };
        start.map_or(Truth::UNDECIDED, |start| self.walk(start, rest, visit))
    }

    fn enter(
        &self,
        resource: Resource<'a>,
        path: &'static str,
        visit: &mut dyn FnMut(Field<'a>),
    ) -> Truth<'a> {
        match path.strip_prefix("vm").filter(|rest| rest.is_empty() || rest.starts_with('.')) {
            Some(rest) => self.walk(resource.get("properties.virtualMachineProfile"), rest, visit),
            None => self.walk(resource.model, path, visit),
        }
    }

    fn walk(
        &self,
        start: Field<'a>,
        path: &'static str,
        visit: &mut dyn FnMut(Field<'a>),
    ) -> Truth<'a> {
        let path = path.strip_prefix('.').unwrap_or(path);
        let end = path.bytes().position(|byte| matches!(byte, b'[' | b'>')).unwrap_or(path.len());
        let (keys, rest) = path.split_at(end);
        let field = if keys.is_empty() { start } else { start.get(keys) };
        if let Some(rest) = rest.strip_prefix("[]") {
            let mut unseen = field.has_unseen_items();
            for item in field.items() {
                unseen = unseen | self.walk(item, rest, visit);
            }
            return unseen;
        }
        let Some(rest) = rest.strip_prefix('>') else {
            visit(field);
            return Truth::NO;
        };
        // What a data source leaves out is unknown, not absent.
        match self.resource.stack.linked(field) {
            Some(target) => self.enter(target, rest, visit),
            None => field.is_set() & Truth::UNDECIDED,
        }
    }
}
