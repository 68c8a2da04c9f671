//! The one way through: read the files, build the model, ask the rules, write the report.

use rustc_hash::FxHashSet;
use vmsslint_api::{Report, Request, build};

use crate::arena::Arena;
use crate::explain::settling;
use crate::field::quoted;
use crate::input::{Input, Refusal};
use crate::logic::Truth;
use crate::model::{Context, Extension, Reading, Resource, ScaleSet, Stack, without_indices};
use crate::provider::Releases;
use crate::report::{Inquiry, Reporter, VERSION, keep_new_findings};
use crate::rule::{Check, Finding, Findings, Rule};
use crate::secrets::Wording;
use crate::settings::Settings;
use crate::update::{Update, pair_stacks, unchanged, updates};

/// Checks the scale sets in a request.
pub fn analyze(request: &Request) -> Report {
    let checked = with_stacks(request, |input, now, before| {
        let settings = Settings::new(&request.options);
        let mut report = report_on(input, &settings, now, before);
        if let Some(before) = before.filter(|_| request.options.new_only) {
            keep_new_findings(&mut report, &report_on(input, &settings, before, None));
        }
        Wording::of(request).mask_report(&mut report);
        report
    });
    checked.unwrap_or_else(|refusal| build!(Report { version: VERSION, refusal: Some(refusal) }))
}

/// Reads a request, and lends its model: the stacks as they are, and as they were before.
pub(crate) fn with_stacks<T>(
    request: &Request,
    work: impl for<'a> FnOnce(&'a Input, &'a [Stack<'a>], Option<&'a [Stack<'a>]>) -> T,
) -> Result<T, Refusal> {
    let choice = request.options.provider_version.as_deref().filter(|text| !text.trim().is_empty());
    let not_a_version = |text| {
        format!("{} is no azurerm release, such as `4.74.0`, and no constraint.", quoted(text))
    };
    let releases =
        choice.map(|text| Releases::parse(text).ok_or_else(|| not_a_version(text))).transpose()?;
    let input = Input::read(request, None)?;
    let arena = Arena::default();
    let context =
        Context { arena: &arena, sources: &input.sources, options: &request.options, releases };
    let settled = input.message.as_deref().map(|message| {
        let mut options = request.options.clone();
        for (key, answer) in settling(message, &stacks(context, &input.now.readings)) {
            options.assume.insert(key, answer);
        }
        options
    });
    let context = Context { options: settled.as_ref().unwrap_or(&request.options), ..context };
    let now = stacks(context, &input.now.readings);
    let prior = Some(&input.now.prior).filter(|prior| !prior.is_empty());
    let before = input.before.as_ref().map(|side| &side.readings).or(prior);
    let before = before.map(|readings| stacks(context, readings));
    Ok(work(&input, &now, before.as_deref()))
}

fn stacks<'a>(context: Context<'a>, readings: &'a [Reading]) -> Vec<Stack<'a>> {
    readings.iter().map(|reading| Stack::new(context, reading).among(readings)).collect()
}

fn report_on<'a>(
    input: &'a Input,
    settings: &Settings<'_>,
    now: &'a [Stack<'a>],
    before: Option<&'a [Stack<'a>]>,
) -> Report {
    let mut reporter = Reporter::new(input, settings);
    for (stack, old) in now.iter().zip(pair_stacks(before.unwrap_or_default(), now)) {
        check(stack, settings, &mut reporter);
        // The state that a plan starts from says nothing of the other files.
        let is_previewed = before.is_some() && (input.before.is_some() || stack.reading.is_plan());
        for mut update in if is_previewed { updates(old, stack) } else { unchanged(stack) } {
            update.creation_faults = reporter.take_creation_faults(&update.set);
            check_update(stack, &update, settings, &mut reporter);
            if is_previewed {
                reporter.previewed(stack, &update);
            }
        }
    }
    let mut report = reporter.finish();
    report.updates = report.updates.or(before.map(|_| Vec::new()));
    report
}

fn check_update<'a>(
    stack: &'a Stack<'a>,
    update: &Update<'a>,
    settings: &Settings<'_>,
    reporter: &mut Reporter<'a, '_>,
) {
    for rule in settings.rules() {
        let Check::Update(check) = rule.check else { continue };
        let mut findings = Findings::default();
        check(update, &mut findings);
        reporter.add(Inquiry { rule, stack, subject: Some(update.set.resource) }, findings);
    }
}

fn check<'a>(stack: &'a Stack<'a>, settings: &Settings<'_>, reporter: &mut Reporter<'a, '_>) {
    for rule in settings.rules().filter(|rule| rule.check.is_on_stack()) {
        let mut findings = Findings::default();
        ask_of_stack(rule, stack, &mut findings);
        reporter.add(Inquiry { rule, stack, subject: None }, findings);
    }
    let mut declarations = FxHashSet::default();
    for resource in stack.resources() {
        // Each call of a module declares its resources anew.
        let call = resource.terraform.map(|_| without_indices(resource.address));
        if !declarations.insert((resource.header, call)) && !reporter.admits_repeat(resource) {
            continue;
        }
        let set = ScaleSet::new(resource);
        let is_extension = resource.kind == Extension::KIND;
        let owner = if is_extension { resource.parent().and_then(ScaleSet::new) } else { None };
        if let Some(set) = &set {
            reporter.saw(set);
        }
        for &rule in settings.rules_on_resources(set.is_some() || is_extension) {
            let mut findings = Findings::default();
            match (rule.check, &set) {
                (Check::Extension(check), _) if is_extension => {
                    check(Extension::separate(resource), owner.as_ref(), &mut findings);
                }
                _ => ask_of_resource(rule, resource, set.as_ref(), &mut findings),
            }
            reporter.add(Inquiry { rule, stack, subject: Some(resource) }, findings);
        }
    }
}

fn ask_of_stack<'a>(rule: &Rule, stack: &'a Stack<'a>, findings: &mut Findings<'a>) {
    match rule.check {
        Check::Stack(check) => check(stack, findings),
        Check::Reader(kind) => {
            for problem in stack.reading.problems().iter().filter(|problem| problem.kind == kind) {
                findings.when(Truth::PROBABLY | problem.is_certain, || Finding::from(problem));
            }
        }
        _ => {}
    }
}

fn ask_of_resource<'a>(
    rule: &Rule,
    resource: Resource<'a>,
    set: Option<&ScaleSet<'a>>,
    findings: &mut Findings<'a>,
) {
    match (rule.check, set, resource.azurerm) {
        (Check::Resource(check), ..) => check(resource, findings),
        (Check::ScaleSet(check), Some(set), _) => check(set, findings),
        (Check::Provider(check), Some(set), Some(azurerm)) => check(set, azurerm, findings),
        (Check::Extension(check), Some(set), _) => {
            set.inline_extensions().for_each(|extension| check(extension, Some(set), findings));
        }
        _ => {}
    }
}
