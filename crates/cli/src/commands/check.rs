//! `vmsslint check`.

use vmsslint_core::{Severity, markdown};

use crate::args::{Check, Format};
use crate::outcome::Outcome;
use crate::output::summary::summary;
use crate::output::{Detail, annotations, console, escape, sarif, text, withhold_secret_fixes};
use crate::workload::{Job, Workload};
use crate::{Result, Status};

pub(super) fn run(arguments: &Check) -> Result<Status> {
    let mut workload = Workload::new(&arguments.paths, &arguments.inputs)?;
    workload.compare_with(&arguments.baseline)?;
    let mut outcome = Outcome::of(&workload);
    if matches!(arguments.format, Format::Json | Format::Sarif) {
        withhold_secret_fixes(&mut outcome.report, &workload.jobs);
    }
    if !matches!(arguments.format, Format::Json) {
        // These are among what was not checked too.
        outcome.report.notices.retain(|notice| !outcome.failures.contains(notice));
    }
    let fail_on = arguments.fail_on.or(workload.settings.fail_on).unwrap_or_default();
    // What fails the run is never hidden.
    let is_full = arguments.verbose || fail_on.includes(Severity::Advice);
    let detail = if is_full { Detail::Full } else { Detail::Folded };
    print(&outcome, &workload.jobs, arguments.format, detail)?;
    outcome.failures.iter().for_each(|failure| console::complain(failure));
    Ok(outcome.status(fail_on))
}

fn print(outcome: &Outcome, jobs: &[Job], format: Format, detail: Detail) -> Result<()> {
    let report = &outcome.report;
    let annotate = |commands: String| {
        console::emit(commands.as_bytes())?;
        console::show(&summary(report, detail))
    };
    match format {
        Format::Text => console::show(&text::render(report, jobs, detail)),
        Format::Json => console::emit_json(report),
        Format::Sarif => console::emit_json(&sarif::log(outcome, detail)),
        Format::Github => annotate(annotations::github(report, detail)),
        Format::AzurePipelines => annotate(annotations::azure_pipelines(report, detail)),
        Format::Markdown => console::emit(escape::inert(&markdown(report)).as_bytes()),
    }
}
