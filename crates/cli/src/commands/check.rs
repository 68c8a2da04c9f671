//! `vmsslint check`.

use std::path::Path;

use vmsslint_core::Request;
use vmsslint_workspace::{Baseline, Disk, name};

use crate::args::{Check, Format};
use crate::exit::{Failure, Result, Status};
use crate::outcome::{Outcome, parts};
use crate::output::detail::Detail;
use crate::output::summary::summary;
use crate::output::withhold::withhold_secret_fixes;
use crate::output::{annotations, comment, console, sarif, text};
use crate::store::write;
use crate::workload::Workload;

pub(super) fn run(arguments: &Check) -> Result<Status> {
    // A copy of the named paths has no earlier state of what lies outside them.
    let is_confined = arguments.before.before.is_some();
    let mut workload = Workload::find(&arguments.paths, &arguments.inputs, is_confined)?;
    if let Some(path) = &arguments.adoption.write_baseline {
        return write_baseline(&workload, path);
    }
    workload.compare_with(&arguments.before)?;
    // With both, each would cancel a finding for the same old one, and so hide a new repeat of it.
    if !arguments.adoption.no_baseline && !arguments.before.new_only {
        workload.use_baseline(arguments.adoption.baseline.as_deref())?;
    }
    let mut outcome = Outcome::of(&workload);
    if matches!(arguments.format, Format::Json | Format::Sarif) {
        withhold_secret_fixes(&mut outcome.report, &workload.requests());
    }
    if !matches!(arguments.format, Format::Json) {
        // These are among what was not checked too.
        outcome.report.notices.retain(|notice| !outcome.failures.contains(notice));
    }
    let fail_on = arguments.fail_on.or(workload.settings.fail_on).unwrap_or_default();
    print(&outcome, &workload.requests(), arguments, Detail::new(arguments.verbose, fail_on))?;
    outcome.failures.iter().for_each(|failure| console::complain(failure));
    Ok(outcome.status(fail_on))
}

fn print(
    outcome: &Outcome,
    requests: &[&Request],
    arguments: &Check,
    detail: Detail,
) -> Result<()> {
    let report = &outcome.report;
    let annotate = |commands: String| {
        console::emit(commands.as_bytes())?;
        console::show(&summary(report, detail))
    };
    match arguments.format {
        Format::Text => console::show(&text::render(report, requests, detail)),
        Format::Json => console::emit_json(report),
        Format::Sarif => console::emit_json(&sarif::log(report, outcome.is_complete(), detail)),
        Format::Github => annotate(annotations::github(report, detail)),
        Format::AzurePipelines => annotate(annotations::azure_pipelines(report, detail)),
        Format::Markdown => {
            let may_be_brief =
                arguments.before.new_only && outcome.is_complete() && !outcome.has_additions;
            let line = may_be_brief.then(|| comment::nothing_new(report, requests)).flatten();
            console::emit(line.unwrap_or_else(|| comment::render(report)).as_bytes())
        }
    }
}

fn write_baseline(workload: &Workload, path: &Path) -> Result<Status> {
    let file = name::of(path);
    if file == name::STDIN || workload.targets.iter().any(|target| target == name::STDIN) {
        return Err(Failure("A baseline is a file about files, so `-` cannot be used.".into()));
    }
    // Whatever else is at that path is refused here, and so never overwritten.
    let is_there = name::real(&file).exists();
    let mut baseline = if is_there { Baseline::open(&Disk, &file)? } else { Baseline::new(&file) };
    let reports = parts(workload);
    let checked = workload.jobs.iter().zip(&reports).filter(|(_, it)| it.refusal.is_none());
    let checked = checked.map(|(job, report)| (&job.unit, &job.request.options, report));
    baseline.record(&checked.collect::<Vec<_>>());
    let outcome = Outcome::merged(workload, reports);
    if outcome.report.refusal.is_none() {
        write(&file, &baseline.to_text())?;
        console::tell(&format!("Wrote `{file}`, having found {}.", outcome.report.tally()));
    }
    outcome.failures.iter().for_each(|failure| console::complain(failure));
    Ok(if outcome.is_complete() { Status::Clean } else { Status::Refused })
}
