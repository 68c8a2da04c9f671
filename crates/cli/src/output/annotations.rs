//! Findings as the logging commands of GitHub Actions and Azure Pipelines.

use vmsslint_core::{Finding, Report, Severity};

use super::Detail;
use super::escape::{inert, visible};
use super::text::remarks;

/// One annotation's text and severity, with the finding that it is for.
struct Entry<'a> {
    severity: Severity,
    lines: Vec<String>,
    finding: Option<&'a Finding>,
}

pub(crate) fn github(report: &Report, detail: Detail) -> String {
    let data = |text: &str| inert(&visible(text)).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let command = |entry: Entry| {
        let level = match entry.severity {
            Severity::Error | Severity::Warning => entry.severity.name(),
            _ => "notice",
        };
        let mut properties = format!("title={}", entry.finding.map_or("vmsslint", |f| &f.rule));
        if let Some(Finding { file, range, side: None, .. }) = entry.finding {
            let (start, end) = (range.start, range.end);
            properties +=
                &format!(",file={},line={},endLine={}", property(file), start.line, end.line);
            // GitHub takes columns only within one line.
            if start.line == end.line {
                properties += &format!(",col={},endColumn={}", start.column, end.column);
            }
        }
        let lines: Vec<_> = entry.lines.iter().map(|line| data(line)).collect();
        format!("::{level} {properties}::{}\n", lines.join("%0A"))
    };
    entries(report, detail).map(command).collect()
}

pub(crate) fn azure_pipelines(report: &Report, detail: Detail) -> String {
    let data = |text: &str| inert(&visible(text)).replace('%', "%AZP25");
    let property = |text: &str| data(text).replace(';', "%3B").replace(']', "%5D");
    let command = |entry: Entry| {
        // Azure Pipelines knows no milder kind.
        let level = if entry.severity == Severity::Error { "error" } else { "warning" };
        let mut properties = format!("type={level};");
        properties.extend(entry.finding.map(|finding| format!("code={};", finding.rule)));
        if let Some(Finding { file, range, side: None, .. }) = entry.finding {
            let (path, line, column) = (property(file), range.start.line, range.start.column);
            properties += &format!("sourcepath={path};linenumber={line};columnnumber={column};");
        }
        // An encoded line break would reach the log as a real one.
        format!("##vso[task.logissue {properties}]{}\n", data(&entry.lines.join(" | ")))
    };
    entries(report, detail).map(command).collect()
}

fn entries(report: &Report, detail: Detail) -> impl Iterator<Item = Entry<'_>> {
    let shown = report.findings.iter().filter(move |finding| detail.shows(finding));
    let findings = shown.map(|finding| {
        let remarks = remarks(finding).into_iter();
        let remarks = remarks.map(|(label, text)| format!("{label}: {}", text.replace('\n', " ")));
        let lines = std::iter::once(finding.message.clone()).chain(remarks).collect();
        Entry { severity: finding.severity, lines, finding: Some(finding) }
    });
    let general = |severity| {
        move |text: &String| Entry { severity, lines: vec![text.clone()], finding: None }
    };
    findings
        .chain(report.refusal.iter().map(general(Severity::Error)))
        .chain(report.notices.iter().map(general(Severity::Warning)))
}
