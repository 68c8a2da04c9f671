//! What speaks against a fix, and how that is put to the user.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_api::{Effect, Fix, Safety};

use crate::field::quoted;

/// How many names a note lists.
const MOST_NAMES: usize = 4;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Objection {
    /// The result would not parse, or would have a cycle, a reference to nothing, or a value that
    /// its variable refuses.
    Invalid,
    /// Something that does not have the fault changes.
    Changes(Who),
    Adds(&'static str, Who),
    Stays(Who),
    Disrupts(Effect, Who),
    Library,
    Unproved,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Who {
    /// The variable or parameter file, or else the root module. May be empty.
    pub(super) place: String,
    /// Whether it is deployed without any of the named variable or parameter files.
    pub(super) is_bare: bool,
    /// The resource or output. May be empty.
    pub(super) name: String,
}

#[derive(Clone, Default)]
pub(super) struct Verdict(BTreeSet<Objection>);

impl Verdict {
    pub(super) fn add(&mut self, objection: Objection) {
        self.0.insert(objection);
    }

    /// Whether the fix ends its fault, and changes nothing that does not have it.
    pub(super) fn is_local(&self) -> bool {
        let is_own = |it: &Objection| {
            matches!(it, Objection::Adds(..) | Objection::Disrupts(..) | Objection::Library)
        };
        self.0.iter().all(is_own)
    }

    /// Demotes a fix and says why. Gives `false` for one that is not to be offered at all.
    /// `elsewhere` names the place of those that have none.
    pub(super) fn apply(&self, fix: &mut Fix, elsewhere: &str) -> bool {
        let mut sentences = BTreeMap::<_, Vec<_>>::new();
        for objection in &self.0 {
            let (start, who) = match objection {
                Objection::Invalid => return false,
                Objection::Changes(who) => ("This also changes".to_owned(), Some(who)),
                Objection::Adds(rule, who) => (format!("This causes `{rule}` for"), Some(who)),
                Objection::Stays(who) => ("The finding remains for".to_owned(), Some(who)),
                Objection::Disrupts(effect, who) => {
                    (format!("If it is deployed, {}", disruption(*effect)), Some(who))
                }
                Objection::Library => (LIBRARY.to_owned(), None),
                Objection::Unproved => (UNPROVED.to_owned(), None),
            };
            sentences.entry(start).or_default().extend(who);
        }
        for (start, who) in sentences {
            let note = if who.is_empty() {
                start
            } else {
                format!("{start} {}.", listed(&who, elsewhere))
            };
            fix.safety = fix.safety.max(Safety::Review);
            if !fix.notes.contains(&note) {
                fix.notes.push(note);
            }
        }
        true
    }
}

const LIBRARY: &str = "The fault depends on this module's inputs, and the fix would also apply to \
    callers that are not in the input.";
const UNPROVED: &str = "The input is too large to check what else this changes.";

fn disruption(effect: Effect) -> &'static str {
    match effect {
        Effect::Refused => "the update may be refused for",
        Effect::Reimages => "this reimages the instances of",
        Effect::ReplacesInstances => "this replaces the instances of",
        Effect::Restarts => "this restarts the instances of",
        Effect::DeletesInstances => "this deletes instances of",
        _ => "this replaces",
    }
}

/// "`a` and `b` in `prod.tfvars`; `a` in `test.tfvars`"
fn listed(all: &[&Who], elsewhere: &str) -> String {
    let shown = &all[..all.len().min(MOST_NAMES)];
    let of_place = |who: &[&Who]| {
        let name = |it: &&Who| {
            if it.name.is_empty() { "the configuration".into() } else { quoted(&it.name) }
        };
        let names = who.iter().map(name).collect::<Vec<_>>().join(", ");
        match &*who[0].place {
            _ if who[0].is_bare => names + " when no variable or parameter file is named",
            "" => names + elsewhere,
            place => format!("{names} in {}", quoted(place)),
        }
    };
    let mut parts: Vec<_> = shown
        .chunk_by(|a, b| (&a.place, a.is_bare) == (&b.place, b.is_bare))
        .map(of_place)
        .collect();
    parts
        .extend((all.len() > shown.len()).then(|| format!("and {} more", all.len() - shown.len())));
    parts.join("; ")
}
