//! `vmsslint fix`.

use std::collections::BTreeSet;

use vmsslint_core::{Report, Safety};

use crate::args::Fix;
use crate::exit::{Result, Status};
use crate::fixing::fixed;
use crate::outcome::Outcome;
use crate::output::console;
use crate::output::summary::fixable;
use crate::scope::Scope;
use crate::workload::Workload;

pub(super) fn run(arguments: &Fix) -> Result<Status> {
    let mut workload = Workload::new(&arguments.paths, &arguments.inputs)?;
    workload.use_baseline(None)?;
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

fn tell_what_is_left(report: &Report, scope: &Scope, fixed_nothing: bool, arguments: &Fix) {
    if fixed_nothing {
        console::tell("No fix was applied.");
    }
    report.notices.iter().for_each(|notice| console::tell(notice));
    report.unchecked.iter().for_each(|entry| console::tell(&entry.to_string()));
    let count = |safety| fixable(report, safety).filter(|fix| scope.admits(fix)).count();
    let to_review = count(Safety::Review);
    let stuck = count(Safety::Safe) + if arguments.review { to_review } else { 0 };
    if !arguments.diff {
        console::tell(&format!("That leaves {}.", report.tally()));
    }
    if stuck > 0 && !arguments.diff {
        console::tell(&format!("Fixes that were left because they undo each other: {stuck}."));
    }
    if to_review > 0 && !arguments.review {
        console::tell(&format!("Fixes that need review: {to_review}. See `fix --review --diff`."));
    }
    let edits = fixable(report, Safety::Review).flat_map(|fix| &fix.edits);
    for file in BTreeSet::from_iter(edits.map(|edit| &edit.file)) {
        if !scope.contains(file) {
            console::tell(&format!("`{file}` is outside the named paths. Name it too to fix it."));
        }
    }
}
