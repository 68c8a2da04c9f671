//! `vmsslint fix`.

use std::collections::{BTreeMap, HashMap};

use vmsslint_core::{File, Report, Request, Safety, analyze, fix_in_rounds};
use vmsslint_workspace::name;

use crate::args::Fix;
use crate::draft::Draft;
use crate::outcome::Outcome;
use crate::output::console;
use crate::output::summary::fixable;
use crate::readers::Readers;
use crate::scope::Scope;
use crate::workload::Workload;
use crate::{Result, Status, parallel};

pub(super) fn run(arguments: &Fix) -> Result<Status> {
    let mut workload = Workload::new(&arguments.paths, &arguments.inputs)?;
    let up_to = if arguments.review { Safety::Review } else { Safety::Safe };
    let scope = Scope::of(&workload);
    let (draft, applied) = fixed(&workload, &scope, up_to);
    if arguments.diff {
        draft.show(&mut workload)?;
    } else {
        draft.store(&mut workload)?;
        for job in &mut workload.jobs {
            job.request = draft.current(&job.request);
        }
    }
    let verb = if arguments.diff { "Would apply" } else { "Applied" };
    for fix in &applied {
        console::tell(&format!("{verb}: {}", fix.title));
        fix.notes.iter().for_each(|note| console::tell(&format!("  - {note}")));
    }

    // The exit status describes the files as they are now, as `check` would.
    let outcome = Outcome::of(&workload);
    if outcome.report.refusal.is_none() {
        tell_what_is_left(&outcome.report, &scope, applied.is_empty(), arguments);
    }
    outcome.failures.iter().for_each(|failure| console::complain(failure));
    Ok(outcome.status(workload.settings.fail_on.unwrap_or_default()))
}

/// The edits of all root modules together, since they may share files, and the fixes that make them.
fn fixed(workload: &Workload, scope: &Scope, up_to: Safety) -> (Draft, Vec<vmsslint_core::Fix>) {
    // Each file takes part once, under the first of its names.
    let (mut files, mut first_names) = (BTreeMap::new(), HashMap::new());
    for file in workload.jobs.iter().flat_map(|job| &job.request.files) {
        let first = || files.entry(name::real(&file.name)).or_insert(file).name.clone();
        first_names.entry(&file.name).or_insert_with(first);
    }
    let original: Vec<_> = files.into_values().cloned().collect();
    let mut readers = Readers::new(workload, scope, up_to);
    let mut checked: Vec<Option<(Request, Report)>> = vec![None; workload.jobs.len()];
    let check = |files: &[File]| {
        let draft = Draft::between(&original, files.to_vec());
        let jobs: Vec<_> = workload.jobs.iter().zip(std::mem::take(&mut checked)).collect();
        checked = parallel::map(&jobs, |(job, earlier)| {
            let request = draft.current(&job.request);
            let known = earlier.as_ref().filter(|(old, _)| *old == request);
            let report = known.map_or_else(|| analyze(&request), |(_, report)| report.clone());
            Some((request, report))
        });
        let (requests, mut reports): (Vec<_>, Vec<_>) =
            checked.iter().flatten().map(|(request, report)| (request, report.clone())).unzip();
        readers.weigh(&draft, &requests, &mut reports);
        for finding in reports.iter_mut().flat_map(|report| &mut report.findings) {
            finding.fixes.truncate(1);
            finding.fixes.retain(|fix| fix.safety <= up_to && is_inside(fix, scope));
            for edit in finding.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
                edit.file.clone_from(&first_names[&edit.file]);
            }
        }
        reports
    };
    let (files, applied) = fix_in_rounds(original.clone(), up_to, check);
    (Draft::between(&original, files), applied)
}

fn is_inside(fix: &vmsslint_core::Fix, scope: &Scope) -> bool {
    fix.edits.iter().all(|edit| scope.contains(&edit.file))
}

fn tell_what_is_left(report: &Report, scope: &Scope, fixed_nothing: bool, arguments: &Fix) {
    if fixed_nothing {
        console::tell("No fix was applied.");
    }
    report.notices.iter().for_each(|notice| console::tell(notice));
    report.unchecked.iter().for_each(|entry| console::tell(&entry.to_string()));
    let count = |safety, inside| {
        fixable(report, safety).filter(|fix| is_inside(fix, scope) == inside).count()
    };
    let (to_review, outside) = (count(Safety::Review, true), count(Safety::Review, false));
    let stuck = count(Safety::Safe, true) + if arguments.review { to_review } else { 0 };
    if !arguments.diff {
        console::tell(&format!("That leaves {}.", report.tally()));
    }
    if stuck > 0 && !arguments.diff {
        console::tell(&format!("Fixes that were left because they undo each other: {stuck}."));
    }
    if to_review > 0 && !arguments.review {
        console::tell(&format!("Fixes that need review: {to_review}. See `fix --review --diff`."));
    }
    if outside > 0 {
        console::tell(&format!(
            "Fixes in files outside the named paths: {outside}. Name those too to apply them."
        ));
    }
}
