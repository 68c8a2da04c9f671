//! Takes the fixes that would show a secret out of a report, which may end up in a build log.
//! Masking them would not do: a program that applied one would write the mask into the file.

use std::collections::BTreeSet;

use vmsslint_core::{Concealer, Finding, Fix, Report, Request, Safety, Severity};

use super::mask::Secrets;

pub(crate) fn withhold_secret_fixes(report: &mut Report, requests: &[&Request]) {
    let records = report.findings.iter().flat_map(|it| &it.question).flat_map(|it| &it.records);
    let fixes = report.findings.iter().flat_map(|finding| &finding.fixes).chain(records);
    let fixes = fixes.filter(|fix| Concealer::may_be_repeated_in(fix));
    let edited: BTreeSet<_> = fixes.flat_map(|fix| &fix.edits).map(|edit| &edit.file).collect();
    let mut requests = requests.to_vec();
    requests.retain(|request| request.files.iter().any(|file| edited.contains(&file.name)));
    let secrets = Secrets::of(&requests);
    for finding in &mut report.findings {
        // There is a record for each answer or for none.
        if let Some(question) = &mut finding.question
            && question.records.iter().any(|record| secrets.are_repeated_in(record))
        {
            question.records.clear();
        }
        for (index, fix) in std::mem::take(&mut finding.fixes).into_iter().enumerate() {
            if secrets.are_repeated_in(&fix) {
                let note = note(finding, &fix, index == 0);
                finding.help = format!("{} {note}", finding.help).trim_start().to_owned();
            } else {
                finding.fixes.push(fix);
            }
        }
    }
}

/// Says where to get the fix. `vmsslint fix` takes the first fix of each error and warning.
fn note(finding: &Finding, fix: &Fix, is_first: bool) -> String {
    let is_applied = is_first && finding.severity <= Severity::Warning;
    let source = match fix.safety {
        Safety::Safe if is_applied => "`vmsslint fix` applies it",
        Safety::Review if is_applied => "`vmsslint fix --review` applies it",
        _ => "`vmsslint fix` does not choose it, but the web page offers it",
    };
    format!("The fix \"{}\" is left out here because it holds a secret; {source}.", fix.title)
}
