//! What an error message from Terraform or Azure means.

mod answers;
mod letters;
mod outside;
mod pattern;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub(crate) use answers::settling;
pub(crate) use letters::without_colours;
use vmsslint_api::{Explanation, Finding, Match, build};

use crate::rule::Rule;
use crate::rules;
use letters::letters;

/// How many bytes of a long log are read: the last ones, where tools print their errors.
const LONGEST_MESSAGE: usize = 1 << 20;

/// What an error message from Terraform or Azure means.
pub fn explain(message: &str) -> Explanation {
    let message = readable(message);
    let mut ranked: Vec<(usize, &Rule)> = Vec::new();
    for rule in rules::all() {
        let texts = rule.all_errors();
        let best = texts.iter().filter_map(|text| pattern::evidence(text, &message)).max();
        ranked.extend(best.map(|evidence| (evidence, rule)));
    }
    ranked.sort_by_key(|(evidence, _)| Reverse(*evidence));
    let outside = outside::cause(&message)
        .or_else(|| outside::last_resort(&message).filter(|_| ranked.is_empty()));
    let found = |(_, rule): (usize, &Rule)| {
        build!(Match { rule: rule.name.into(), summary: rule.summary.into() })
    };
    build!(Explanation {
        matches: ranked.into_iter().map(found).collect(),
        outside: outside.map(String::from),
    })
}

/// Like [`explain`], with the rules that have a finding first, since those lead to a line.
pub(crate) fn explain_with(message: &str, findings: &[Finding]) -> Explanation {
    let mut explanation = explain(message);
    let (mut found, rest): (Vec<_>, Vec<_>) = (explanation.matches.into_iter())
        .partition(|cause| findings.iter().any(|finding| finding.rule == cause.rule));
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
    letters(&message[message.floor_char_boundary(message.len().saturating_sub(LONGEST_MESSAGE))..])
}
