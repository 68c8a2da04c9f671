//! Findings, and what was not checked, as diagnostics.

use gen_lsp_types::{
    Code, CodeDescription, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Range, Uri,
};
use vmsslint_core::{Finding, Related, Severity, Unchecked, UncheckedKind, joined};
use vmsslint_workspace::name;

use super::documents::Documents;
use super::places::Places;
use super::project::Project;
use super::reference::Reference;
use crate::output::sentence;

pub(super) fn of_project(
    project: &Project,
    documents: &Documents,
    reference: &Reference,
) -> Vec<(Uri, Diagnostic)> {
    let places = Places::of(project, documents);
    let report = joined(project.checks.iter().map(|it| it.report.clone()).collect());
    let findings = report.findings.iter().filter_map(|it| of_finding(it, &places, reference));
    let unchecked = report.unchecked.iter().filter_map(|it| of_unchecked(it, &places));
    let mut all: Vec<_> = findings.chain(unchecked).collect();
    // Without these, a file that was not checked would look clean.
    for document in documents.all() {
        let readers = project.readers(&name::of(&document.path));
        let failures = readers.iter().flat_map(|it| &it.failures);
        all.extend(failures.map(|it| (document.uri.clone(), of_failure(it))));
    }
    for (name, reason) in &project.unusable {
        all.extend(documents.get(name).map(|it| (it.uri.clone(), of_failure(reason))));
    }
    all
}

pub(super) fn of_finding(
    finding: &Finding,
    places: &Places<'_>,
    reference: &Reference,
) -> Option<(Uri, Diagnostic)> {
    let place = places.location(&finding.file, finding.range)?;
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Question => DiagnosticSeverity::Information,
        _ => DiagnosticSeverity::Hint,
    };
    let related = |it: &Related| {
        let location = places.location(&it.file, it.range)?;
        Some(DiagnosticRelatedInformation { location, message: it.message.clone() })
    };
    let diagnostic = Diagnostic {
        code: Some(Code::String(finding.rule.clone())),
        code_description: reference.link(&finding.rule).map(|href| CodeDescription { href }),
        related_information: Some(finding.related.iter().filter_map(related).collect()),
        ..plain(place.range, severity, sentence::in_full(finding))
    };
    Some((place.uri, diagnostic))
}

pub(super) fn of_failure(failure: &str) -> Diagnostic {
    plain(Range::default(), DiagnosticSeverity::Warning, format!("Not checked in full. {failure}"))
}

fn of_unchecked(entry: &Unchecked, places: &Places<'_>) -> Option<(Uri, Diagnostic)> {
    let place = places.location(entry.file.as_ref()?, entry.range.unwrap_or_default())?;
    let is_limit = entry.kind == UncheckedKind::Limit;
    let severity = if is_limit { DiagnosticSeverity::Warning } else { DiagnosticSeverity::Hint };
    Some((place.uri, plain(place.range, severity, format!("{} {}", entry.reason, entry.remedy))))
}

fn plain(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    let (severity, source) = (Some(severity), Some("vmsslint".into()));
    Diagnostic { range, severity, source, message: message.into(), ..Diagnostic::default() }
}
