//! Finds the settings in which two states of a resource differ.

use rustc_hash::FxHashMap;
use vmsslint_source::{Awaited, Cause, Value};

use super::deployed::is_kept;
use super::equality::{DEEPEST, Likeness, States, identity, is_blank, is_default};
use super::replacement::has_fact;
use super::uncompared::{Obstacle, Uncompared, unread_source};
use crate::field::{Field, Step};
use crate::model::{Azurerm, Extension, Resource};
use crate::property::{Fact as Property, facts};
use crate::provider::Fact;
use crate::words::is_among;

/// What a resource's model has besides its name. The rest of a template's resource is not sent.
const SETTINGS: [&str; 8] =
    ["location", "zones", "tags", "sku", "plan", "identity", "extendedLocation", "properties"];
/// The legacy resource fills in nothing for these, so writing or deleting one is always a change.
const UNDEFAULTED: &[&str] = &["loadBalancerInboundNatPools", "priority"];

/// A setting, block or list item that is not the same in both states.
#[derive(Clone, Copy)]
pub(super) struct Difference<'a> {
    pub(super) from: Field<'a>,
    pub(super) to: Field<'a>,
    pub(super) certain: bool,
}

#[derive(Default)]
pub(super) struct Comparison<'a> {
    pub(super) differences: Vec<Difference<'a>>,
    pub(super) uncompared: Vec<Uncompared<'a>>,
}

pub(super) fn compare<'a>(old: Resource<'a>, new: Resource<'a>) -> Comparison<'a> {
    let mut walk = Walk {
        states: States { old: old.stack, new: new.stack },
        new,
        provider: new.azurerm.filter(|tf| old.azurerm.is_some_and(|own| own.kind == tf.kind)),
        is_live: old.is_live(),
        found: Comparison::default(),
    };
    // In a template, another name is another scale set.
    let name = new.terraform.map(|_| "name");
    for key in name.into_iter().chain(SETTINGS) {
        walk.visit(key, old.get(key), new.request().get(key), 0);
    }
    if let (Some(from), Some(to)) = (old.terraform_body, new.terraform_body) {
        for key in ["resource_group_name", "parent_id"] {
            if from.get(key).value().is_some() && to.get(key).value().is_some() {
                walk.visit(key, from.get(key), to.get(key), 0);
            }
        }
    }
    if let Some(to) = new.azurerm.map(|tf| tf.body.get("resource_group_name"))
        && let Some(from) = deployed_group(old)
    {
        walk.visit("resource_group_name", from, to, 0);
    }
    walk.found
}

/// The resource group in the ID of a running scale set.
fn deployed_group(resource: Resource<'_>) -> Option<Field<'_>> {
    let id = Some(resource.get("id")).filter(|_| resource.is_live())?;
    let group =
        Value { origin: id.origin().cloned(), ..id.text().value()?.split('/').nth(4)?.into() };
    Some(Field::root(id.tree().arena.value(group), *id.tree()))
}

struct Walk<'a> {
    states: States<'a>,
    new: Resource<'a>,
    /// Set when both states are the same azurerm resource type, so that its schema decides.
    provider: Option<Azurerm<'a>>,
    /// Whether the old state is what Azure reports, with every default filled in.
    is_live: bool,
    found: Comparison<'a>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, key: &'a str, from: Field<'a>, to: Field<'a>, depth: usize) {
        // The provider derives the security type from attributes that are compared themselves.
        let is_derived = self.provider.is_some() && key == "securityType";
        // Against a running scale set, leaving out what Azure keeps is no attempt to remove it.
        let is_idle = is_blank(to) && (is_blank(from) || (self.is_live && is_kept(self.new, to)));
        if is_withheld(from) && !is_blank(to) && !is_hidden(to) && !is_ignored(self.new, to) {
            self.found.uncompared.push(Uncompared { field: to, obstacle: Obstacle::Withheld });
        }
        if is_idle
            || is_derived
            || Property::ReadOnly.is_of(key)
            || is_hidden(from)
            || is_hidden(to)
        {
            return;
        }
        let both = |test: fn(&Value) -> bool| {
            [from, to].iter().all(|field| is_blank(*field) || field.value().is_some_and(test))
        };
        if depth > DEEPEST
            || Property::Verbatim.is_of(key)
            || key.eq_ignore_ascii_case("userAssignedIdentities")
        {
            self.setting(key, from, to);
        } else if both(|value| value.as_object().is_some()) {
            self.object(key, from, to, depth);
        } else if both(is_list_of_parts) {
            self.list(key, from, to, depth);
        } else {
            self.setting(key, from, to);
        }
    }

    fn object(&mut self, key: &str, from: Field<'a>, to: Field<'a>, depth: usize) {
        let is_platform = |image: Field<'a>| !is_blank(image.get("publisher"));
        let is_block = |field: Field<'a>| self.provider.is_some() && field.origin().is_some();
        let comes_or_goes = (is_blank(from) && is_block(to)) || (is_blank(to) && is_block(from));
        if comes_or_goes
            || (key.eq_ignore_ascii_case("imageReference") && is_platform(from) != is_platform(to))
        {
            return self.add(from, to, !(is_blank(from) && self.is_computed(to)));
        }
        let start = self.found.differences.len();
        let lower = |(key, field): (&str, _)| (key.to_ascii_lowercase(), field);
        let mut old: FxHashMap<_, _> = from.members().map(lower).collect();
        for (key, member) in to.members() {
            let before = old.remove(&key.to_ascii_lowercase());
            self.visit(key, before.unwrap_or_else(|| from.member(key)), member, depth + 1);
        }
        for (key, member) in from.members() {
            if old.contains_key(&key.to_ascii_lowercase()) {
                self.visit(key, member, to.member(key), depth + 1);
            }
        }
        // What a running scale set has and the configuration lacks goes as a whole.
        let is_gone = self.is_live && is_blank(to) && Property::Explicit.is_of(key);
        if is_gone
            && self.found.differences.len() > start
            && self.new.azurerm.is_none_or(|tf| has_fact(tf, to, Fact::Block))
        {
            self.found.differences.truncate(start);
            self.add(from, to, true);
        }
    }

    fn list(&mut self, key: &'a str, from: Field<'a>, to: Field<'a>, depth: usize) {
        // Extensions that a running scale set has may well be managed elsewhere.
        let is_shared = self.is_live && key.eq_ignore_ascii_case("extensions");
        if is_shared && is_blank(to) && (self.new.azurerm.is_some() || !to.is_written()) {
            return;
        }
        let (mut old, new): (Vec<_>, Vec<_>) = (from.items().collect(), to.items().collect());
        if is_shared {
            let separate: Vec<_> = self.new.children(Extension::KIND).collect();
            old.retain(|item| !separate.iter().any(|it| is_listed_as(*it, *item)));
        }
        let partners = self.partners(&old, &new, to);
        let mut is_kept = vec![false; old.len()];
        for (item, partner) in new.into_iter().zip(partners) {
            match partner {
                Some(at) => {
                    is_kept[at] = true;
                    self.object(key, old[at], item, depth + 1);
                }
                None => self.add(from.item(from.items().count()), item, true),
            }
        }
        let past_the_end = to.item(to.items().count());
        for (item, _) in old.into_iter().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
            self.add(item, past_the_end, true);
        }
    }

    /// For each new item, the old one that it continues.
    fn partners(
        &self,
        old: &[Field<'a>],
        new: &[Field<'a>],
        list: Field<'a>,
    ) -> Vec<Option<usize>> {
        // Terraform compares the blocks of a list by position, whatever their names.
        if self.provider.is_some_and(|tf| !has_fact(tf, list, Fact::Set)) {
            return (0..new.len()).map(|at| (at < old.len()).then_some(at)).collect();
        }
        let mut named: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (at, item) in old.iter().enumerate().rev() {
            named.entry(identity(*item)).or_default().push(at);
        }
        let mut partners: Vec<_> =
            new.iter().map(|item| named.get_mut(&identity(*item))?.pop()).collect();
        // An item with no name, or an unknown one, may be any of those that are left.
        let mut left: Vec<_> = named.into_values().flatten().collect();
        left.sort_by(|a, b| b.cmp(a));
        let is_known = |item: Field<'a>| {
            ["lun", "name"].iter().any(|key| item.get(key).text().value().is_some())
        };
        for (partner, item) in partners.iter_mut().zip(new).filter(|(it, _)| it.is_none()) {
            *partner = left.pop_if(|at| !is_known(*item) || !is_known(old[*at]));
        }
        partners
    }

    fn setting(&mut self, key: &str, from: Field<'a>, to: Field<'a>) {
        let is_written = |field: Field<'a>| field.is_written() && field.text().value().is_some();
        let is_literal =
            self.provider.is_some_and(Azurerm::is_legacy) && is_among(key, UNDEFAULTED);
        let comes_or_goes =
            |old, new| is_default(old) && (is_written(new) || new.items().next().is_some());
        let likeness = match (is_blank(from), is_blank(to)) {
            _ if is_literal && (comes_or_goes(from, to) || comes_or_goes(to, from)) => {
                Likeness::Differs
            }
            // Defaults differ between provider releases, but an upgrade does not apply them.
            _ if self.provider.is_some() && is_default(from) && is_default(to) => Likeness::Same,
            // Deleting a value that the provider reads back from Azure leaves it as it is.
            _ if self.provider.is_some()
                && key == "lun"
                && is_default(to)
                && self.is_computed(to) =>
            {
                Likeness::Same
            }
            (true, _) => self.added(key, to),
            (_, true) => self.removed(key, from, to),
            _ if self.provider.is_some() && differs_in_case_only(key, from, to) => {
                Likeness::Differs
            }
            _ => self.states.compare(key, from, to),
        };
        if likeness != Likeness::Same {
            self.add(from, to, likeness == Likeness::Differs);
        } else if let Some(source) = to.value().and_then(unread_source)
            && !is_ignored(self.new, to)
        {
            self.found
                .uncompared
                .push(Uncompared { field: to, obstacle: Obstacle::Unread(source) });
        }
    }

    fn added(&self, key: &str, to: Field<'a>) -> Likeness {
        if self.amounts_to_nothing(key, to) || (self.provider.is_none() && is_default(to)) {
            return Likeness::Same;
        }
        let may_be_null = to.value().and_then(Value::as_unknown).is_some_and(|it| it.nullable);
        if may_be_null || self.is_chosen(key, to) { Likeness::MayDiffer } else { Likeness::Differs }
    }

    fn removed(&self, key: &str, from: Field<'a>, to: Field<'a>) -> Likeness {
        let may_be_default =
            self.is_live && !from.keys().iter().any(|it| Property::Explicit.is_of(it));
        if may_be_default || self.amounts_to_nothing(key, from) || self.is_chosen(key, to) {
            return Likeness::Same;
        }
        if from.needs().is_some() { Likeness::MayDiffer } else { Likeness::Differs }
    }

    /// Whether a value is what leaving the setting out gives too.
    fn amounts_to_nothing(&self, key: &str, field: Field<'a>) -> bool {
        let is_empty =
            field.value().and_then(Value::as_object).is_some_and(|o| o.members.is_empty());
        let Some(text) = field.text().value() else { return is_empty };
        let is_flexible = self.new.get("properties.orchestrationMode").is("Flexible").holds();
        let default = |fact: &Property| match *fact {
            Property::Default(value) => Some(value),
            Property::UniformDefault(value) if !is_flexible => Some(value),
            _ => None,
        };
        let mut defaults = facts(key).iter().filter_map(default).peekable();
        match defaults.peek() {
            Some(_) => defaults.any(|default| default.eq_ignore_ascii_case(text)),
            None => text.eq_ignore_ascii_case("false"),
        }
    }

    fn is_chosen(&self, key: &str, field: Field<'a>) -> bool {
        if self.new.azurerm.is_some() {
            self.is_computed(field)
        } else {
            Property::Chosen.is_of(key)
        }
    }

    fn is_computed(&self, field: Field<'a>) -> bool {
        self.new.azurerm.is_some_and(|tf| has_fact(tf, field, Fact::Computed))
    }

    fn add(&mut self, from: Field<'a>, to: Field<'a>, certain: bool) {
        let unknown =
            to.value().and_then(Value::first_unknown).filter(|_| self.is_live && !certain);
        match unknown {
            _ if is_ignored(self.new, to) => {}
            // Nothing shows that anyone has changed it.
            Some(unknown) => {
                let obstacle = Obstacle::Unknown(&unknown.needs);
                self.found.uncompared.push(Uncompared { field: to, obstacle });
            }
            None => self.found.differences.push(Difference { from, to, certain }),
        }
    }
}

/// Whether an item among the extensions of a running scale set may be a separate resource.
pub(super) fn is_listed_as<'a>(extension: Resource<'a>, item: Field<'a>) -> bool {
    extension.id.and_then(|id| id.name()).is_none_or(|name| item.get("name").is(name).holds())
}

/// Whether `lifecycle.ignore_changes` covers a field.
pub(super) fn is_ignored<'a>(resource: Resource<'a>, field: Field<'a>) -> bool {
    let Some(path) = attribute_path(field) else { return false };
    let covers = |path: &str| resource.ignores_changes_to(path).holds();
    covers(&path) || (resource.azurerm.is_none() && covers(&format!("body.{path}")))
}

/// A field's path as `ignore_changes` spells it: `os_disk[0].caching`.
pub(super) fn attribute_path(field: Field<'_>) -> Option<String> {
    let steps = field.written()?.path().into_iter().map(|step| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{index}]"),
    });
    Some(steps.collect::<String>().trim_start_matches('.').to_owned())
}

/// Whether the text leaves a field out, or Azure withholds it.
fn is_hidden(field: Field<'_>) -> bool {
    let Some(value) = field.value() else { return field.needs().is_some() };
    value.as_unknown().is_some_and(|unknown| unknown.cause == Cause::Unread) || is_withheld(field)
}

fn is_withheld(field: Field<'_>) -> bool {
    field
        .value()
        .and_then(Value::as_unknown)
        .is_some_and(|it| matches!(it.awaits, Awaited::Withheld))
}

/// Terraform takes a name in other letter case for another name, though Azure does not.
fn differs_in_case_only(key: &str, from: Field<'_>, to: Field<'_>) -> bool {
    let texts = from.text().zip(to.text()).value();
    is_among(key, &["adminUsername", "computerNamePrefix", "name"])
        && texts.is_some_and(|(a, b)| a != b)
}

/// Whether all items are objects that are more than a link, and so are compared one by one.
fn is_list_of_parts(value: &Value) -> bool {
    let is_part = |item: &Value| match item.as_object() {
        Some(object) => object.members.len() != 1 || item.get_ignoring_case("id").is_none(),
        None => item.as_unknown().is_some_and(|unknown| unknown.cause == Cause::Unread),
    };
    value.as_list().is_some_and(|items| items.iter().all(is_part))
}
