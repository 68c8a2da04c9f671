use std::fmt::Display;

use vmsslint_api::{Severity, Stage};
use vmsslint_source::{Problem, Span};

use crate::field::Field;
use crate::fix::Fix;
use crate::logic::{Doubt, Known, Truth};
use crate::model::{Resource, ScaleSet};

/// Collects what one rule says of one subject.
#[derive(Default)]
pub struct Findings<'a> {
    pub raised: Vec<Raised<'a>>,
    /// What the checks that stayed undecided need.
    pub needs: Vec<&'a str>,
}

/// A finding, with the doubt that its condition left.
pub type Raised<'a> = (Finding<'a>, Option<&'a Doubt<'a>>);

/// One fault, as a rule states it.
#[must_use]
pub struct Finding<'a> {
    pub place: Place<'a>,
    pub message: String,
    pub help: String,
    pub related: Vec<(Place<'a>, String)>,
    pub fixes: Vec<Fix<'a>>,
    /// In place of the rule's own.
    pub severity: Option<Severity>,
    pub stage: Option<Stage>,
    /// The key and the options of a question.
    pub question: Option<(String, &'static [&'static str])>,
    /// The rules that may name the same cause better, each with the field that it would be about.
    pub yields: Vec<(&'static str, Option<Field<'a>>)>,
}

/// Something to point at.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Field(Field<'a>),
    Span(Span),
}

impl<'a> Findings<'a> {
    /// Reports a finding if the condition holds, and notes what it needs if it is undecided.
    pub fn when(&mut self, fails: impl Into<Truth<'a>>, finding: impl FnOnce() -> Finding<'a>) {
        let fails = fails.into();
        if self.judge(fails) {
            self.raise(finding(), fails);
        }
    }

    /// Like [`when`](Self::when), for a fault in a value that the finding is then worded with.
    pub fn when_known<T: Copy, R: Into<Truth<'a>>>(
        &mut self,
        known: Known<'a, T>,
        fails: impl FnOnce(T) -> R,
        finding: impl FnOnce(T) -> Finding<'a>,
    ) {
        let fails = known.is(fails);
        if let (true, Some(value)) = (self.judge(fails), known.value()) {
            self.raise(finding(value), fails);
        }
    }

    fn judge(&mut self, fails: Truth<'a>) -> bool {
        self.needs.extend(fails.needs());
        fails.holds()
    }

    fn raise(&mut self, finding: Finding<'a>, fails: Truth<'a>) {
        self.raised.push((finding, fails.doubt()));
    }
}

impl<'a> Finding<'a> {
    /// `message` says what is wrong, in whole sentences and the user's own names.
    pub fn at(place: impl Into<Place<'a>>, message: impl Into<String>) -> Self {
        let (place, message) = (place.into(), message.into());
        let (help, related, fixes, severity, stage, question, yields) = Default::default();
        Self { place, message, help, related, fixes, severity, stage, question, yields }
    }

    /// Opens with a field and its value: "`instances` is `0`, but it must be at least 1."
    pub fn stating(field: Field<'a>, sequel: impl Display) -> Self {
        Self::at(field, format!("{}, {sequel}.", field.stated()))
    }

    /// Adds a sentence to the message.
    pub fn adding(mut self, sentence: &str) -> Self {
        self.message.push(' ');
        self.message.push_str(sentence);
        self
    }

    /// What to do about it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    /// Another setting that is involved. One that is not written is left out.
    pub fn related(mut self, place: impl Into<Place<'a>>, message: impl Into<String>) -> Self {
        self.related.push((place.into(), message.into()));
        self
    }

    /// Offers a fix, or none for `None`. Offer the best first. One that cannot be written at its
    /// place is left out.
    pub fn fix(mut self, fix: impl Into<Option<Fix<'a>>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    pub fn fixes(self, fixes: impl IntoIterator<Item = Fix<'a>>) -> Self {
        fixes.into_iter().fold(self, Self::fix)
    }

    pub fn severity(mut self, severity: Severity) -> Self {
        self.severity = Some(severity);
        self
    }

    pub fn stage(mut self, stage: Stage) -> Self {
        self.stage = Some(stage);
        self
    }

    /// Leaves this finding out if another rule reports one, at least as severe, on the same
    /// resource or on a child of it.
    pub fn yields_to(mut self, rule: &'static str) -> Self {
        self.yields.push((rule, None));
        self
    }

    /// Like [`yields_to`](Self::yields_to), for a finding that points at one field.
    pub fn yields_on(mut self, field: Field<'a>, rule: &'static str) -> Self {
        self.yields.push((rule, Some(field)));
        self
    }

    /// Lets the user settle it with an answer, which `Stack::answer` then gives.
    pub fn asking(mut self, key: String, options: &'static [&'static str]) -> Self {
        self.question = Some((key, options));
        self
    }
}

impl<'a> From<Field<'a>> for Place<'a> {
    fn from(field: Field<'a>) -> Self {
        Self::Field(field)
    }
}

impl From<Span> for Place<'_> {
    fn from(span: Span) -> Self {
        Self::Span(span)
    }
}

impl From<Resource<'_>> for Place<'_> {
    fn from(resource: Resource<'_>) -> Self {
        Self::Span(resource.header)
    }
}

impl From<&ScaleSet<'_>> for Place<'_> {
    fn from(set: &ScaleSet<'_>) -> Self {
        Self::Span(set.header)
    }
}

impl From<&Problem> for Finding<'_> {
    fn from(problem: &Problem) -> Self {
        let repair =
            problem.repair.clone().map(|repair| Fix::safe(repair.title).edits(repair.edits));
        Self::at(problem.span, &problem.message)
            .help(problem.help.clone().unwrap_or_default())
            .fix(repair)
    }
}
