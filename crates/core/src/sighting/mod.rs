//! Each time that a rule finds a fault: once for every environment, caller and instance.

mod place;
mod verdict;

pub(crate) use place::{source, underline, underlined};
use rustc_hash::{FxHashMap, FxHashSet};
use verdict::{is_silenced, weigh};
use vmsslint_api::{Severity, Stage};
use vmsslint_source::{Problem, ProblemKind, Span};

use crate::field::Field;
use crate::model::{Resource, ScaleSet, Stack};
use crate::rule::{Check, Finding, Findings, Place, Rule};
use crate::rules;
use crate::settings::Settings;

/// A few lines can make tens of thousands of instances, and each takes every rule's time.
const MOST_REPEATS: usize = 1000;
/// What the rules read of a scale set stays in memory until the report is written.
const MOST_SCALE_SETS: usize = 3500;

/// One rule, asked about a resource or about a whole stack.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a> {
    pub(crate) rule: &'static Rule,
    pub(crate) stack: &'a Stack<'a>,
    pub(crate) subject: Option<Resource<'a>>,
}

pub(crate) struct Sighting<'a> {
    pub(crate) inquiry: Inquiry<'a>,
    /// The place of its stack among those that are checked.
    pub(crate) stack: usize,
    pub(crate) finding: Finding<'a>,
    pub(crate) span: Span,
    pub(crate) severity: Severity,
    /// Whether the text can never have been deployed with this fault.
    pub(crate) is_fatal: bool,
    cause: Cause,
}

/// What makes two findings the same, across the instances of a loop and across environments.
#[derive(PartialEq, Eq, Hash)]
enum Cause {
    /// A rule, its place, the source of the value there, and which of its findings there it is.
    Fault(&'static str, Span, Option<Span>, usize),
    Question(String),
}

/// Gathers what the rules say.
pub(crate) struct Sightings<'a, 's> {
    pub(crate) settings: &'s Settings<'s>,
    /// The place of the stack that is being checked.
    pub(crate) stack: usize,
    pub(crate) all: Vec<Sighting<'a>>,
    /// Each rule that could not decide, with what it needs.
    pub(crate) undecided: FxHashSet<(&'static str, &'a str)>,
    pub(crate) scale_sets: Vec<ScaleSet<'a>>,
    /// Whether a comment or `metadata` can silence a finding.
    pub(crate) heeds_directives: bool,
    /// How many instances have come after the first of their resource.
    repeats: usize,
    is_full: bool,
}

impl<'a, 's> Sightings<'a, 's> {
    pub(crate) fn new(settings: &'s Settings<'s>) -> Self {
        let (stack, all, undecided, scale_sets, repeats, is_full) = Default::default();
        let heeds_directives = true;
        Self { settings, stack, all, undecided, scale_sets, heeds_directives, repeats, is_full }
    }

    /// Whether one more instance of a loop may be checked. The first that may not is reported.
    pub(crate) fn admits_repeat(&mut self, resource: Resource<'a>) -> bool {
        self.repeats += 1;
        if self.repeats == MOST_REPEATS + 1 {
            let message = format!(
                "Loops have repeated resources {MOST_REPEATS} times. From here on, only the first \
                 instance of each resource is checked."
            );
            self.report_limit(resource, message);
        }
        self.repeats <= MOST_REPEATS
    }

    /// Notes a scale set if it may still be checked. The first that may not is reported.
    pub(crate) fn admits_scale_set(&mut self, set: ScaleSet<'a>) -> bool {
        if self.scale_sets.len() < MOST_SCALE_SETS {
            self.scale_sets.push(set);
            return true;
        }
        if !std::mem::replace(&mut self.is_full, true) {
            let message = format!("Only the first {MOST_SCALE_SETS} scale sets are checked.");
            self.report_limit(set.resource, message);
        }
        false
    }

    fn report_limit(&mut self, resource: Resource<'a>, message: String) {
        let is_limit = |rule: &&Rule| matches!(rule.check, Check::Reader(ProblemKind::Budget));
        let Some(rule) = self.settings.rules().find(is_limit) else { return };
        let problem = Problem::new(ProblemKind::Budget, resource.header, message);
        let mut said = Findings::default();
        said.when(true, || Finding::from(&problem));
        self.add(Inquiry { rule, stack: resource.stack, subject: None }, said);
    }

    pub(crate) fn add(&mut self, inquiry: Inquiry<'a>, said: Findings<'a>) {
        if said.raised.is_empty() && said.needs.is_empty() {
            return;
        }
        let Inquiry { rule, stack, subject } = inquiry;
        if rule.severity <= Severity::Warning && !subject.is_some_and(|subject| subject.is_off()) {
            said.needs.iter().for_each(|needs| _ = self.undecided.insert((rule.name, needs)));
        }
        let mut messages: FxHashMap<_, Vec<(String, bool)>> = FxHashMap::default();
        for (mut finding, doubt) in said.raised {
            if subject.is_some_and(|subject| is_already_deployed(rule, subject, &finding)) {
                continue;
            }
            let Some(span) = underlined(stack.context.sources, finding.place, subject) else {
                continue;
            };
            let source = source(finding.place).map(|origin| origin.span);
            let here = messages.entry((span, source)).or_default();
            let said = here.iter().position(|(message, _)| *message == finding.message);
            // One that may yet yield does not stand for its repeats.
            if said.is_some_and(|at| here[at].1) {
                continue;
            }
            let at = said.unwrap_or(here.len());
            here.extend(
                said.is_none().then(|| (finding.message.clone(), finding.yields.is_empty())),
            );
            let cause = match &finding.question {
                Some((key, _)) => Cause::Question(key.clone()),
                None => Cause::Fault(rule.name, span, source, at),
            };
            if self.heeds_directives && is_silenced(inquiry, finding.place, span) {
                continue;
            }
            let Some(severity) = weigh(inquiry, self.settings, &mut finding, doubt) else {
                continue;
            };
            // A plan cannot be edited.
            finding.fixes.retain(|_| !stack.reading.is_plan);
            let is_fatal = doubt.is_none()
                && finding.severity.unwrap_or(rule.severity) == Severity::Error
                && finding.stage.unwrap_or(rule.stage) <= Stage::Create;
            self.all.push(Sighting {
                inquiry,
                stack: self.stack,
                finding,
                span,
                severity,
                is_fatal,
                cause,
            });
        }
    }

    /// Of the sightings from `start` on, drops each that yields to one which is reported.
    pub(crate) fn settle(&mut self, start: usize) {
        let all = &self.all[start..];
        if all.iter().all(|it| it.finding.yields.is_empty()) {
            return;
        }
        let mut by_rule = FxHashMap::<_, Vec<_>>::default();
        for (at, it) in all.iter().enumerate() {
            by_rule.entry(it.inquiry.rule.name).or_default().push(at);
        }
        let mut stands = vec![true; all.len()];
        for (at, it) in all.iter().enumerate() {
            stands[at] = !it.finding.yields.iter().any(|&(rule, about)| {
                debug_assert!(rules::named(rule).is_some(), "there is no rule {rule}");
                let mut others = by_rule.get(rule).into_iter().flatten();
                others.any(|&other| stands[other] && all[other].speaks_for(it, about))
            });
        }
        let settled = self.all.split_off(start).into_iter().zip(stands);
        self.all.extend(settled.filter_map(|(it, stands)| stands.then_some(it)));
    }
}

impl<'a> Sighting<'a> {
    fn speaks_for(&self, other: &Self, about: Option<Field<'a>>) -> bool {
        let (own, theirs) = (self.inquiry.subject, other.inquiry.subject);
        let related = self.finding.related.iter().map(|(place, _)| *place);
        // A Terraform attribute and the property that it becomes are two fields of one origin.
        let is_at = |field: Field<'a>| {
            related.chain([self.finding.place]).any(|place| match place {
                Place::Field(it) if it == field => true,
                Place::Field(it) => {
                    own == theirs && it.origin().is_some() && it.origin() == field.origin()
                }
                Place::Span(_) => false,
            })
        };
        self.severity <= other.severity
            && about
                .map_or_else(|| own == theirs || own.and_then(Resource::parent) == theirs, is_at)
    }

    pub(crate) fn stage(&self) -> Stage {
        self.finding.stage.unwrap_or(self.inquiry.rule.stage)
    }

    /// A note on what one of its fixes does to a running scale set, if that is worth one.
    pub(crate) fn cost_of(&self, fix: usize) -> Option<String> {
        // The fixes for a change take it back, so they do not have the effect that it has.
        let subject =
            self.inquiry.subject.filter(|_| !matches!(self.inquiry.rule.check, Check::Update(_)));
        crate::preview::cost(&self.finding.fixes[fix], &ScaleSet::new(subject?)?)
    }
}

/// The sightings of each finding, by their places. The first is the earliest of the most severe.
pub(crate) fn by_cause<'s>(
    sightings: impl IntoIterator<Item = &'s Sighting<'s>>,
) -> Vec<Vec<usize>> {
    let (mut findings, mut known) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for (at, it) in sightings.into_iter().enumerate() {
        let finding = *known.entry(&it.cause).or_insert(findings.len());
        findings.resize_with(findings.len().max(finding + 1), Vec::new);
        findings[finding].push((it.inquiry.stack.reading.is_bare, it.severity, at));
    }
    findings.iter_mut().for_each(|all| all.sort());
    findings.into_iter().map(|all| all.into_iter().map(|(.., at)| at).collect()).collect()
}

/// Whether a finding is only about what an update keeps, which Azure has accepted.
fn is_already_deployed(rule: &Rule, subject: Resource<'_>, finding: &Finding<'_>) -> bool {
    let is_kept = |place: Place<'_>| matches!(place, Place::Field(it) if subject.inherits(it));
    // The rules on any resource judge the form of the request, not settings against each other.
    let is_on_form = matches!(rule.check, Check::Resource(_));
    is_kept(finding.place) && (is_on_form || finding.related.iter().all(|it| is_kept(it.0)))
}

#[cfg(test)]
mod tests;
