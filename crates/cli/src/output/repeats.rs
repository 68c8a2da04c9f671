//! Folds the findings of a rule that has many, so that they do not bury the others.

use std::collections::BTreeMap;

use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE as BOLD;
use vmsslint_core::{Finding, Report};

use super::detail::Detail;
use super::escape::visible;
use super::sentence::with_environments;

/// How many of them are still shown in full.
const IN_FULL: usize = 3;

/// The findings to show in full, and a section on the rest of each rule's.
pub(super) fn fold(report: &Report, detail: Detail) -> (Vec<&Finding>, String) {
    let mut repeats = BTreeMap::new();
    for (severity, rule, count) in report.counts_by_rule() {
        if count > Report::FEW && !detail.is_full() {
            repeats.insert((severity, rule), Vec::new());
        }
    }
    let mut in_full = Vec::new();
    for finding in report.findings.iter().filter(|finding| detail.shows(finding.severity)) {
        let alike = repeats.get_mut(&(finding.severity, &*finding.rule));
        let is_folded = alike.is_some_and(|alike| {
            alike.push(finding);
            alike.len() > IN_FULL
        });
        in_full.extend((!is_folded).then_some(finding));
    }
    let rest = repeats.values().filter_map(|alike| alike.get(IN_FULL..));
    (in_full, rest.map(|rest| section(rest, detail)).collect())
}

fn section(rest: &[&Finding], detail: Detail) -> String {
    let Finding { severity, rule, .. } = rest[0];
    let lines = detail.for_repeats_of(rest[0]).list(rest.iter().map(|finding| line(finding)));
    let title = format!("{}[{rule}]: {} more", severity.name(), rest.len());
    format!("{BOLD}{title}{BOLD:#}, which --verbose shows in full\n{}\n\n", lines.join("\n"))
}

fn line(finding: &Finding) -> String {
    let Finding { file, range, side, message, .. } = finding;
    let side = if side.is_some() { "(before) " } else { "" };
    let line = format!("  {side}{file}:{}:{}: {message}", range.start.line, range.start.column);
    visible(&with_environments(&line, finding))
}
