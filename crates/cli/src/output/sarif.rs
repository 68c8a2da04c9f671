//! The report as SARIF 2.1.0, for code scanning services and editors.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};
use vmsslint_core::{
    Finding, Fix, Range, Report, RuleInfo, Severity, Side, Unchecked, UncheckedKind, rules,
};
use vmsslint_workspace::fingerprint;

use super::detail::Detail;
use super::sentence;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

pub(crate) fn log(report: &Report, is_complete: bool, detail: Detail) -> Value {
    let shown: Vec<_> =
        report.findings.iter().filter(|finding| detail.shows(finding.severity)).collect();
    let used: BTreeSet<_> = shown.iter().map(|finding| finding.rule.as_str()).collect();
    let rules: Vec<_> = rules().iter().filter(|r| used.contains(&*r.name)).map(rule).collect();
    // Findings that are alike in all but their places are numbered.
    let mut alike = HashMap::<_, usize>::new();
    let numbered = |finding: &&Finding| {
        let fingerprint = fingerprint(finding);
        let count = alike.entry(fingerprint.clone()).or_default();
        *count += 1;
        result(finding, &format!("{fingerprint}:{count}"))
    };
    let results: Vec<_> = shown.iter().map(numbered).collect();
    let driver =
        json!({ "name": "vmsslint", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": is_complete,
                "toolExecutionNotifications": notifications(report),
            }],
            "results": results,
        }],
    })
}

fn notifications(report: &Report) -> Vec<Value> {
    let notification = |level, text: &str| json!({ "level": level, "message": message(text) });
    let refusal = report.refusal.iter().map(|text| notification("error", text));
    let notices = report.notices.iter().map(|text| notification("warning", text));
    refusal.chain(report.unchecked.iter().map(unchecked)).chain(notices).collect()
}

fn unchecked(entry: &Unchecked) -> Value {
    let place = entry.file.iter().map(|file| {
        let mut place = json!({ "artifactLocation": { "uri": uri(file) } });
        if let Some(range) = entry.range {
            place = location(file, range, entry.side);
        }
        json!({ "physicalLocation": place })
    });
    json!({
        "level": if entry.kind == UncheckedKind::Limit { "error" } else { "warning" },
        "message": message(&format!("{} {}", entry.reason, entry.remedy)),
        "locations": place.collect::<Vec<_>>(),
        "properties": { "kind": entry.kind },
    })
}

fn rule(rule: &RuleInfo) -> Value {
    let mut descriptor = json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary },
        "fullDescription": { "text": rule.explanation.split("\n\n").next() },
        "help": { "text": rule.explanation, "markdown": rule.explanation },
        "defaultConfiguration": { "level": level(rule.severity) },
        "properties": { "tags": [rule.family] },
    });
    if let Some(source) = rule.sources.first() {
        descriptor["helpUri"] = json!(source);
    }
    descriptor
}

fn result(finding: &Finding, fingerprint: &str) -> Value {
    let mut text = sentence::in_full(finding);
    if finding.side.is_some() {
        text += &format!(" (At line {} before the change.)", finding.range.start.line);
    }
    let related = finding.related.iter().zip(1..).map(|(related, id)| {
        let place = location(&related.file, related.range, related.side);
        json!({ "id": id, "physicalLocation": place, "message": message(&related.message) })
    });
    let fixes = finding.fixes.iter().filter(|fix| !fix.edits.is_empty());
    json!({
        "ruleId": finding.rule,
        "level": level(finding.severity),
        "message": message(&text),
        "locations": [{ "physicalLocation": location(&finding.file, finding.range, finding.side) }],
        "partialFingerprints": { "vmsslint/v1": fingerprint },
        "relatedLocations": related.collect::<Vec<_>>(),
        "fixes": fixes.map(fix).collect::<Vec<_>>(),
        "properties": { "severity": finding.severity, "stage": finding.stage },
    })
}

fn fix(fix: &Fix) -> Value {
    let mut by_file: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for edit in &fix.edits {
        by_file.entry(&edit.file).or_default().push(json!({
            "deletedRegion": region(edit.range),
            "insertedContent": { "text": edit.text },
        }));
    }
    let changes = by_file.into_iter().map(|(file, replacements)| {
        json!({ "artifactLocation": { "uri": uri(file) }, "replacements": replacements })
    });
    json!({
        "description": message(&fix.title),
        "artifactChanges": changes.collect::<Vec<_>>(),
        "properties": { "safety": fix.safety, "notes": fix.notes },
    })
}

/// A place in the text from before a change has no lines in the files that a viewer shows. Code
/// scanning needs a region all the same, so it gets the first line.
fn location(file: &str, range: Range, side: Option<Side>) -> Value {
    let region = if side.is_none() { region(range) } else { json!({ "startLine": 1 }) };
    json!({ "artifactLocation": { "uri": uri(file) }, "region": region })
}

fn region(Range { start, end, .. }: Range) -> Value {
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

/// In a SARIF message `{0}` is a placeholder and `[text](target)` a link. So braces are doubled,
/// and brackets are escaped where a link could form.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    if !text.contains("](") {
        return json!({ "text": text });
    }
    json!({ "text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") })
}

fn level(severity: Severity) -> &'static str {
    if severity <= Severity::Warning { severity.name() } else { "note" }
}

fn uri(file: &str) -> String {
    let is_absolute = std::path::Path::new(file).is_absolute();
    let mut uri = String::from(if is_absolute { "file:///" } else { "" });
    for byte in file.trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) || (is_absolute && byte == b':')
        {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
