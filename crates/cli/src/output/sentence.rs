//! A finding as running text, for a place that has no room for more.

use vmsslint_core::Finding;

/// Its message and its help.
pub(crate) fn in_full(finding: &Finding) -> String {
    with_environments(format!("{} {}", finding.message, finding.help).trim_end(), finding)
}

pub(super) fn with_environments(text: &str, finding: &Finding) -> String {
    match &finding.environments[..] {
        [] => text.to_owned(),
        names => format!("{text} (With {}.)", names.join(", ")),
    }
}
