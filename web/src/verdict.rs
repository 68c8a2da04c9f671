//! The headline of the results. It is green only when nothing is left open.

use vmsslint_api::{Report, Severity};

use crate::listing::{SEVERITIES, count};
use crate::stand_in::WITHHELD;
use crate::workspace::Workspace;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// A class of `theme.css`.
    pub tone: &'static str,
    pub headline: String,
    /// How much was checked, and how much was not.
    pub scope: String,
    /// The text is from a link whose sender saw other findings.
    pub lacks_secrets: bool,
}

impl Verdict {
    pub fn of(report: &Report, workspace: &Workspace) -> Self {
        let number_of =
            |severity| report.findings.iter().filter(|it| it.severity == severity).count();
        let is_counted = |&it: &Severity| it != Severity::Advice && number_of(it) > 0;
        let found: Vec<_> = SEVERITIES.into_iter().filter(is_counted).collect();
        let counts: Vec<_> = found.iter().map(|&it| count(number_of(it), it.name())).collect();
        let counts = counts.join(", ");

        let mut scope = Vec::new();
        if !report.undecided.is_empty() {
            scope.push(format!("{} undecided", count(report.undecided.len(), "check")));
        }
        if !report.unchecked.is_empty() {
            scope.push(format!("{} not checked", count(report.unchecked.len(), "thing")));
        }
        let lacks_secrets = workspace.documents().any(|it| it.text.contains(WITHHELD));
        let is_open = lacks_secrets || !scope.is_empty();
        let has_scale_set = !report.scale_sets.is_empty();
        // What a scale set that is switched off leaves undecided is not listed.
        let is_all_off = report.scale_sets.iter().all(|it| !it.enabled);
        if has_scale_set {
            scope.insert(0, format!("{} checked", count(report.scale_sets.len(), "scale set")));
        }
        let (tone, headline) = match (found.first(), &report.explanation) {
            _ if report.refusal.is_some() => ("error", "Not checked"),
            (Some(severity), _) => (severity.name(), counts.as_str()),
            _ if !report.unchecked.is_empty() => ("warning", "Not everything was checked"),
            (None, Some(_)) if has_scale_set => ("advice", "No cause of the error was found"),
            (None, Some(_)) => ("advice", "An error message"),
            _ if !has_scale_set => ("advice", "No scale set found"),
            _ if is_all_off => ("advice", "No scale set is switched on"),
            _ if workspace.comparing && workspace.before.is_blank() => {
                ("advice", "Nothing to compare with yet")
            }
            _ if is_open => ("advice", "No problems in what could be checked"),
            _ => ("good", "No problems found"),
        };
        Self { tone, headline: headline.to_owned(), scope: scope.join(" · "), lacks_secrets }
    }
}
