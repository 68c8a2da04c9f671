//! The report as a comment on a pull request.

use std::collections::HashSet;

use vmsslint_core::{File, Report, Request, Unchecked, markdown_within};

use super::escape::inert;

/// GitHub takes 65,536 characters. The rest is for whoever posts the comment to add to.
const MOST_BYTES: usize = 60_000;

pub(crate) fn render(report: &Report) -> String {
    inert(&markdown_within(report, MOST_BYTES))
}

/// One line for a report of only the new findings, if the change gives a reviewer nothing to read.
pub(crate) fn nothing_new(report: &Report, requests: &[&Request]) -> Option<String> {
    let is_quiet = report.findings.is_empty()
        && report.updates.iter().flatten().all(|update| update.changes.is_empty())
        && !leaves_the_change_unchecked(report, requests);
    let gaps = match report.unchecked.len() {
        0 => String::new(),
        1 => ", but 1 thing was not checked. `vmsslint check` names it".into(),
        count => {
            format!(", but {count} things were not checked. `vmsslint check` names them")
        }
    };
    let found = match report.scale_sets.len() {
        0 => "no scale set".into(),
        1 => "no change to the 1 scale set".into(),
        count => format!("no change to the {count} scale sets"),
    };
    is_quiet.then(|| format!("**vmsslint:** no new findings and {found}{gaps}.\n"))
}

/// Whether something was not checked in a root module or template that the change touches.
fn leaves_the_change_unchecked(report: &Report, requests: &[&Request]) -> bool {
    let (changed, same): (Vec<&Request>, Vec<_>) =
        requests.iter().partition(|request| texts(&request.files) != texts(&request.before));
    let [changed, same] = [changed, same].map(|requests| -> HashSet<_> {
        requests.iter().flat_map(|request| &request.files).map(|file| &file.name).collect()
    });
    let is_touched = |entry: &Unchecked| match &entry.file {
        Some(file) if same.contains(file) => changed.contains(file),
        _ => !changed.is_empty(),
    };
    report.unchecked.iter().any(is_touched)
}

/// The state before may be in another folder, so names do not count.
fn texts(files: &[File]) -> Vec<&str> {
    let mut texts: Vec<_> = files.iter().map(|file| file.text.as_str()).collect();
    texts.sort_unstable();
    texts
}
