//! Gives each difference between two states its outcome.

use rustc_hash::FxHashSet;
use vmsslint_api::Effect;
use vmsslint_source::PlannedChange;
use vmsslint_source::Presence;

use super::case::Case;
use super::change::{READDRESSED, changed_keys};
use super::diff::{Comparison, Difference, compare};
use super::effects::{ON_PROVISIONING, Row, TABLE, is_image};
use super::pairing::{Pair, pair_scale_sets};
use super::replacement::{definition, forces, forces_any_edit};
use super::{Change, Outcome, Update, linked, upstream};
use crate::field::{Field, quoted};
use crate::logic::Truth;
use crate::model::{ScaleSet, Stack, without_indices};

const REPLACES: &str = "Terraform destroys the scale set, with all its instances and their disks, \
    and creates it again.";
const DESTROYS: &str = "Terraform destroys it, with all its instances and their disks.";

/// What the change from one stack to another does to each scale set.
pub fn updates<'a>(old: Option<&'a Stack<'a>>, new: &'a Stack<'a>) -> Vec<Update<'a>> {
    let update = |pair| match pair {
        Pair::Same(old, set) => changed(old, set, false),
        Pair::Readdressed(old, set) => changed(old, set, true),
        Pair::Added(set) => alone(set, Outcome::Creates, "", Truth::YES),
        Pair::Destroyed(set) => {
            let is_gone = Truth::PROBABLY | set.is_planned() | new.is_whole();
            alone(set, Outcome::Destroys, DESTROYS, is_gone)
        }
    };
    pair_scale_sets(old, new).into_iter().map(update).collect()
}

/// The scale sets of the modules and environments that only the state before has. `pairs` are the
/// stacks that the present ones were.
pub fn removed<'a>(
    before: &'a [Stack<'a>],
    now: &'a [Stack<'a>],
    pairs: &[Option<&'a Stack<'a>>],
) -> Vec<Update<'a>> {
    const REASON: &str = "Its module or environment is gone, so it is either destroyed or left \
        running with nothing to manage it.";
    let kept: FxHashSet<_> = pairs.iter().flatten().map(|it| std::ptr::from_ref(*it)).collect();
    // A library that has gained a caller is not read by itself any more. One in a state that has
    // nothing in common with the present one may be a mere excerpt.
    let may_remain = |set: &ScaleSet<'a>| {
        let end = format!(".{}", without_indices(set.address));
        let mut all = now.iter().flat_map(Stack::scale_sets);
        (kept.is_empty() && !now.is_empty())
            || all.any(|it| without_indices(it.address).ends_with(&end))
    };
    let is_removed = |set: &ScaleSet<'a>| {
        let reading = set.stack.terraform().filter(|it| !it.is_plan && !set.is_off());
        reading.is_some_and(|it| !(it.is_library && may_remain(set)))
    };
    let gone = before.iter().filter(|it| !kept.contains(&std::ptr::from_ref(*it)));
    let sets = gone.flat_map(Stack::scale_sets).filter(is_removed);
    sets.map(|set| alone(set, Outcome::Destroys, REASON, Truth::PROBABLY)).collect()
}

/// The scale sets of a stack that has no old state.
pub fn unchanged<'a>(stack: &'a Stack<'a>) -> Vec<Update<'a>> {
    stack.scale_sets().map(|set| Update::new(set, set)).collect()
}

/// What editing a setting would do to a running scale set.
pub struct Foreseen {
    pub effect: Effect,
    /// False when it depends on an unknown, such as the upgrade mode.
    pub is_sure: bool,
    pub reason: &'static str,
}

/// Looks up an edit of a field of the scale set's model or Terraform body, whatever its new value.
pub fn foresee<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<Foreseen> {
    let root = field.ancestry().last()?;
    if root == field || (root != set.model && Some(root) != set.terraform_body) {
        return None;
    }
    if let Some(tf) = set.azurerm {
        // What the provider does not know was never deployed.
        definition(tf, field)?;
        if forces_any_edit(tf, field).holds() {
            return Some(Foreseen { effect: Effect::Replaces, is_sure: true, reason: REPLACES });
        }
    }
    let case = Case { old: *set, new: *set, from: field, to: field, changes_image: Truth::NO };
    let path = path(field);
    let is_general =
        |row: &&Row| row.outcome == Outcome::Immutable || row.outcome >= Outcome::ReplacesInstances;
    let fits = |row: &&Row| match row.outcome {
        Outcome::NotApplied => false,
        Outcome::Immutable => row.fits(&path, &case).holds(),
        _ => !row.fits(&path, &case).is_no(),
    };
    let row = TABLE.iter().filter(is_general).find(fits)?;
    Some(Foreseen {
        effect: row.outcome.effect(),
        is_sure: row.fits(&path, &case).holds() && row.outcome != Outcome::UpgradesOs,
        reason: row.reason,
    })
}

/// What a plan says that Terraform will do to the scale set.
pub(super) fn planned<'a>(set: &ScaleSet<'a>) -> Option<&'a PlannedChange> {
    set.stack.terraform()?.planned.get(set.address)
}

fn alone<'a>(
    set: ScaleSet<'a>,
    outcome: Outcome,
    reason: &'static str,
    holds: Truth<'a>,
) -> Update<'a> {
    let certain = set.presence == Presence::On;
    let change = Change { certain, holds, ..Change::whole(set.resource, outcome, reason) };
    Update { changes: vec![change], ..Update::new(set, set) }
}

fn changed<'a>(old: ScaleSet<'a>, set: ScaleSet<'a>, is_readdressed: bool) -> Update<'a> {
    let mut update = Update::new(old, set);
    // A plan has the provider's own word on whether anything changes, and on replacement.
    let actions = planned(&set).filter(|_| old.is_planned() && !is_readdressed);
    let plan_replaces = actions.map(|planned| planned.actions.len() > 1);
    let is_idle = actions.is_some_and(|planned| planned.actions == ["no-op"]);
    let compared =
        if is_idle { Comparison::default() } else { compare(old.resource, set.resource) };
    let found = compared.differences;
    update.uncompared = compared.uncompared;

    let mut rest = Vec::new();
    for &difference in &found {
        let replaces =
            forces(set.resource, difference.from, difference.to) & (plan_replaces != Some(false));
        if replaces.is_no() {
            rest.push((difference, !replaces));
            continue;
        }
        let mut change = update.change(difference, Outcome::Replaces, REPLACES);
        change.holds = if plan_replaces.is_some() { Truth::YES } else { change.holds & replaces };
        change.certain &= replaces.holds();
        update.changes.push(change);
    }
    let triggered = upstream::triggers(&update);
    update.changes.extend(triggered);
    if is_readdressed {
        update.changes.insert(0, Change::whole(set.resource, Outcome::Replaces, READDRESSED));
    } else if plan_replaces == Some(true) && update.changes.is_empty() {
        update.changes.push(Change::whole(set.resource, Outcome::Replaces, REPLACES));
    }
    update.classify(&found, rest, plan_replaces == Some(true));
    if update.changes.is_empty() && actions.is_some_and(|planned| planned.actions == ["update"]) {
        update.changes.push(Change::whole(set.resource, Outcome::InPlace, ""));
    }
    update.changes.extend(other_name(&old, &set));
    update.combine();
    update.changes.sort_by_key(|change| (change.outcome, !change.certain));
    update
}

/// To a template, another name is another scale set.
fn other_name<'a>(old: &ScaleSet<'a>, set: &ScaleSet<'a>) -> Option<Change<'a>> {
    let (from, to) = (old.get("name"), set.get("name"));
    let are_templates = old.terraform.is_none() && set.terraform.is_none() && !old.is_live();
    let is_other = from.value().is_some() && to.value().is_some() && !from.equals(to).holds();
    let change = Change { certain: false, ..Change::plain(from, to, Outcome::Creates, "") };
    (are_templates && is_other).then_some(change)
}

impl<'a> Update<'a> {
    fn new(old: ScaleSet<'a>, set: ScaleSet<'a>) -> Self {
        let (changes, uncompared, open, creation_faults) = Default::default();
        Self { set, old, changes, uncompared, open, creation_faults }
    }

    /// A change that would miss the running instances reaches them along with one that does not.
    fn combine(&mut self) {
        let (old, new) = (self.old, self.set);
        let sure = || self.changes.iter().filter(|change| change.certain);
        let rebuilds =
            sure().any(|it| matches!(it.outcome, Outcome::Reimages | Outcome::ReplacesInstances));
        let updates = sure().any(|it| {
            Case { old, new, from: it.from, to: it.to, changes_image: Truth::NO }
                .is_rolled()
                .holds()
        });
        for change in &mut self.changes {
            let is_reached = match change.reason {
                linked::NEW_VERSION => false,
                ON_PROVISIONING => rebuilds,
                _ => rebuilds || updates,
            };
            if change.outcome == Outcome::NewInstancesOnly && is_reached {
                change.outcome = Outcome::InPlace;
                let along = "The running instances get it along with the other changes.";
                change.note = Some(change.note.take().map_or(along.into(), |it| it + " " + along));
            }
        }
    }

    /// Adds the differences that do not replace, each with how sure that is.
    fn classify(
        &mut self,
        all: &[Difference<'a>],
        rest: Vec<(Difference<'a>, Truth<'a>)>,
        plan_replaces: bool,
    ) {
        if plan_replaces || self.changes.iter().any(|change| change.certain) {
            // The new scale set starts with all of them, so none has an effect of its own.
            for (difference, _) in rest {
                self.changes.push(self.change(difference, Outcome::InPlace, ""));
            }
            return;
        }
        let stays = Truth::PROBABLY | self.changes.is_empty();
        let of_image = all.iter().filter(|it| is_image(it.to));
        let changes_image = Truth::any(of_image.map(|it| Truth::UNDECIDED | it.certain));
        for (difference, is_in_place) in rest {
            let Difference { from, to, .. } = difference;
            let case = Case { old: self.old, new: self.set, from, to, changes_image };
            let change = self.look_up(&path(to), &case, difference, stays & is_in_place);
            self.changes.push(change);
        }
        linked::add_changes(self);
    }

    /// The change that the first fitting row makes of a difference.
    pub(super) fn look_up(
        &mut self,
        path: &[&str],
        case: &Case<'a>,
        difference: Difference<'a>,
        is_in_place: Truth<'a>,
    ) -> Change<'a> {
        let mut change = self.change(difference, Outcome::InPlace, "");
        for row in TABLE {
            let fits = row.fits(path, case);
            // Only what happens to instances is worth telling while it is undecided.
            let is_fault = row.outcome < Outcome::Destroys || row.outcome == Outcome::NotApplied;
            if fits.holds() || !(is_fault || fits.is_no()) {
                change.holds = change.holds & fits & is_in_place;
                change.certain &= fits.holds();
                (change.outcome, change.reason, change.mended) =
                    (row.outcome, row.reason, row.mended);
                break;
            }
            if fits.needs().is_some() {
                self.open.push((row.outcome, fits));
            }
        }
        change
    }

    fn change(
        &self,
        difference: Difference<'a>,
        outcome: Outcome,
        reason: &'static str,
    ) -> Change<'a> {
        let Difference { from, to, certain } = difference;
        // Between two formats nearly every unknown differs, without anyone having edited it.
        let is_edit =
            !self.old.is_live() && self.old.terraform.is_some() == self.set.terraform.is_some();
        let holds = match (certain, to.lack().or(from.lack())) {
            (true, _) => Truth::doubting(true, to.doubt().or(from.doubt())),
            _ if is_edit => Truth::PROBABLY,
            (_, lack) => Truth::undecided(lack),
        };
        let note = upstream::changed_argument(self, to).or_else(|| changed_members(from, to));
        Change { certain, holds, note, ..Change::plain(from, to, outcome, reason) }
    }
}

/// Names the members of an extension's public settings that change. Their values may be secrets.
fn changed_members<'a>(from: Field<'a>, to: Field<'a>) -> Option<String> {
    let is_shown = |it: &Field<'a>| it.members().next().is_some() && !it.is_sensitive();
    if !to.keys().last()?.eq_ignore_ascii_case("settings") || ![from, to].iter().all(is_shown) {
        return None;
    }
    let keys: Vec<_> = changed_keys(from, to).into_iter().map(quoted).collect();
    (!keys.is_empty()).then(|| format!("The change is in {}.", keys.join(", ")))
}

/// The keys of a setting, as the table spells them.
fn path(field: Field<'_>) -> Vec<&str> {
    let mut keys = field.keys();
    keys.retain(|key| !key.eq_ignore_ascii_case("properties"));
    // A public address has a `sku.name` too, which must not pass for the size of the instances.
    if let Some(at) =
        keys.iter().position(|key| key.eq_ignore_ascii_case("publicIPAddressConfiguration"))
    {
        keys.truncate(at + 1);
    }
    keys
}
