//! A constraint as constant data: a scope, conditions, one verb, and its evidence.
//!
//! `docs/writing-rules.md` describes the vocabulary.

mod condition;
mod facts;
mod judge;
mod linked;
mod remedy;
mod scope;
mod wording;

pub use condition::{Condition, Test};
pub use linked::ResourceType;
pub use remedy::Remedy;
pub use scope::{Scope, Subject};
use vmsslint_api::{Severity, Stage};

use super::Example;
use crate::provider::Version;

/// What a file of rows needs.
pub mod prelude {
    pub use super::condition::*;
    pub use super::facts::*;
    pub use super::remedy::{Remedy, coded, review, safe};
    pub use super::scope::*;
    pub use super::{ResourceType, Row, always, when};
    pub use crate::rule::prelude::*;
}

#[derive(Clone, Copy)]
pub struct Row {
    pub scope: &'static Scope,
    pub conditions: &'static [Condition],
    pub verb: Verb,
    /// What the verb is about.
    pub object: Condition,
    /// The first provider release that has the fault, and the first that no longer has it.
    pub releases: Option<(Version, Version)>,
    evidence: Evidence,
    /// The cases that the evidence covers.
    pub proven: &'static [Condition],
    pub errors: &'static [&'static str],
    pub source: &'static str,
    stage: Option<Stage>,
    place: &'static str,
    message: &'static str,
    help: &'static str,
    fixes: Option<&'static [Remedy]>,
    is_safe: bool,
    is_quiet: bool,
    yields: &'static [&'static str],
    /// The field that those rules must be about, if any.
    shared: &'static str,
    related: &'static [(&'static str, &'static str)],
    /// Members that its generated examples need besides.
    pub sample: &'static str,
    /// In place of the generated ones.
    pub examples: &'static [Example],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Requires,
    Forbids,
    Allows,
    /// Among the items of the object's list, by this key.
    Unique(&'static str),
}

#[derive(Clone, Copy)]
enum Evidence {
    Documentation,
    Provider,
    Azure,
}

/// Starts a row on each scale set for which all the conditions hold.
pub const fn when(conditions: &'static [Condition]) -> Row {
    Row {
        scope: &scope::SCALE_SET,
        conditions,
        verb: Verb::Forbids,
        object: condition::all(&[]),
        releases: None,
        evidence: Evidence::Documentation,
        proven: &[],
        errors: &[],
        source: "",
        stage: None,
        place: "",
        message: "",
        help: "",
        fixes: None,
        is_safe: false,
        is_quiet: false,
        yields: &[],
        shared: "",
        related: &[],
        sample: "",
        examples: &[],
    }
}

/// Starts a row on each scale set.
pub const fn always() -> Row {
    when(&[])
}

impl Scope {
    /// Starts a row on each item for which all the conditions hold.
    pub const fn when(&'static self, conditions: &'static [Condition]) -> Row {
        Row { scope: self, ..when(conditions) }
    }

    pub const fn always(&'static self) -> Row {
        self.when(&[])
    }
}

impl Row {
    /// Replaces the scope, for rows that start from a shared one.
    pub const fn of(self, scope: &'static Scope) -> Self {
        Self { scope, ..self }
    }

    /// Replaces the conditions, likewise.
    pub const fn when(self, conditions: &'static [Condition]) -> Self {
        Self { conditions, ..self }
    }

    /// Fails unless this holds.
    pub const fn requires(self, object: Condition) -> Self {
        Self { verb: Verb::Requires, object, ..self }
    }

    /// Fails if this holds.
    pub const fn forbids(self, object: Condition) -> Self {
        Self { verb: Verb::Forbids, object, ..self }
    }

    /// Fails if the field is set and this does not hold.
    pub const fn allows(self, object: Condition) -> Self {
        Self { verb: Verb::Allows, object, ..self }
    }

    /// Fails for each item of a list that repeats an earlier item's value at `key`.
    pub const fn unique(self, list: &'static str, key: &'static str) -> Self {
        Self { verb: Verb::Unique(key), object: condition::has(list), ..self }
    }

    /// Makes it a fault of some releases of the provider. The first fix raises the version.
    pub const fn in_releases(self, first: Version, fixed_in: Version) -> Self {
        Self { releases: Some((first, fixed_in)), evidence: Evidence::Provider, ..self }
    }

    /// Azure is on record as refusing it, with these messages if they are known: an error.
    pub const fn azure(self, errors: &'static [&'static str]) -> Self {
        Self { evidence: Evidence::Azure, errors, ..self }
    }

    /// The provider's code refuses it: an error under azurerm, and a warning elsewhere.
    pub const fn provider(self, errors: &'static [&'static str]) -> Self {
        Self { evidence: Evidence::Provider, errors, ..self }
    }

    /// Limits the evidence to where these hold. Elsewhere the finding is a warning.
    pub const fn sure_if(self, proven: &'static [Condition]) -> Self {
        Self { proven, ..self }
    }

    /// Passes where it would be undecided. For a check that most inputs leave open.
    pub const fn quietly(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Messages for `explain` that leave the evidence as it is.
    pub const fn errors(self, errors: &'static [&'static str]) -> Self {
        Self { errors, ..self }
    }

    pub const fn source(self, source: &'static str) -> Self {
        Self { source, ..self }
    }

    /// In place of the rule's stage.
    pub const fn stage(self, stage: Stage) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// Points at `it`, at a condition by its number, at a path, or at the `resource`.
    pub const fn at(self, place: &'static str) -> Self {
        Self { place, ..self }
    }

    pub const fn says(self, message: &'static str) -> Self {
        Self { message, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// In place of the generated fix, the best first.
    pub const fn fixes(self, fixes: &'static [Remedy]) -> Self {
        Self { fixes: Some(fixes), ..self }
    }

    /// Proposes that the generated fix keeps the author's intent.
    pub const fn safely(self) -> Self {
        Self { is_safe: true, ..self }
    }

    /// Leaves the finding out if one of these rules reports the same resource.
    pub const fn yields_to(self, yields: &'static [&'static str]) -> Self {
        Self { yields, ..self }
    }

    /// The same, if that finding is about a field of this one, such as the `size`.
    pub const fn yields_on(self, shared: &'static str, yields: &'static [&'static str]) -> Self {
        Self { yields, shared, ..self }
    }

    /// Gives the related places and their labels, in place of the fields of its conditions.
    pub const fn related(self, related: &'static [(&'static str, &'static str)]) -> Self {
        Self { related, ..self }
    }

    /// Adds members to the generated examples.
    pub const fn sample(self, sample: &'static str) -> Self {
        Self { sample, ..self }
    }

    /// Gives examples in place of the generated ones.
    pub const fn examples(self, examples: &'static [Example]) -> Self {
        Self { examples, ..self }
    }

    /// The most that its evidence supports.
    pub const fn severity(&self) -> Severity {
        match self.evidence {
            Evidence::Documentation => Severity::Warning,
            Evidence::Provider | Evidence::Azure => Severity::Error,
        }
    }
}
