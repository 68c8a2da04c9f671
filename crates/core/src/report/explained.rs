//! Leads from a pasted error message to the finding that it is about.

use vmsslint_api::{Explanation, Location, build};

use crate::explain::{Names, explain};
use crate::locate::Locator;
use crate::model::ScaleSet;
use crate::sighting::{Sighting, Sightings};

/// Like [`explain`], with the rules that have a finding first, since those lead to a line.
pub(crate) fn explain_with(
    message: &str,
    locator: Locator<'_>,
    seen: &Sightings<'_, '_>,
) -> Explanation {
    let (mut explanation, names) = (explain(message), Names::of(message));
    let most = seen.scale_sets.iter().map(|set| names.count(set.resource)).max().unwrap_or(0);
    let named = |it: &&Sighting<'_>| it.inquiry.subject.map_or(0, |subject| names.count(subject));
    let is_of_another = |it: &&Sighting<'_>| {
        it.inquiry.subject.and_then(ScaleSet::new).is_some() && named(it) < most
    };
    for cause in &mut explanation.matches {
        let sightings = seen.all.iter().rev().filter(|it| it.inquiry.rule.name == cause.rule);
        let best = sightings.max_by_key(named).filter(|it| !is_of_another(it));
        let place = best.map(|it| locator.locate(it.span)).filter(|(.., side)| side.is_none());
        cause.place = place.map(|(file, range, _)| build!(Location { file, range }));
    }
    let (mut found, rest): (Vec<_>, Vec<_>) =
        explanation.matches.into_iter().partition(|cause| cause.place.is_some());
    found.extend(rest);
    explanation.matches = found;
    explanation
}
