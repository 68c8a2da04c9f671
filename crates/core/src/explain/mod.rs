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
use vmsslint_api::{Explanation, Match, build};

use crate::rule::Rule;
use crate::rules;
use letters::letters;
pub(crate) use naming::Names;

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
