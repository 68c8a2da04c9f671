//! How much of a report is shown.

use vmsslint_core::{Finding, Severity};
use vmsslint_workspace::FailOn;

/// The most items that a list has before it is cut short.
const LISTED: usize = 10;

#[derive(Clone, Copy)]
pub(crate) enum Detail {
    /// Advice and undecided checks are only counted, and long lists are cut short.
    Folded(FailOn),
    Full,
}

impl Detail {
    pub(crate) fn new(is_verbose: bool, fail_on: FailOn) -> Self {
        let is_full = is_verbose || fail_on.includes(Severity::Advice);
        if is_full { Self::Full } else { Self::Folded(fail_on) }
    }

    pub(crate) fn is_full(self) -> bool {
        matches!(self, Self::Full)
    }

    pub(crate) fn shows(self, severity: Severity) -> bool {
        self.is_full() || severity != Severity::Advice
    }

    /// Errors, and whatever else fails the run, are never only counted.
    pub(super) fn for_repeats_of(self, finding: &Finding) -> Self {
        match self {
            Self::Folded(fail_on)
                if finding.severity != Severity::Error && !fail_on.includes(finding.severity) =>
            {
                self
            }
            _ => Self::Full,
        }
    }

    /// The items of a list, or the first of them and a count of the rest.
    pub(super) fn list(self, items: impl Iterator<Item = String>) -> Vec<String> {
        let mut items: Vec<_> = items.collect();
        if !self.is_full() && items.len() > LISTED + 1 {
            let more = items.split_off(LISTED).len();
            items.push(format!("  and {more} more. --verbose lists them."));
        }
        items
    }
}
