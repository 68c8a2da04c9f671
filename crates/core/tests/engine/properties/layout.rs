use vmsslint_core::{Report, analyze};

use super::{for_each_case, ranges_fit, require};
use crate::support::with_files;
use crate::vary::laid_out;

#[test]
fn layout_line_ends_and_comments_change_no_finding() {
    for_each_case(|case, random| {
        // Where text is broken, what is left of it depends on its lines.
        if case.fails && case.rule == "syntax-error" {
            return Ok(());
        }
        let files = case.request.files.iter().map(|file| laid_out(file, random)).collect();
        let varied = with_files(&case.request, files);
        let (plain, report) = (analyze(&case.request), analyze(&varied));
        let (expected, found) = (substance(&plain), substance(&report));
        require(found == expected, &varied, || format!("{found:?} is not {expected:?}"))?;
        ranges_fit(&varied, &report)
    });
}

/// All of a report but its places.
fn substance(report: &Report) -> Vec<String> {
    let findings = report.findings.iter().map(|finding| {
        // A fix that takes a comment along needs review.
        let fixes: Vec<_> = finding.fixes.iter().map(|fix| &fix.title).collect();
        format!("{} {}: {} {fixes:?}", finding.severity.name(), finding.rule, finding.message)
    });
    let undecided = report.undecided.iter().map(|check| format!("{}?", check.rule));
    let mut all: Vec<_> = findings.chain(undecided).chain(report.refusal.clone()).collect();
    all.sort();
    all
}
