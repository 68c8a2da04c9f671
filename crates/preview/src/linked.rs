//! Changes to other resources that matter to a scale set.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::case::Case;
use super::change::UPGRADED_BY_AZURE;
use super::diff::{Difference, compare, is_listed_as};
use super::equality::{Likeness, States};
use super::pairing::Moves;
use super::{Change, Outcome, Update, autoscale};
use crate::field::Field;
use crate::logic::Truth;
use crate::model::{Balancer, Extension, ImageSource, Part, Resource, ResourceId, ScaleSet, Stack};

pub(super) const NEW_VERSION: &str =
    "Only new instances boot from the new version. Running instances keep their image.";

pub(super) fn add_changes(update: &mut Update<'_>) {
    let resets = autoscale::reset_capacity(update);
    update.changes.extend(resets);
    let ranges = autoscale::changes(update);
    update.changes.extend(ranges);
    extensions(update);
    let version = new_image_version(&update.old, &update.set);
    update.changes.extend(version);
    let removed = removed_probe_rules(&update.old, &update.set);
    update.changes.extend(removed);
}

/// A gallery version that becomes the newest one of the definition that the scale set follows.
fn new_image_version<'a>(old: &ScaleSet<'a>, set: &ScaleSet<'a>) -> Option<Change<'a>> {
    let follows = |set: &ScaleSet<'a>| {
        set.image.id.filter(|_| set.image.is(ImageSource::GalleryLatest).holds())
    };
    if old.is_live() || !follows(old)?.is(follows(set)?) {
        return None;
    }
    let ((number, to), was) = (newest_version(set)?, newest_version(old));
    let from = was.as_ref().map_or(old.image.reference.get("version"), |(_, name)| *name);
    let certain = !number.is_empty();
    let is_newer = match &was {
        Some((before, _)) if certain => number > *before,
        _ => !from.equals(to).holds(),
    };
    let change = if set.os_upgrade().is_true().holds() {
        Change::plain(from, to, Outcome::UpgradesOs, UPGRADED_BY_AZURE)
    } else {
        Change::plain(from, to, Outcome::NewInstancesOnly, NEW_VERSION)
    };
    let setting = format!("{} (newest version)", set.image.field.name());
    is_newer.then_some(Change { setting, certain, ..change })
}

/// The highest version that `latest` may take, as numbers and as its name. An unknown one has no
/// numbers.
fn newest_version<'a>(set: &ScaleSet<'a>) -> Option<(Vec<u64>, Field<'a>)> {
    let mut newest: Option<(Vec<u64>, Field<'a>)> = None;
    for version in set.image.declared_versions() {
        let name = version.get("name");
        let text = name.text().value().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
        let number: Vec<_> = text.split('.').filter_map(|part| part.parse().ok()).collect();
        let is_excluded = version.get("properties.publishingProfile.excludeFromLatest").is_true();
        if !is_excluded.holds() && newest.as_ref().is_none_or(|(highest, _)| number > *highest) {
            newest = Some((number, name));
        }
    }
    newest
}

/// Separate extensions that come, go or change, each as one change.
fn extensions<'a>(update: &mut Update<'a>) {
    let (old, set) = (update.old, update.set);
    let of = |set: ScaleSet<'a>| set.children(Extension::KIND);
    let key = |extension: Resource<'a>| {
        extension.id.and_then(ResourceId::name).unwrap_or(extension.address)
    };
    // Templates may deploy one extension several times.
    let mut before: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
    of(old).for_each(|was| before.entry(key(was)).or_default().push_back(was));
    let mut found = Vec::new();
    for extension in of(set) {
        let certain = match before.get_mut(key(extension)).and_then(VecDeque::pop_front) {
            Some(was) => {
                let compared = compare(was, extension);
                update.uncompared.extend(compared.uncompared);
                // The provider replaces an extension whose type changes.
                let is_type = |it: &&Difference<'a>| it.to.keys() == ["properties", "type"];
                let retyped = compared.differences.iter().find(is_type);
                if let Some(&difference) = retyped.filter(|_| extension.azurerm.is_none()) {
                    let Difference { from, to, .. } = difference;
                    let case = Case { old, new: set, from, to, changes_image: Truth::NO };
                    let change =
                        update.look_up(&["extensions", "type"], &case, difference, Truth::YES);
                    update.changes.push(change);
                }
                compared.differences.iter().map(|it| it.certain).max()
            }
            // What Azure reports lists separate extensions among the inline ones.
            None => {
                let is_there = old.extension_list().items().any(|it| is_listed_as(extension, it));
                (!(old.is_live() && is_there)).then_some(true)
            }
        };
        found.extend(certain.map(|certain| (extension, certain)));
    }
    // A deployment leaves alone what its template does not list.
    let is_destroyed =
        |was: &Resource<'a>| was.terraform.is_some() && before[key(*was)].contains(was);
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
    let uses = |stack: &Stack<'a>, rule: &Part<'a>| {
        stack.id(rule.probe()).value().is_some_and(|id| id.is(probe))
    };
    // A template that no longer lists the load balancer leaves it as it is.
    let is_managed =
        set.terraform.is_some() || probe.parent().and_then(|id| set.stack.find(id)).is_some();
    let used = before.iter().filter(|rule| is_managed && uses(old.stack, rule));
    let moves = Moves::of(set.stack);
    let states = States { old: old.stack, new: set.stack };
    let removal = |rule: &Part<'a>| {
        let name = rule.field.get("name");
        let address = own_address(rule).map(|address| moves.follow(address));
        let likeness = |other: &Part<'a>| states.compare("name", name, other.field.get("name"));
        let continues = |other: &&Part<'a>| match &address {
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
fn rules<'a>(stack: &'a Stack<'a>, probe: ResourceId<'a>) -> Vec<Part<'a>> {
    Balancer::of(stack, probe).map_or_else(Vec::new, |it| it.parts("loadBalancingRules"))
}

/// The address of a rule that is a Terraform resource of its own.
fn own_address<'a>(rule: &Part<'a>) -> Option<&'a str> {
    (rule.owner.terraform.is_some() && rule.field == rule.owner.model).then_some(rule.owner.address)
}
