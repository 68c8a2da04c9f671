//! Analyses every unit and merges the reports into one.

use std::collections::{BTreeSet, HashSet};

use vmsslint_core::{
    FRONTENDS, Finding, Format, Report, Role, Safety, Unchecked, UncheckedKind, analyze_part,
    build, conclude, unchecked_in_all,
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

/// The reports on several units as one, without their refusals.
pub(crate) fn joined(reports: Vec<Report>) -> Report {
    let mut total = build!(Report { version: 1, unchecked: unchecked_in_all(&reports) });
    reports.into_iter().for_each(|report| absorb(&mut total, report));
    drop_repeats(&mut total);
    total
}

fn absorb(total: &mut Report, part: Report) {
    total.scale_sets.extend(part.scale_sets);
    total.undecided.extend(part.undecided);
    total.findings.extend(part.findings);
    total.inputs.extend(part.inputs);
    total.notices.extend(part.notices);
    if let Some(updates) = part.updates {
        total.updates.get_or_insert_default().extend(updates);
    }
    if let Some(count) = part.baselined {
        *total.baselined.get_or_insert(0) += count;
    }
    total.explanation = total.explanation.take().or(part.explanation);
}

/// A module that several root modules call is in the report of each.
fn drop_repeats(report: &mut Report) {
    let mut scale_sets = HashSet::new();
    report.scale_sets.retain(|set| {
        scale_sets.insert((
            set.file.clone(),
            set.range,
            set.name.clone(),
            set.provider.clone(),
            set.enabled,
        ))
    });
    let mut notices = HashSet::new();
    report.notices.retain(|notice| notices.insert(notice.clone()));
    let mut inputs = HashSet::new();
    report.inputs.retain(|input| inputs.insert(input.file.clone()));
    report.undecided = BTreeSet::from_iter(report.undecided.drain(..)).into_iter().collect();
    report.findings.sort_by(|a, b| identity(a).cmp(&identity(b)));
    report.findings.dedup_by(|repeat, kept| {
        let is_same = identity(repeat) == identity(kept) && repeat.related == kept.related;
        if is_same {
            kept.environments.append(&mut repeat.environments);
            kept.environments.sort();
            kept.environments.dedup();
        }
        is_same
    });
}

fn identity(finding: &Finding) -> impl Ord {
    let Finding { file, range, severity, rule, message, resource, .. } = finding;
    (file, range.start, severity, rule, range.end, message, resource)
}
