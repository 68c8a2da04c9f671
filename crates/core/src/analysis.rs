//! The one way through: read the files, build the model, ask the rules, write the report.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use vmsslint_api::{Options, Report, Request, Severity, Stage, build};

use crate::asking::{check, check_update};
use crate::explain::settling;
use crate::input::Input;
use crate::locate::Locator;
use crate::model::Stack;
use crate::modelling::with_stacks;
use crate::preview::{pair_stacks, removed, unchanged, updates};
use crate::proof::weigh_with_other_values;
use crate::report::{Previews, VERSION, conclude, keep_new_findings, nothing_matched, report};
use crate::secrets::Wording;
use crate::settings::Settings;
use crate::sighting::{Inquiry, Sightings};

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
            let old = findings_without_fixes(input, &settings, before);
            keep_new_findings(&mut report, now, (&old, before));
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
    let mut seen = Sightings::new(settings);
    let mut previews = Previews::new(before.unwrap_or_default());
    let pairs = pair_stacks(before.unwrap_or_default(), now);
    for (at, (stack, &old)) in now.iter().zip(&pairs).enumerate() {
        check(at, stack, &mut seen);
        let faults = LazyCell::new(|| creation_faults(stack));
        // The state that a plan starts from says nothing of the other files.
        let is_previewed = before.is_some() && (input.before.is_some() || stack.reading.is_plan);
        for mut update in if is_previewed { updates(old, stack) } else { unchanged(stack) } {
            if !update.replaces().is_no() {
                update
                    .creation_faults
                    .extend((*faults).get(update.set.address).into_iter().flatten());
            }
            check_update(stack, &update, &mut seen);
            if is_previewed {
                previews.add(Locator::new(input), stack, &update);
            }
        }
    }
    for update in removed(before.unwrap_or_default(), now, &pairs) {
        check_update(update.old.stack, &update, &mut seen);
        previews.add(Locator::new(input), update.old.stack, &update);
    }
    (seen, previews)
}

/// The rules by which creating a resource fails, by its address. Silencing one changes nothing of
/// that, so they are asked again without the user's settings.
fn creation_faults<'a>(stack: &'a Stack<'a>) -> FxHashMap<&'a str, BTreeSet<&'static str>> {
    let options = Options::default();
    let settings = Settings::new(&options);
    let mut seen = Sightings::new(&settings);
    seen.heeds_directives = false;
    check(0, stack, &mut seen);
    let mut faults = FxHashMap::<_, BTreeSet<_>>::default();
    for it in
        seen.all.iter().filter(|it| it.severity == Severity::Error && it.stage() == Stage::Create)
    {
        let Inquiry { rule, subject: Some(subject), .. } = it.inquiry else { continue };
        faults.entry(subject.address).or_default().insert(rule.name);
    }
    faults
}
