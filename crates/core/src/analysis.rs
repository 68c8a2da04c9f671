//! The one way through: read the files, build the model, ask the rules, write the report.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_api::{Report, Request, Severity, Stage, build};
use vmsslint_source::View;

use crate::arena::Arena;
use crate::explain::settling;
use crate::field::quoted;
use crate::input::{Input, Refusal};
use crate::logic::Truth;
use crate::migrate::Rewrites;
use crate::model::{Context, Extension, Reading, Resource, ScaleSet, Stack, without_indices};
use crate::proof::weigh_with_other_values;
use crate::provider::Releases;
use crate::report::{
    Locator, Previews, VERSION, conclude, keep_new_findings, nothing_matched, report,
};
use crate::rule::{Check, Finding, Findings, Rule};
use crate::secrets::Wording;
use crate::settings::Settings;
use crate::sighting::{Inquiry, Sighting, Sightings};
use crate::update::{Update, laid_over, pair_stacks, removed, unchanged, updates};

/// Checks the scale sets in a request.
pub fn analyze(request: &Request) -> Report {
    let mut report = analyze_part(request);
    conclude(&mut report);
    report
}

/// The report on a part of an input, which is to be joined with others and then concluded.
pub fn analyze_part(request: &Request) -> Report {
    let checked = with_stacks(request, |input, now, before| {
        let settings = Settings::new(&request.options);
        let mut report = report_on(input, &settings, now, before);
        if let Some(before) = before.filter(|_| request.options.new_only) {
            keep_new_findings(&mut report, &findings_without_fixes(input, &settings, before));
        }
        if let Some(message) = &input.message {
            report.notices.extend(settling(message, &request.options, now).contradictions);
        }
        weigh_with_other_values(request, &input.now.readings, &mut report);
        report
    });
    let refused = |refusal| build!(Report { version: VERSION, refusal: Some(refusal) });
    let mut report = checked.unwrap_or_else(refused);
    // The search for secrets takes much memory, so it waits until the model is gone.
    Wording::of(request).mask_report(&mut report);
    report
}

/// Reads a request, and lends its model: the stacks as they are, and as they were before.
pub(crate) fn with_stacks<T>(
    request: &Request,
    work: impl for<'a> FnOnce(&'a Input, &'a [Stack<'a>], Option<&'a [Stack<'a>]>) -> T,
) -> Result<T, Refusal> {
    with_view(request, View::PLAIN, work)
}

pub(crate) fn with_view<T>(
    request: &Request,
    view: View,
    work: impl for<'a> FnOnce(&'a Input, &'a [Stack<'a>], Option<&'a [Stack<'a>]>) -> T,
) -> Result<T, Refusal> {
    let choice = request.options.provider_version.as_deref().filter(|text| !text.trim().is_empty());
    let not_a_version = |text| {
        format!("{} is no azurerm release, such as `4.74.0`, and no constraint.", quoted(text))
    };
    let releases =
        choice.map(|text| Releases::parse(text).ok_or_else(|| not_a_version(text))).transpose()?;
    let input = Input::read(request, view, None)?;
    let arena = Arena::default();
    let (sources, options) = (&input.sources, &request.options);
    let decode = &|text: &_| vmsslint_terraform::decode_json(sources, text);
    let context = Context {
        arena: &arena,
        sources,
        options,
        releases,
        decode,
        frontends: crate::FRONTENDS,
        rewriter: &Rewrites,
    };
    let settled = input.message.as_deref().map(|message| {
        let mut options = request.options.clone();
        let unsettled = stacks(context, &input.now.readings);
        for (key, answer) in settling(message, &request.options, &unsettled).answers {
            options.assume.insert(key, answer);
        }
        options
    });
    let context = Context { options: settled.as_ref().unwrap_or(&request.options), ..context };
    let now = stacks(context, &input.now.readings);
    let prior = Some(&input.now.prior).filter(|prior| !prior.is_empty());
    let before = input.before.as_ref().map(|side| &side.readings).or(prior);
    let before = before.map(|readings| stacks(context, readings));
    let now = if let Some(before) = &before { laid_over(before, now) } else { now };
    Ok(work(&input, &now, before.as_deref()))
}

pub(crate) fn stacks<'a>(context: Context<'a>, readings: &'a [Reading]) -> Vec<Stack<'a>> {
    readings.iter().map(|reading| Stack::new(context, reading).among(readings)).collect()
}

fn report_on<'a>(
    input: &'a Input,
    settings: &Settings<'_>,
    now: &'a [Stack<'a>],
    before: Option<&'a [Stack<'a>]>,
) -> Report {
    let (seen, previews) = inspect(input, settings, now, before);
    let mut report = report(input, now, &seen);
    report.notices.extend(nothing_matched(before.unwrap_or_default(), &previews.updates));
    report.updates = before.map(|_| previews.updates);
    report.unchecked.extend(previews.uncompared);
    report
}

fn findings_without_fixes<'a>(
    input: &'a Input,
    settings: &Settings<'_>,
    stacks: &'a [Stack<'a>],
) -> Report {
    let (mut seen, _) = inspect(input, settings, stacks, None);
    seen.all.iter_mut().for_each(|sighting| sighting.finding.fixes.clear());
    report(input, stacks, &seen)
}

/// Asks every rule, and previews the change if there is one.
fn inspect<'a, 's>(
    input: &'a Input,
    settings: &'s Settings<'s>,
    now: &'a [Stack<'a>],
    before: Option<&'a [Stack<'a>]>,
) -> (Sightings<'a, 's>, Previews) {
    let (mut seen, mut previews) = (Sightings::new(settings), Previews::default());
    let pairs = pair_stacks(before.unwrap_or_default(), now);
    for (at, (stack, &old)) in now.iter().zip(&pairs).enumerate() {
        let start = seen.all.len();
        check(at, stack, &mut seen);
        let mut faults = creation_faults(&seen.all[start..]);
        // The state that a plan starts from says nothing of the other files.
        let is_previewed = before.is_some() && (input.before.is_some() || stack.reading.is_plan);
        for mut update in if is_previewed { updates(old, stack) } else { unchanged(stack) } {
            update.creation_faults =
                faults.remove(update.set.address).into_iter().flatten().collect();
            check_update(stack, &update, &mut seen);
            if is_previewed {
                previews.add(Locator::new(input), stack, &update);
            }
        }
    }
    let kept: FxHashSet<_> = pairs.into_iter().flatten().map(std::ptr::from_ref).collect();
    for old in before.into_iter().flatten().filter(|&old| !kept.contains(&std::ptr::from_ref(old)))
    {
        for update in removed(old) {
            check_update(old, &update, &mut seen);
            previews.add(Locator::new(input), old, &update);
        }
    }
    (seen, previews)
}

/// What the rules find in some stacks as they are, each with its place among all.
pub(crate) fn sightings_in<'a>(
    stacks: impl IntoIterator<Item = (usize, &'a Stack<'a>)>,
    settings: &Settings<'_>,
) -> Vec<Sighting<'a>> {
    let mut seen = Sightings::new(settings);
    stacks.into_iter().for_each(|(at, stack)| check(at, stack, &mut seen));
    seen.all
}

/// The rules by which creating a resource fails, by its address.
fn creation_faults<'a>(sightings: &[Sighting<'a>]) -> FxHashMap<&'a str, BTreeSet<&'static str>> {
    let mut faults = FxHashMap::<_, BTreeSet<_>>::default();
    for it in
        sightings.iter().filter(|it| it.severity == Severity::Error && it.stage() == Stage::Create)
    {
        let Inquiry { rule, subject: Some(subject), .. } = it.inquiry else { continue };
        faults.entry(subject.address).or_default().insert(rule.name);
    }
    faults
}

fn check_update<'a>(stack: &'a Stack<'a>, update: &Update<'a>, seen: &mut Sightings<'a, '_>) {
    let start = seen.all.len();
    for rule in seen.settings.rules() {
        let Check::Update(check) = rule.check else { continue };
        let mut findings = Findings::default();
        check(update, &mut findings);
        seen.add(Inquiry { rule, stack, subject: Some(update.set.resource) }, findings);
    }
    seen.settle(start);
}

fn check<'a>(at: usize, stack: &'a Stack<'a>, seen: &mut Sightings<'a, '_>) {
    let (settings, start) = (seen.settings, seen.all.len());
    seen.stack = at;
    for rule in settings.rules().filter(|rule| rule.check.is_on_stack()) {
        let mut findings = Findings::default();
        ask_of_stack(rule, stack, &mut findings);
        seen.add(Inquiry { rule, stack, subject: None }, findings);
    }
    let mut declarations = FxHashSet::default();
    for resource in stack.resources() {
        // Each call of a module declares its resources anew.
        let call = resource.terraform.map(|_| without_indices(resource.address));
        if !declarations.insert((resource.header, call)) && !seen.admits_repeat(resource) {
            continue;
        }
        let set = ScaleSet::new(resource);
        let is_extension = resource.kind == Extension::KIND;
        let owner = if is_extension { resource.parent().and_then(ScaleSet::new) } else { None };
        if set.is_some_and(|set| !seen.admits_scale_set(set)) {
            continue;
        }
        for &rule in settings.rules_on_resources(set.is_some() || is_extension) {
            let mut findings = Findings::default();
            for row in rule.check.rows() {
                row.check(resource, set.as_ref().or(owner.as_ref()), &mut findings);
            }
            match (rule.check.code(), &set) {
                (Check::Extension(check), _) if is_extension => {
                    check(Extension::separate(resource), owner.as_ref(), &mut findings);
                }
                _ => ask_of_resource(rule, resource, set.as_ref(), &mut findings),
            }
            seen.add(Inquiry { rule, stack, subject: Some(resource) }, findings);
        }
    }
    seen.settle(start);
}

fn ask_of_stack<'a>(rule: &Rule, stack: &'a Stack<'a>, findings: &mut Findings<'a>) {
    match rule.check {
        Check::Stack(check) => check(stack, findings),
        Check::Reader(kind) => {
            for problem in stack.reading.problems.iter().filter(|problem| problem.kind == kind) {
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
    match (rule.check.code(), set, resource.azurerm) {
        (Check::Resource(check), ..) => check(resource, findings),
        (Check::ScaleSet(check), Some(set), _) => check(set, findings),
        (Check::Provider(check), Some(set), Some(azurerm)) => check(set, azurerm, findings),
        (Check::Extension(check), Some(set), _) => {
            set.inline_extensions().for_each(|extension| check(extension, Some(set), findings));
        }
        _ => {}
    }
}
