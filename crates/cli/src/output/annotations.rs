//! Findings as the logging commands of GitHub Actions and Azure Pipelines.

use vmsslint_core::{Range, Report, Severity, Unchecked, UncheckedKind};

use super::detail::Detail;
use super::escape::{inert, visible};
use super::text::remarks;

/// One annotation's text and severity, with its rule and its place in the present files.
struct Entry<'a> {
    severity: Severity,
    lines: Vec<String>,
    rule: Option<&'a str>,
    place: Option<(&'a str, Range)>,
}

pub(crate) fn github(report: &Report, detail: Detail) -> String {
    let data = |text: &str| inert(&visible(text)).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let command = |entry: Entry| {
        let level = match entry.severity {
            Severity::Error | Severity::Warning => entry.severity.name(),
            _ => "notice",
        };
        let mut properties = format!("title={}", entry.rule.unwrap_or("vmsslint"));
        if let Some((file, range)) = entry.place {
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
        properties.extend(entry.rule.map(|rule| format!("code={rule};")));
        if let Some((file, range)) = entry.place {
            let (path, line, column) = (property(file), range.start.line, range.start.column);
            properties += &format!("sourcepath={path};linenumber={line};columnnumber={column};");
        }
        // An encoded line break would reach the log as a real one.
        format!("##vso[task.logissue {properties}]{}\n", data(&entry.lines.join(" | ")))
    };
    entries(report, detail).map(command).collect()
}

fn entries(report: &Report, detail: Detail) -> impl Iterator<Item = Entry<'_>> {
    let shown = report.findings.iter().filter(move |finding| detail.shows(finding.severity));
    let findings = shown.map(|finding| {
        let remarks = remarks(finding).into_iter();
        let remarks = remarks.map(|(label, text)| format!("{label}: {}", text.replace('\n', " ")));
        let lines = std::iter::once(finding.message.clone()).chain(remarks).collect();
        let place = finding.side.is_none().then_some((&*finding.file, finding.range));
        Entry { severity: finding.severity, lines, rule: Some(&finding.rule), place }
    });
    let general = |severity| {
        move |text: &String| Entry { severity, lines: vec![text.clone()], rule: None, place: None }
    };
    findings
        .chain(report.unchecked.iter().map(unchecked))
        .chain(report.refusal.iter().map(general(Severity::Error)))
        .chain(report.notices.iter().map(general(Severity::Warning)))
}

fn unchecked(entry: &Unchecked) -> Entry<'_> {
    let is_fatal = entry.kind == UncheckedKind::Limit;
    Entry {
        severity: if is_fatal { Severity::Error } else { Severity::Warning },
        lines: vec![entry.reason.clone(), format!("help: {}", entry.remedy)],
        rule: None,
        place: entry.file.as_deref().zip(entry.range).filter(|_| entry.side.is_none()),
    }
}
