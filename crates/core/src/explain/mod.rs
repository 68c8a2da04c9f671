//! What an error message from Terraform or Azure means.

mod answers;
mod letters;
mod naming;
mod outside;
mod pattern;
#[cfg(test)]
mod tests;
mod unmatched;

use std::cmp::Reverse;

pub(crate) use answers::settling;
pub(crate) use letters::without_colours;
use vmsslint_api::{Explanation, Location, Match, build};

use crate::model::ScaleSet;
use crate::report::Locator;
use crate::rule::Rule;
use crate::rules;
use crate::sighting::{Sighting, Sightings};
use letters::letters;
use naming::Names;

/// How many bytes of a long log are read: the last ones, where tools print their errors.
const LONGEST_MESSAGE: usize = 1 << 20;

/// What an error message from Terraform or Azure means.
pub fn explain(message: &str) -> Explanation {
    let (written, message) = (last_part(message), readable(message));
    let mut ranked: Vec<(usize, &Rule)> = Vec::new();
    for rule in rules::all() {
        let texts = rule.all_errors();
        let best = texts.iter().filter_map(|text| pattern::evidence(text, &message)).max();
        ranked.extend(best.map(|evidence| (evidence, rule)));
    }
    ranked.sort_by_key(|(evidence, _)| Reverse(*evidence));
    let outside = outside::cause(&message)
        .or_else(|| outside::last_resort(&message).filter(|_| ranked.is_empty()));
    let is_unknown = ranked.is_empty() && outside.is_none();
    let found = |(_, rule): (usize, &Rule)| {
        build!(Match { rule: rule.name.into(), summary: rule.summary.into() })
    };
    build!(Explanation {
        matches: ranked.into_iter().map(found).collect(),
        outside: outside.map(String::from),
        unmatched: is_unknown.then(|| unmatched::unmatched(written)).flatten(),
    })
}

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

/// Whether a text holds a message that has an explanation.
pub(crate) fn is_known(text: &str) -> bool {
    !text.trim().is_empty() && {
        let explanation = explain(text);
        !explanation.matches.is_empty() || explanation.outside.is_some()
    }
}

fn readable(message: &str) -> String {
    letters(last_part(message))
}

fn last_part(message: &str) -> &str {
    &message[message.floor_char_boundary(message.len().saturating_sub(LONGEST_MESSAGE))..]
}
