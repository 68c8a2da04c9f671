//! The shape of a rule, and what it reports with.

#[cfg(test)]
mod docs;
mod example;
mod finding;

pub use example::{Base, Example};
pub use finding::{Finding, Findings, Place, Raised};
use vmsslint_api::{RuleInfo, Severity, Stage, build};
use vmsslint_source::ProblemKind;

use crate::model::{Azurerm, Extension, Resource, ScaleSet, Stack};
use vmsslint_update::Update;

/// Everything about one rule. Names in its texts stand between backticks.
pub struct Rule {
    /// In kebab case, naming the defect. Users rely on it, so it never changes.
    pub name: &'static str,
    /// That of a certain finding. A doubtful one is a warning at most.
    pub severity: Severity,
    pub stage: Stage,
    /// One sentence.
    pub summary: &'static str,
    /// Why it fails and what to do, with an empty line between paragraphs.
    pub explanation: &'static str,
    /// What Azure or the provider answers, word for word, with `…` for the parts that vary.
    /// A pasted error message is matched against these.
    pub errors: &'static [&'static str],
    pub sources: &'static [&'static str],
    pub check: Check,
    /// Its tests and its documentation.
    pub examples: &'static [Example],
}

/// What a rule is asked about.
#[derive(Clone, Copy)]
pub enum Check {
    /// Each scale set, in any format.
    ScaleSet(for<'a> fn(&ScaleSet<'a>, &mut Findings<'a>)),
    /// Each scale set of the azurerm provider.
    Provider(for<'a> fn(&ScaleSet<'a>, Azurerm<'a>, &mut Findings<'a>)),
    /// Each extension, inline or separate, with its scale set if that is in the input.
    Extension(for<'a> fn(Extension<'a>, Option<&ScaleSet<'a>>, &mut Findings<'a>)),
    /// Each resource that the model knows, scale sets included.
    Resource(for<'a> fn(Resource<'a>, &mut Findings<'a>)),
    /// Each root module or template.
    Stack(for<'a> fn(&'a Stack<'a>, &mut Findings<'a>)),
    /// Each scale set with what a change does to it, which is nothing when there is no old state.
    Update(for<'a> fn(&Update<'a>, &mut Findings<'a>)),
    /// The readers find these themselves.
    Reader(ProblemKind),
}

impl Check {
    pub fn is_on_stack(self) -> bool {
        matches!(self, Self::Stack(_) | Self::Reader(_))
    }
}

/// Rules on one subject.
pub struct Family {
    pub name: &'static str,
    pub rules: &'static [&'static Rule],
}

impl Family {
    /// The family that is off until the user opts in to it by this name.
    pub const OPT_IN: &'static str = "practice";

    pub const fn is_on_by_default(&self) -> bool {
        !self.name.eq_ignore_ascii_case(Self::OPT_IN)
    }
}

impl Rule {
    pub fn info(&self, family: &Family) -> RuleInfo {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
        build!(RuleInfo {
            name: self.name.into(),
            family: family.name.into(),
            severity: self.severity,
            stage: self.stage,
            on_by_default: family.is_on_by_default(),
            summary: self.summary.into(),
            explanation: self.explanation.into(),
            errors: owned(self.errors),
            sources: owned(self.sources),
            examples: self.examples.iter().map(Example::info).collect(),
        })
    }
}

/// Declares the modules of a family's rules, each with a `RULE`, and lists them as `FAMILY`.
macro_rules! family {
    ($name:literal: $($rule:ident),* $(,)?) => {
        $(mod $rule;)*

        pub(super) const FAMILY: $crate::rule::Family =
            $crate::rule::Family { name: $name, rules: &[$(&$rule::RULE),*] };
    };
}

pub(crate) use family;

/// What a rule's file needs.
pub(crate) mod prelude {
    pub(crate) use vmsslint_api::{Severity, Stage};
    pub(crate) use vmsslint_source::New;

    pub(crate) use super::{Base, Check, Example, Finding, Findings, Rule};
    pub(crate) use crate::field::{Field, quoted};
    pub(crate) use crate::fix::Fix;
    pub(crate) use crate::logic::{Known, Truth};
    pub(crate) use crate::model::{
        Azurerm, Extension, Flavor, ImageSource, Os, Resource, ScaleSet,
    };
    pub(crate) use crate::provider::v;
}
