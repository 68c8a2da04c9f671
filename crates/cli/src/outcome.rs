//! Analyses every unit and merges the reports into one.

use vmsslint_core::{
    FRONTENDS, Format, Report, Role, Safety, Unchecked, UncheckedKind, analyze_part, conclude,
    joined,
};
use vmsslint_workspace::{FailOn, name};

use crate::exit::Status;
use crate::parallel;
use crate::readers::Readers;
use crate::workload::{Job, Workload};

pub(crate) struct Outcome {
    pub(crate) report: Report,
    /// What could not be read or was refused. The report has these as notices or as its refusal.
    pub(crate) failures: Vec<String>,
    /// Whether a comparison has scale sets in a unit without an earlier state, which get no update.
    pub(crate) has_additions: bool,
}

/// The report on each job, without the findings in its baseline.
pub(crate) fn parts(workload: &Workload) -> Vec<Report> {
    parallel::map(&workload.jobs, |job| {
        let mut report = analyze_part(&job.request);
        if let Some(baseline) = &job.baseline {
            baseline.apply(&job.unit, &job.request.options, &mut report);
        }
        report
    })
}

impl Outcome {
    pub(crate) fn of(workload: &Workload) -> Self {
        let mut reports = parts(workload);
        Readers::weigh_unedited(workload, Safety::Safe, &mut reports);
        Self::merged(workload, reports)
    }

    pub(crate) fn merged(workload: &Workload, mut reports: Vec<Report>) -> Self {
        let mut has_additions = false;
        let was_checked = reports.iter().any(|report| report.refusal.is_none());
        let mut failures: Vec<_> = workload.loader.failures.iter().cloned().collect();
        // A fault in the options is refused once for each unit, in the same words.
        let is_unanimous = reports.windows(2).all(|pair| pair[0].refusal == pair[1].refusal);
        for (job, report) in workload.jobs.iter().zip(&mut reports) {
            if let Some(refusal) = report.refusal.clone() {
                failures.push(if is_unanimous { refusal } else { about(job, &refusal) });
            }
            failures.extend(passed_over(report));
            if workload.is_compared && report.updates.is_none() && !report.scale_sets.is_empty() {
                let notice = "There is no earlier state, so its scale sets count as new.";
                report.notices.push(about(job, notice));
                has_additions = true;
            }
            if workload.jobs.len() > 1 && !job.unit.place.is_empty() {
                for update in report.updates.iter_mut().flatten() {
                    update.root.get_or_insert_with(|| job.unit.place.clone());
                }
            }
        }
        let mut outcome = Self { report: joined(reports), failures, has_additions };
        outcome.failures.dedup();
        outcome.report.unchecked.extend(workload.loader.skipped.iter().cloned());
        outcome.conclude(was_checked);
        outcome
    }

    /// Whether everything could be read, and no limit left a scale set unchecked.
    pub(crate) fn is_complete(&self) -> bool {
        let mut kinds = self.report.unchecked.iter().map(|entry| entry.kind);
        self.failures.is_empty() && kinds.all(|kind| kind != UncheckedKind::Limit)
    }

    pub(crate) fn status(&self, fail_on: FailOn) -> Status {
        if !self.is_complete() {
            Status::Refused
        } else if self.report.findings.iter().any(|finding| fail_on.includes(finding.severity)) {
            Status::Findings
        } else {
            Status::Clean
        }
    }

    fn conclude(&mut self, was_checked: bool) {
        let report = &mut self.report;
        if !was_checked && !self.failures.is_empty() {
            report.refusal = Some(self.failures.join(" "));
            return;
        }
        for failure in &self.failures {
            if !report.unchecked.iter().any(|entry| entry.reason == *failure) {
                let remedy = "Correct that, or name paths that leave it out.";
                report.unchecked.push(Unchecked::new(UncheckedKind::File, failure, remedy));
            }
        }
        if was_checked {
            conclude(report);
        } else {
            let no_input =
                "No scale set was found, nor any Terraform or Bicep file, ARM template or plan.";
            report.notices.push(no_input.into());
        }
        for failure in &self.failures {
            if !report.notices.contains(failure) {
                report.notices.push(failure.clone());
            }
        }
    }
}

fn about(job: &Job, sentence: &str) -> String {
    format!("`{}`: {sentence}", name::path(&job.unit.place).display())
}

/// The engine leaves out a file that is no text, but Terraform would stop at it.
fn passed_over(report: &Report) -> impl Iterator<Item = String> {
    let is_passed_over = |file: &String| {
        matches!(
            FRONTENDS.role_of_name(file),
            Some(Role::Configuration | Role::Unit | Role::Variables)
        ) && report.inputs.iter().any(|it| it.file == *file && it.format == Format::Other)
    };
    let whole_files = report.unchecked.iter().filter(|entry| entry.range.is_none());
    let entries = whole_files.filter(move |entry| entry.file.as_ref().is_some_and(is_passed_over));
    entries.map(|entry| entry.reason.clone())
}
