use vmsslint_core::{Finding, Severity};

/// How much is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Advice and undecided checks are counted, and not listed.
    Folded,
    Full,
}

impl Detail {
    pub(crate) fn shows(self, finding: &Finding) -> bool {
        self == Self::Full || finding.severity != Severity::Advice
    }
}
