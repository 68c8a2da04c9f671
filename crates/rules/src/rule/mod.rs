//! The shape of a rule, and what it reports with.

mod example;
mod finding;
pub(crate) mod region;
pub mod row;
pub mod sources;

pub use example::{Base, Example, Sketch};
pub use finding::{Finding, Findings, Place, Raised};
use vmsslint_api::{RuleInfo, Severity, Stage, build};
use vmsslint_source::ProblemKind;

use self::row::Row;
use crate::model::{Azurerm, Extension, Resource, ScaleSet, Stack};
use vmsslint_preview::Update;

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
    /// Constraints as data, each with a scope of its own.
    Rows(&'static [Row]),
    /// A function on resources, and rows besides.
    Both(&'static Check, &'static [Row]),
}

impl Check {
    /// Adds rows to a function on scale sets, extensions or resources.
    pub const fn and(&'static self, rows: &'static [Row]) -> Self {
        Self::Both(self, rows)
    }

    /// Without its rows.
    pub fn code(self) -> Self {
        if let Self::Both(code, _) = self { *code } else { self }
    }

    pub fn rows(self) -> &'static [Row] {
        if let Self::Rows(rows) | Self::Both(_, rows) = self { rows } else { &[] }
    }

    /// Whether it is asked about resources other than scale sets and extensions.
    pub fn is_general(self) -> bool {
        let is_linked = |row: &Row| matches!(row.scope.owner, row::prelude::Owner::Resource(_));
        matches!(self.code(), Self::Resource(_)) || self.rows().iter().any(is_linked)
    }

    pub fn is_on_stack(self) -> bool {
        matches!(self, Self::Stack(_) | Self::Reader(_))
    }
}

/// Rules on one subject.
pub struct Family {
    pub name: &'static str,
    /// Those of each file.
    pub groups: &'static [&'static [Rule]],
}

impl Family {
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.groups.iter().copied().flatten()
    }
}

impl Rule {
    /// The rest of a rule that is made of rows. It is as severe as their evidence allows.
    pub const fn of(rows: &'static [Row]) -> Self {
        let (mut severity, mut at) = (Severity::Warning, 0);
        while at < rows.len() {
            if matches!(rows[at].severity(), Severity::Error) {
                severity = Severity::Error;
            }
            at += 1;
        }
        Self::new(severity, Check::Rows(rows))
    }

    /// The rest of a rule that is code, and whose certain findings are errors.
    pub const fn error(check: Check) -> Self {
        Self::new(Severity::Error, check)
    }

    pub const fn warning(check: Check) -> Self {
        Self::new(Severity::Warning, check)
    }

    pub const fn advice(check: Check) -> Self {
        Self::new(Severity::Advice, check)
    }

    const fn new(severity: Severity, check: Check) -> Self {
        Self {
            name: "",
            severity,
            stage: Stage::Create,
            summary: "",
            explanation: "",
            errors: &[],
            sources: &[],
            check,
            examples: &[],
        }
    }

    pub fn is_on_by_default(&self) -> bool {
        self.severity != Severity::Advice || !crate::PRACTICE_RULES.contains(&self.name)
    }

    /// Its own and those of its rows.
    pub fn all_errors(&self) -> Vec<&'static str> {
        let of_rows = self.check.rows().iter().flat_map(|row| row.errors);
        distinct(&mut self.errors.iter().chain(of_rows).copied())
    }

    pub fn all_sources(&self) -> Vec<&'static str> {
        let of_rows = self.check.rows().iter().map(|row| row.source);
        distinct(&mut self.sources.iter().copied().chain(of_rows))
    }

    /// Visits its own examples, then those of its rows, and a valid scale set if none passes.
    pub fn each_example(&self, visit: &mut dyn FnMut(&Sketch<'_>)) {
        self.examples.iter().for_each(|example| example.each_format(visit));
        let rows = self.check.rows();
        rows.iter().for_each(|row| row.each_example(visit));
        let mut written = self.examples.iter().chain(rows.iter().flat_map(|row| row.examples));
        if !rows.is_empty() && written.all(|example| example.fails) {
            visit(&Example::passes(Base::Linux, ""));
        }
    }

    pub fn all_examples(&self) -> Vec<vmsslint_api::Example> {
        let mut examples = Vec::new();
        self.each_example(&mut |example| examples.push(example.info()));
        examples
    }

    pub fn info(&self, family: &Family) -> RuleInfo {
        let owned = |texts: Vec<&str>| texts.into_iter().map(str::to_owned).collect();
        build!(RuleInfo {
            name: self.name.into(),
            family: family.name.into(),
            severity: self.severity,
            stage: self.stage,
            on_by_default: self.is_on_by_default(),
            summary: self.summary.into(),
            explanation: self.explanation.into(),
            errors: owned(self.all_errors()),
            sources: owned(self.all_sources()),
            examples: self.all_examples(),
        })
    }
}

fn distinct(texts: &mut dyn Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut kept = Vec::new();
    for text in texts {
        if !text.is_empty() && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

/// What a rule's file needs.
pub mod prelude {
    pub use vmsslint_api::{Severity, Stage};
    pub use vmsslint_source::{Function, New};

    pub use super::sources::*;
    pub use super::{Base, Check, Example, Finding, Findings, Rule};
    pub use crate::field::{Field, quoted};
    pub use crate::fix::Fix;
    pub use crate::logic::{Known, Truth};
    pub use crate::model::{Azurerm, Extension, Flavor, ImageSource, Os, Resource, ScaleSet};
    pub use crate::provider::v;
}
