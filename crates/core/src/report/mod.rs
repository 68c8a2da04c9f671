//! Gathers what the rules say into the report: one finding for one cause, in a stable order.

mod explained;
mod layers;
mod new_only;
mod notes;
mod overview;
mod unchecked;
mod unused;
mod updates;
mod whole;

pub(crate) use new_only::keep_new_findings;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use updates::{Previews, listed as listed_update, nothing_matched};
use vmsslint_api::{self as api, Report, build};
pub use whole::{conclude, joined};

use self::explained::explain_with;
use crate::input::Input;
use crate::locate::Locator;
use crate::model::{ScaleSet, Stack, without_indices};
use crate::proof::proved_fixes;
use crate::sighting::{Sighting, Sightings, by_cause};

/// The version of the report's format.
pub(crate) const VERSION: u32 = 1;

/// The report, but for its updates.
pub(crate) fn report<'a>(
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
) -> Report {
    let locator = Locator::new(input);
    let findings = findings(input, stacks, seen);
    let mut notices: Vec<_> = seen.settings.notices().collect();
    notices.extend(layers::notices(&input.sources, stacks));
    let message = input.message.as_deref();
    let mut open: Vec<_> = seen.undecided.iter().copied().collect();
    open.sort();
    let undecided = |(rule, needs): (&str, &str)| {
        build!(api::Undecided { rule: rule.into(), needs: needs.into() })
    };
    let file =
        |&(id, format)| build!(api::Input { file: input.sources.file(id).name.clone(), format });
    build!(Report {
        version: VERSION,
        inputs: input.now.formats.iter().map(file).collect(),
        undecided: open.into_iter().map(undecided).collect(),
        explanation: message.map(|message| explain_with(message, locator, seen)),
        findings,
        scale_sets: scale_sets(locator, seen),
        notices,
        unchecked: unchecked::all(input, stacks, seen),
    })
}

fn findings<'a>(
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
) -> Vec<api::Finding> {
    let all = &seen.all;
    let mut causes = by_cause(all);
    causes.sort_by_key(|it| (all[it[0]].span.file, all[it[0]].span.start, all[it[0]].severity));
    let fixes = proved_fixes(input, stacks, seen, &causes);
    let finding = |(sightings, fixes): (&Vec<usize>, _)| {
        let first = &all[sightings[0]];
        let mut finding = Locator::new(input).finding(first, fixes);
        let alike = sightings.iter().map(|&at| &all[at]).filter(|it| it.severity == first.severity);
        finding.other_resources = other_resources(first, alike.clone());
        finding.environments = environments(alike);
        finding
    };
    causes.iter().zip(fixes).map(finding).collect()
}

fn other_resources<'s>(
    first: &Sighting<'s>,
    sightings: impl Iterator<Item = &'s Sighting<'s>>,
) -> Vec<String> {
    let Some(own) = first.inquiry.subject else { return Vec::new() };
    let mut known = FxHashSet::from_iter([own.address]);
    // A module that is read by itself is no further use of it.
    let is_bare = |it: &Sighting<'_>| it.inquiry.stack.reading.is_bare;
    let uses = sightings.filter(|it| is_bare(it) == is_bare(first));
    let addresses = uses.filter_map(|it| Some(it.inquiry.subject?.address));
    addresses.filter(|address| known.insert(*address)).map(str::to_owned).collect()
}

fn environments<'s>(sightings: impl Iterator<Item = &'s Sighting<'s>>) -> Vec<String> {
    let mut known = FxHashSet::default();
    let inquiries = sightings.map(|it| it.inquiry).filter(|it| it.subject.is_some());
    let names = inquiries.filter_map(|it| it.stack.reading.environment());
    names.filter(|name| known.insert(*name)).map(str::to_owned).collect()
}

/// Lists each scale set once for its declaration.
fn scale_sets<'a>(locator: Locator<'a>, seen: &Sightings<'a, '_>) -> Vec<api::ScaleSet> {
    let (mut all, mut declarations) = (Vec::new(), FxHashMap::default());
    let mut instances: Vec<Vec<ScaleSet<'a>>> = Vec::new();
    for set in &seen.scale_sets {
        let block = set.terraform.map(|_| without_indices(set.address));
        let index = *declarations.entry((set.header, block.clone())).or_insert(all.len());
        if index == all.len() {
            instances.push(Vec::new());
            let (file, range, _) = locator.locate(set.header);
            let kind = set.azurerm.map(|tf| tf.kind).or(set.terraform.map(|block| &*block.kind));
            all.push(build!(api::ScaleSet {
                name: block.unwrap_or_else(|| set.address.to_owned()),
                file,
                range,
                kind: kind.unwrap_or("Microsoft.Compute/virtualMachineScaleSets").into(),
                provider: set.azurerm.map(|tf| tf.releases.to_string()),
            }));
        }
        instances[index].push(*set);
        let listed = &mut all[index];
        listed.enabled |= !set.is_off();
        if let Some(note) = notes::of(set).filter(|note| !listed.notes.contains(note)) {
            listed.notes.push(note);
        }
    }
    for (listed, instances) in all.iter_mut().zip(instances).take(overview::MOST_DECLARATIONS) {
        listed.overviews = overview::of(locator, &instances, &seen.all);
    }
    all
}
