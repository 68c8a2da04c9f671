//! Gathers what the rules say into the report: one finding for one cause, in a stable order.

mod locate;
mod new_only;
mod notes;
mod updates;
mod verdict;

pub(crate) use locate::Locator;
pub(crate) use new_only::keep_new_findings;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use updates::listed as listed_update;
pub(crate) use verdict::ignored_in_metadata;
use vmsslint_api::{self as api, Report, Severity, Stage, build};
use vmsslint_source::{Problem, ProblemKind, Span};

use crate::explain::explain_with;
use crate::input::Input;
use crate::model::{Resource, ScaleSet, Stack, without_indices};
use crate::rule::{Check, Finding, Findings, Raised, Rule};
use crate::settings::Settings;
use crate::update::Update;

/// The version of the report's format.
pub(crate) const VERSION: u32 = 1;

/// A few lines can make tens of thousands of instances, and each takes every rule's time.
const MOST_REPEATS: usize = 1000;

pub(crate) struct Reporter<'a, 's> {
    /// How many instances have come after the first of their resource.
    repeats: usize,
    input: &'a Input,
    locator: Locator<'a>,
    settings: &'s Settings<'s>,
    /// Each with the place that it is sorted by.
    findings: Vec<(Span, api::Finding)>,
    causes: FxHashMap<Cause, usize>,
    undecided: FxHashSet<(&'static str, &'a str)>,
    scale_sets: Vec<api::ScaleSet>,
    declarations: FxHashMap<(Span, String), usize>,
    updates: Vec<api::Update>,
    /// The rules by which creating a resource of the present stack fails, by its address.
    creation_faults: FxHashMap<&'a str, Vec<&'static str>>,
}

/// One rule, asked about a resource or about a whole stack.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a> {
    pub(crate) rule: &'static Rule,
    pub(crate) stack: &'a Stack<'a>,
    pub(crate) subject: Option<Resource<'a>>,
}

/// What makes two findings the same, across the instances of a loop and across environments.
#[derive(PartialEq, Eq, Hash)]
enum Cause {
    /// A rule, its place, the source of the value there, and which of its findings there it is.
    Fault(&'static str, Span, Option<Span>, usize),
    Question(String),
}

impl<'a, 's> Reporter<'a, 's> {
    pub(crate) fn new(input: &'a Input, settings: &'s Settings<'s>) -> Self {
        let (findings, causes, undecided, scale_sets, declarations) = Default::default();
        let locator = Locator::new(input);
        let (updates, creation_faults) = Default::default();
        Self {
            input,
            locator,
            settings,
            findings,
            causes,
            undecided,
            scale_sets,
            declarations,
            updates,
            creation_faults,
            repeats: 0,
        }
    }

    /// Lists a scale set, once for its declaration.
    pub(crate) fn saw(&mut self, set: &ScaleSet<'a>) {
        let block = set.terraform.map(|_| without_indices(set.address));
        let key = (set.header, block.clone().unwrap_or_default());
        let index = *self.declarations.entry(key).or_insert(self.scale_sets.len());
        if index == self.scale_sets.len() {
            let (file, range, _) = self.locator.locate(set.header);
            let kind = set.azurerm.map(|tf| tf.kind).or(set.terraform.map(|block| &*block.kind));
            self.scale_sets.push(build!(api::ScaleSet {
                name: block.unwrap_or_else(|| set.address.to_owned()),
                file,
                range,
                kind: kind.unwrap_or("Microsoft.Compute/virtualMachineScaleSets").into(),
                provider: set.azurerm.map(|tf| tf.releases.to_string()),
            }));
        }
        let listed = &mut self.scale_sets[index];
        listed.enabled |= !set.is_off();
        if let Some(note) = notes::of(set).filter(|note| !listed.notes.contains(note)) {
            listed.notes.push(note);
        }
    }

    /// Whether one more instance of a loop may be checked. The first that may not is reported.
    pub(crate) fn admits_repeat(&mut self, resource: Resource<'a>) -> bool {
        self.repeats += 1;
        let is_limit = |rule: &&Rule| matches!(rule.check, Check::Reader(ProblemKind::Budget));
        if self.repeats == MOST_REPEATS + 1
            && let Some(rule) = self.settings.rules().find(is_limit)
        {
            let message = format!(
                "Loops have repeated resources {MOST_REPEATS} times. From here on, only the first \
                 instance of each resource is checked."
            );
            let problem = Problem::new(ProblemKind::Budget, resource.header, message);
            let mut said = Findings::default();
            said.when(true, || Finding::from(&problem));
            self.add(Inquiry { rule, stack: resource.stack, subject: None }, said);
        }
        self.repeats <= MOST_REPEATS
    }

    /// Lists what a change does to a scale set.
    pub(crate) fn previewed(&mut self, stack: &Stack<'a>, update: &Update<'a>) {
        self.updates.push(updates::listed(self.locator, stack, update));
    }

    pub(crate) fn take_creation_faults(&mut self, set: &ScaleSet<'a>) -> Vec<&'static str> {
        let mut rules = self.creation_faults.remove(set.address).unwrap_or_default();
        rules.sort();
        rules.dedup();
        rules
    }

    pub(crate) fn add(&mut self, inquiry: Inquiry<'a>, said: Findings<'a>) {
        if said.raised.is_empty() && said.needs.is_empty() {
            return;
        }
        let Inquiry { rule, subject, .. } = inquiry;
        if rule.severity <= Severity::Warning && !subject.is_some_and(|subject| subject.is_off()) {
            said.needs.iter().for_each(|needs| _ = self.undecided.insert((rule.name, needs)));
        }
        let mut messages: FxHashMap<_, Vec<String>> = FxHashMap::default();
        for (finding, doubt) in said.raised {
            let Some(span) = self.locator.span(finding.place, subject) else { continue };
            let source = locate::source(finding.place).map(|origin| origin.span);
            let here = messages.entry((span, source)).or_default();
            if here.contains(&finding.message) {
                continue;
            }
            here.push(finding.message.clone());
            let cause = match &finding.question {
                Some((key, _)) => Cause::Question(key.clone()),
                None => Cause::Fault(rule.name, span, source, here.len()),
            };
            if !verdict::is_silenced(inquiry, finding.place, span) {
                self.record(inquiry, span, cause, (finding, doubt));
            }
        }
    }

    /// Keeps the gravest finding for a cause, with the environments in which it holds.
    fn record(&mut self, inquiry: Inquiry<'a>, span: Span, cause: Cause, raised: Raised<'a>) {
        let (mut finding, doubt) = raised;
        let Some(severity) = verdict::weigh(inquiry, self.settings, &mut finding, doubt) else {
            return;
        };
        weigh_fixes(inquiry, &mut finding);
        let Inquiry { rule, subject, .. } = inquiry;
        let fails =
            severity == Severity::Error && finding.stage.unwrap_or(rule.stage) == Stage::Create;
        if let Some(subject) = subject.filter(|_| fails) {
            self.creation_faults.entry(subject.address).or_default().push(rule.name);
        }
        let index = *self.causes.entry(cause).or_insert(self.findings.len());
        let written = || (span, self.locator.finding(inquiry, finding, severity, span));
        match self.findings.get_mut(index) {
            None => self.findings.push(written()),
            Some(listed) if severity < listed.1.severity => *listed = written(),
            Some(listed) if severity > listed.1.severity => return,
            Some(_) => {}
        }
        let listed = &mut self.findings[index].1.environments;
        if let (Some(name), Some(_)) = (inquiry.stack.reading.environment(), inquiry.subject)
            && !listed.iter().any(|known| known == name)
        {
            listed.push(name.to_owned());
        }
    }

    pub(crate) fn finish(mut self) -> Report {
        self.findings.sort_by_key(|(span, finding)| (span.file, span.start, finding.severity));
        let mut notices: Vec<_> = self.settings.notices().collect();
        let message = self.input.message.as_deref();
        let is_only_message = message.is_some() && self.input.now.readings.is_empty();
        if self.scale_sets.is_empty() && !is_only_message {
            notices.push("No scale set was found, so none was checked.".into());
        }
        let mut open: Vec<_> = self.undecided.into_iter().collect();
        open.sort();
        let undecided = |(rule, needs): (&str, &str)| {
            build!(api::Undecided { rule: rule.into(), needs: needs.into() })
        };
        let input = |&(id, format)| {
            build!(api::Input { file: self.input.sources.file(id).name.clone(), format })
        };
        let findings: Vec<_> = self.findings.into_iter().map(|(_, finding)| finding).collect();
        build!(Report {
            version: VERSION,
            inputs: self.input.now.formats.iter().map(input).collect(),
            undecided: open.into_iter().map(undecided).collect(),
            explanation: message.map(|message| explain_with(message, &findings)),
            findings,
            scale_sets: self.scale_sets,
            updates: Some(self.updates).filter(|updates| !updates.is_empty()),
            notices,
        })
    }
}

/// Says of each fix what it does to a running scale set. A plan cannot be edited, so it has none.
fn weigh_fixes<'a>(inquiry: Inquiry<'a>, finding: &mut Finding<'a>) {
    if inquiry.stack.reading.is_plan() {
        finding.fixes.clear();
    }
    // The fixes for a change take it back, so they do not have the effect that it has.
    let is_on_change = matches!(inquiry.rule.check, Check::Update(_));
    let subject = inquiry.subject.filter(|_| !is_on_change && !finding.fixes.is_empty());
    if let Some(set) = subject.and_then(ScaleSet::new) {
        finding.fixes.iter_mut().for_each(|fix| fix.weigh(&set));
    }
}
