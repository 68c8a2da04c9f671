//! Changes to other resources that matter to a scale set.

use rustc_hash::FxHashMap;

use super::case::Case;
use super::diff::{Difference, differences, is_ignored};
use super::equality::{Likeness, States};
use super::pairing::Moves;
use super::{Change, Outcome, Update};
use crate::logic::Truth;
use crate::model::{Balancer, BalancerPart, Extension, Resource, ResourceId, ScaleSet, Stack};

const AUTOSCALE: &str = "microsoft.insights/autoscalesettings";

pub(super) fn add_changes(update: &mut Update<'_>) {
    let resets = reset_capacity(update);
    update.changes.extend(resets);
    extensions(update);
    let removed = removed_probe_rules(&update.old, &update.set);
    update.changes.extend(removed);
}

/// Any update sends the written number of instances, whatever autoscale has made of it.
fn reset_capacity<'a>(update: &Update<'a>) -> Option<Change<'a>> {
    let set = update.set;
    let capacity = set.get("sku.capacity");
    let is_sent = capacity.is_set().holds() && !is_ignored(set.resource, capacity);
    let is_listed = update.changes.iter().any(|change| change.to == capacity);
    // A plan and a running scale set show the real number, which is compared like any other.
    if update.changes.is_empty()
        || !is_sent
        || is_listed
        || set.is_planned()
        || update.old.is_live()
    {
        return None;
    }
    let scales = |setting: Resource<'a>| {
        set.stack.target(setting.get("properties.targetResourceUri")) == Some(set.resource)
    };
    let reason = "Autoscale manages the instance count, and this update resets it to the value in the \
             configuration. Azure deletes any extra instances.";
    let change = Change::plain(capacity, capacity, Outcome::DeletesInstances, reason);
    let change = Change { certain: false, holds: Truth::PROBABLY, ..change };
    set.stack.of_kind(AUTOSCALE).any(scales).then_some(change)
}

/// Separate extensions that come, go or change, each as one change.
fn extensions<'a>(update: &mut Update<'a>) {
    let (old, set) = (update.old, update.set);
    let of = |set: ScaleSet<'a>| set.children(Extension::KIND);
    let key = |extension: Resource<'a>| {
        extension.id.and_then(ResourceId::name).unwrap_or(extension.address)
    };
    let mut before: FxHashMap<_, _> =
        of(old).map(|extension| (key(extension), extension)).collect();
    let mut found = Vec::new();
    for extension in of(set) {
        let certain = match before.remove(key(extension)) {
            Some(was) => differences(was, extension).iter().map(|it| it.certain).max(),
            // What Azure reports lists separate extensions among the inline ones.
            None => (!old.is_live()).then_some(true),
        };
        found.extend(certain.map(|certain| (extension, certain)));
    }
    // A deployment leaves alone what its template does not list.
    let is_destroyed =
        |was: &Resource<'a>| was.terraform.is_some() && before.contains_key(key(*was));
    found.extend(of(old).filter(is_destroyed).map(|was| (was, true)));
    for (extension, certain) in found {
        let (from, to) = (extension.model, extension.model);
        let case = Case { old, new: set, from, to, changes_image: Truth::NO };
        let difference = Difference { from, to, certain };
        let change = update.look_up(&["virtualMachineProfile"], &case, difference, Truth::YES);
        update.changes.push(Change { setting: extension.address.into(), ..change });
    }
}

/// The rules that Azure will not let go of, as the scale set still takes its health from their probe.
fn removed_probe_rules<'a>(old: &ScaleSet<'a>, set: &ScaleSet<'a>) -> Vec<Change<'a>> {
    let probes = old.stack.id(old.health_probe()).zip(set.stack.id(set.health_probe())).value();
    let Some((was, probe)) = probes.filter(|(was, probe)| was.is(*probe)) else {
        return Vec::new();
    };
    let (before, now) = (rules(old.stack, was), rules(set.stack, probe));
    let uses = |stack: &Stack<'a>, rule: &BalancerPart<'a>| {
        stack.id(rule.probe()).value().is_some_and(|id| id.is(probe))
    };
    // A template that no longer lists the load balancer leaves it as it is.
    let is_managed =
        set.terraform.is_some() || probe.parent().and_then(|id| set.stack.find(id)).is_some();
    let used = before.iter().filter(|rule| is_managed && uses(old.stack, rule));
    let moves = Moves::of(set.stack);
    let states = States { old: old.stack, new: set.stack };
    let removal = |rule: &BalancerPart<'a>| {
        let name = rule.field.get("name");
        let address = own_address(rule).map(|address| moves.follow(address));
        let likeness =
            |other: &BalancerPart<'a>| states.compare("name", name, other.field.get("name"));
        let continues = |other: &&BalancerPart<'a>| match &address {
            Some(address) => own_address(other) == Some(address),
            None => likeness(other) != Likeness::Differs,
        };
        let reason = "This removes the load balancer rule, which Azure refuses while a scale set uses \
                 the rule's probe as its health probe.";
        let (from, to, holds) = match now.iter().find(continues) {
            Some(next) if likeness(next) != Likeness::Differs => return None,
            Some(next) => (name, next.field.get("name"), Truth::YES),
            None => (name, name.member(""), set.stack.is_whole()),
        };
        let owner = address.unwrap_or_else(|| "loadBalancingRules".into());
        let setting = if to.value().is_some() { format!("{owner}.name") } else { owner };
        // The refusal is on record for a probe's only rule.
        let is_last = before.iter().filter(|other| uses(old.stack, other)).nth(1).is_none();
        let holds = holds & (Truth::PROBABLY | is_last);
        Some(Change {
            setting,
            holds,
            ..Change::plain(from, to, Outcome::ProbeRuleRemoved, reason)
        })
    };
    used.take(MOST_RULES).filter_map(removal).collect()
}

/// How many rules of one probe are followed, as each is compared with all the new ones.
const MOST_RULES: usize = 32;

/// The rules of the load balancer that a probe belongs to.
fn rules<'a>(stack: &'a Stack<'a>, probe: ResourceId<'a>) -> Vec<BalancerPart<'a>> {
    Balancer::of(stack, probe).map_or_else(Vec::new, |it| it.parts("loadBalancingRules"))
}

/// The address of a rule that is a Terraform resource of its own.
fn own_address<'a>(rule: &BalancerPart<'a>) -> Option<&'a str> {
    (rule.owner.terraform.is_some() && rule.field == rule.owner.model).then_some(rule.owner.address)
}
