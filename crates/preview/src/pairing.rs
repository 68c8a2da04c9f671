//! Finds what each stack and each scale set was before the change.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::{Presence, paths};

use crate::model::{Resource, ScaleSet, Stack, without_indices};

/// How many `moved` blocks are followed from one address. A cycle needs an end.
const LONGEST_CHAIN: usize = 16;

pub(super) enum Pair<'a> {
    Same(ScaleSet<'a>, ScaleSet<'a>),
    /// The same scale set to Azure, but another resource to Terraform.
    Readdressed(ScaleSet<'a>, ScaleSet<'a>),
    Added(ScaleSet<'a>),
    Destroyed(ScaleSet<'a>),
}

/// For each stack in turn, the one that it was.
pub fn pair_stacks<'a>(
    before: &'a [Stack<'a>],
    now: &'a [Stack<'a>],
) -> Vec<Option<&'a Stack<'a>>> {
    let (old_folder, new_folder) = (shared_folder(before), shared_folder(now));
    let mut by_root: FxHashMap<&str, Vec<&Stack<'a>>> = FxHashMap::default();
    for stack in before {
        by_root.entry(stack.reading.root.as_str()).or_default().push(stack);
    }
    // With one root on each side, its name and even its format may differ.
    let only = only_root(before).filter(|_| only_root(now).is_some());
    let pair = |stack: &'a Stack<'a>| {
        let root = stack.reading.root.as_str();
        let moved = format!("{old_folder}{}", root.strip_prefix(new_folder).unwrap_or(root));
        let only = only.filter(|_| stack.scale_sets().next().is_some());
        let roots = only.into_iter().chain([root, &moved]);
        let candidates = roots.filter_map(|root| by_root.get(root)).next()?;
        let same = candidates.iter().find(|old| environment(old) == environment(stack));
        let is_plain = |old: &Stack<'a>| environment(old).is_none() || environment(stack).is_none();
        let sole = candidates.first().filter(|old| candidates.len() == 1 && is_plain(old));
        Some((same.or(sole).copied(), candidates))
    };
    let (mut by_root, candidates): (Vec<_>, Vec<_>) =
        now.iter().map(|stack| pair(stack).map_or((None, &[][..]), |it| (it.0, &it.1[..]))).unzip();
    // An environment whose file has another name still has the same scale sets.
    let mut taken: FxHashSet<_> = by_root.iter().flatten().map(|it| ptr::from_ref(*it)).collect();
    for ((old, new), candidates) in by_root.iter_mut().zip(now).zip(candidates) {
        if old.is_none() {
            let is_renamed = |it: &&'a Stack<'a>| have_same_sets(it, new) && taken.insert(*it);
            *old = candidates.iter().copied().find(is_renamed);
        }
    }
    // What Azure reports is of one environment. The others are no changes to it.
    let is_other = |old: &'a Stack<'a>, new: &'a Stack<'a>| {
        let differs = |was: ScaleSet<'a>| new.scale_sets().all(|set| is_another(&was, &set));
        old.scale_sets().all(|was| was.is_live() && differs(was))
    };
    if by_root.iter().zip(now).any(|(old, new)| old.is_some_and(|old| !is_other(old, new))) {
        for (old, new) in by_root.iter_mut().zip(now) {
            old.take_if(|old| old.scale_sets().next().is_some() && is_other(old, new));
        }
    }
    if by_root.iter().any(Option::is_some) {
        return by_root;
    }
    // A pasted state is in no folder, so only the names of its scale sets tell whose it is.
    let mut by_name: FxHashMap<&str, &Stack<'a>> = FxHashMap::default();
    for stack in before {
        by_name.extend(names(stack).map(|name| (name, stack)));
    }
    now.iter().map(|stack| names(stack).find_map(|name| by_name.get(name).copied())).collect()
}

/// Whether the names or the resource groups are known to differ.
fn is_another<'a>(old: &ScaleSet<'a>, set: &ScaleSet<'a>) -> bool {
    let names = old.get("name").text().zip(set.get("name").text()).value();
    names.is_some_and(|(old, new)| !old.eq_ignore_ascii_case(new))
        || old.id.zip(set.id).is_some_and(|(old, new)| old.is_in_other_group(new))
}

/// Whether each old scale set is there by its name, in no other resource group or region.
fn have_same_sets<'a>(old: &'a Stack<'a>, new: &'a Stack<'a>) -> bool {
    let is_kept = |was: ScaleSet<'a>| {
        new.scale_sets().any(|set| {
            was.get("name").text().value().is_some()
                && ["name", "location"].iter().all(|it| was.get(it).equals(set.get(it)).holds())
                && !is_another(&was, &set)
        })
    };
    old.scale_sets().next().is_some() && old.scale_sets().all(is_kept)
}

fn names<'a>(stack: &'a Stack<'a>) -> impl Iterator<Item = &'a str> {
    stack.scale_sets().filter_map(|set| set.get("name").text().value())
}

fn environment<'a>(stack: &Stack<'a>) -> Option<&'a str> {
    let (name, root) = (stack.reading.environment()?, stack.reading.root.as_str());
    Some(name.strip_prefix(paths::split(root).0).unwrap_or(name))
}

/// The folder that holds all the stacks of one side.
fn shared_folder<'a>(stacks: &[Stack<'a>]) -> &'a str {
    let shared = |mut outer: &'a str, root: &'a str| {
        while !root.starts_with(outer) {
            outer = paths::split(&outer[..outer.len() - 1]).0;
        }
        outer
    };
    let folders = stacks.iter().map(|stack| paths::split(&stack.reading.root).0);
    folders.reduce(shared).unwrap_or_default()
}

fn only_root<'a>(stacks: &'a [Stack<'a>]) -> Option<&'a str> {
    let with_sets = stacks.iter().filter(|stack| stack.scale_sets().next().is_some());
    let mut roots = with_sets.map(|stack| stack.reading.root.as_str());
    roots.next().filter(|first| roots.all(|root| root == *first))
}

/// The `moved` and `removed` blocks of a configuration.
pub(super) struct Moves<'a> {
    to: FxHashMap<&'a str, &'a str>,
    forgotten: FxHashSet<&'a str>,
}

impl<'a> Moves<'a> {
    pub(super) fn of(stack: &Stack<'a>) -> Self {
        let moved = stack.terraform().into_iter().flat_map(|it| &it.moved);
        let forgotten = stack.terraform().into_iter().flat_map(|it| &it.forgotten);
        Self {
            to: moved.map(|moved| (&*moved.from, &*moved.to)).collect(),
            forgotten: forgotten.map(String::as_str).collect(),
        }
    }

    /// Where an address ends up. A move of a module or of a block takes all that is in it along.
    pub(super) fn follow(&self, address: &str) -> String {
        let step = |address: &str| {
            prefixes(address).find_map(|from| {
                let (to, rest) = (self.to.get(from)?, &address[from.len()..]);
                // `a` to `a[0]` moves only the one instance that has no key.
                let is_done = to.ends_with(']') && rest.starts_with('[');
                (!is_done).then(|| format!("{to}{rest}"))
            })
        };
        let chain = std::iter::successors(Some(address.to_owned()), |address| step(address));
        chain.take(LONGEST_CHAIN).last().unwrap_or_default()
    }

    /// Whether Terraform lets go of a resource without destroying it.
    fn forgets(&self, address: &str) -> bool {
        self.forgotten.contains(address)
            || prefixes(&without_indices(address)).any(|outer| self.forgotten.contains(outer))
    }
}

/// An address and those of all that hold it, the longest first.
fn prefixes(address: &str) -> impl Iterator<Item = &str> {
    std::iter::once(address).chain(address.rmatch_indices(['.', '[']).map(|(at, _)| &address[..at]))
}

pub(super) fn pair_scale_sets<'a>(old: Option<&'a Stack<'a>>, new: &'a Stack<'a>) -> Vec<Pair<'a>> {
    let deployed = |stack: &'a Stack<'a>| stack.scale_sets().filter(|set| !set.is_off());
    let mut olds: Vec<_> = old.into_iter().flat_map(deployed).map(Some).collect();
    let mut pairs: Vec<_> = deployed(new).map(Pair::Added).collect();
    let moves = Moves::of(new);
    let is_managed = |set: &ScaleSet<'a>| {
        set.terraform.is_some_and(|it| !it.kind.is_empty()) && new.terraform().is_some()
    };
    let address = |set: &ScaleSet<'a>| match set.stack.terraform() {
        Some(_) if !ptr::eq(set.stack, new) => Some(moves.follow(set.address)),
        _ => set.terraform.map(|_| set.address.to_owned()),
    };
    // Terraform moves a resource to or from the index 0 by itself when `count` comes or goes.
    let first_instance = |set: &ScaleSet<'a>| Some(address(set)?.trim_end_matches("[0]").into());
    join(&mut olds, &mut pairs, &first_instance, &|old, set| Some(Pair::Same(old, set)));

    let is_replaced = |old: &ScaleSet<'a>, set: &ScaleSet<'a>| {
        is_managed(old) && is_managed(set) && !moves.forgets(old.address)
    };
    let is_vague =
        |old: &ScaleSet<'a>, set: &ScaleSet<'a>| old.presence.min(set.presence) == Presence::Maybe;
    join(&mut olds, &mut pairs, &|set| address(set).map(|it| without_indices(&it)), &|old, set| {
        is_vague(&old, &set).then_some(Pair::Same(old, set))
    });
    let name = |set: &ScaleSet<'a>| Some(set.get("name").value()?.symbolic()?.to_ascii_lowercase());
    // One name may be in several resource groups, and a template cannot move between them.
    let same = |old: ScaleSet<'a>, set: ScaleSet<'a>| {
        (set.terraform.is_some() || !is_another(&old, &set)).then_some(Pair::Same(old, set))
    };
    let namesake = |old: ScaleSet<'a>, set: ScaleSet<'a>| {
        if is_replaced(&old, &set) { Some(Pair::Readdressed(old, set)) } else { same(old, set) }
    };
    join(&mut olds, &mut pairs, &|set| Some([set.id?.group(), &name(set)?].join("/")), &namesake);
    join(&mut olds, &mut pairs, &name, &namesake);
    join(&mut olds, &mut pairs, &|set| Some(set.address.into()), &same);

    // The only scale set on each side is the same one, unless an address or a name says otherwise.
    if olds.len() == 1 && pairs.len() == 1 {
        join(&mut olds, &mut pairs, &|_| Some(String::new()), &|old, set| {
            same(old, set).filter(|_| !is_replaced(&old, &set))
        });
    }
    // A deployment leaves alone what its template does not list. A block whose number of
    // instances is unknown may still have this one.
    let vague: FxHashSet<_> = deployed(new)
        .filter(|set| set.presence == Presence::Maybe)
        .map(|set| without_indices(set.address))
        .collect();
    let is_destroyed = |old: &ScaleSet<'a>| {
        is_managed(old)
            && !moves.forgets(old.address)
            && !vague.contains(&without_indices(old.address))
    };
    pairs.extend(olds.into_iter().flatten().filter(is_destroyed).map(Pair::Destroyed));
    pairs
}

/// For the resources that have another address than before, the one that they had. They are those
/// that a `moved` block moves, or that keep their name in Azure.
pub fn former_addresses<'a>(old: &'a Stack<'a>, new: &'a Stack<'a>) -> FxHashMap<&'a str, &'a str> {
    let moves = Moves::of(new);
    let plain = |address: &str| address.replace("[0]", "");
    let name = |it: &Resource<'a>| Some((it.kind, it.get("name").value()?.symbolic()?));
    let present: FxHashMap<_, _> =
        new.resources().map(|it| (plain(it.address), it.address)).collect();
    let named: FxHashMap<_, _> =
        new.resources().filter_map(|it| Some((name(&it)?, it.address))).collect();
    let followed = |was: Resource<'a>| {
        let moved = present.get(&plain(&moves.follow(was.address)));
        Some((*moved.or_else(|| named.get(&name(&was)?))?, was.address))
    };
    let sets = pair_scale_sets(Some(old), new).into_iter().filter_map(|pair| match pair {
        Pair::Same(old, set) | Pair::Readdressed(old, set) => Some((set.address, old.address)),
        Pair::Added(_) | Pair::Destroyed(_) => None,
    });
    old.resources().filter_map(followed).chain(sets).filter(|(now, was)| now != was).collect()
}

/// Pairs the scale sets that are still alone and have the same key.
fn join<'a>(
    olds: &mut [Option<ScaleSet<'a>>],
    pairs: &mut [Pair<'a>],
    key: &dyn Fn(&ScaleSet<'a>) -> Option<String>,
    pair: &dyn Fn(ScaleSet<'a>, ScaleSet<'a>) -> Option<Pair<'a>>,
) {
    let mut waiting: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, old) in olds.iter().enumerate().rev() {
        if let Some(key) = old.as_ref().and_then(key) {
            waiting.entry(key).or_default().push(at);
        }
    }
    for slot in pairs {
        let Pair::Added(set) = *slot else { continue };
        let Some(at) = key(&set).and_then(|key| waiting.get_mut(&key)?.pop()) else { continue };
        if let Some(paired) = olds[at].and_then(|old| pair(old, set)) {
            (*slot, olds[at]) = (paired, None);
        }
    }
}
