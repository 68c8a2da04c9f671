//! Which findings the list shows, and in what order.

use vmsslint_api::{Finding, Report, Severity, Stage};

use crate::document::title;

/// The most severe first.
pub const SEVERITIES: [Severity; 4] =
    [Severity::Error, Severity::Warning, Severity::Question, Severity::Advice];

/// How many findings are drawn at a time.
pub const PAGE_SIZE: usize = 50;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub severity: Option<Severity>,
    pub query: String,
    pub grouping: Grouping,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    None,
    Rule,
    File,
}

pub struct Group<'a> {
    /// Empty for the findings that stand in no group.
    pub title: &'a str,
    /// Places in the report's list.
    pub members: Vec<usize>,
}

impl Filter {
    /// The findings that pass, the most severe first. Ungrouped advice gets a group of its own.
    pub fn groups<'a>(&self, findings: &'a [Finding]) -> Vec<Group<'a>> {
        let mut groups: Vec<Group> = Vec::new();
        for severity in SEVERITIES {
            for (index, finding) in findings.iter().enumerate() {
                if finding.severity != severity || !self.admits(finding) {
                    continue;
                }
                let title = self.group_of(finding);
                match groups.iter_mut().rfind(|group| group.title == title) {
                    Some(group) => group.members.push(index),
                    None => groups.push(Group { title, members: vec![index] }),
                }
            }
        }
        groups
    }

    fn admits(&self, finding: &Finding) -> bool {
        let resource = finding.resource.as_deref().unwrap_or_default();
        self.severity.is_none_or(|severity| severity == finding.severity)
            && matches(&self.query, &[&finding.rule, &finding.message, &finding.file, resource])
    }

    fn group_of<'a>(&self, finding: &'a Finding) -> &'a str {
        match self.grouping {
            Grouping::Rule => &finding.rule,
            Grouping::File => title(&finding.file),
            Grouping::None if finding.severity == Severity::Advice && self.severity.is_none() => {
                "Advice"
            }
            Grouping::None => "",
        }
    }
}

/// Whether a finding's message says what a rollout chart shows. Its card is there for its fixes.
pub fn is_charted(report: &Report, finding: &Finding) -> bool {
    let charted = report.updates.iter().flatten().filter(|it| it.rollout.is_some());
    let mut changes = charted.flat_map(|it| &it.changes);
    (finding.severity, finding.stage) == (Severity::Warning, Stage::Update)
        && changes.any(|it| it.range == finding.range && it.file == finding.file)
}

/// Whether each word of a query is in one of the texts, in any letter case.
fn matches(query: &str, texts: &[&str]) -> bool {
    query.split_ascii_whitespace().all(|word| {
        let word = word.to_ascii_lowercase();
        texts.iter().any(|text| text.to_ascii_lowercase().contains(&word))
    })
}

/// A number with its noun, such as "1 error" or "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use vmsslint_api::build;

    use super::*;

    fn listed(filter: &Filter) -> Vec<(String, Vec<usize>)> {
        let findings = [
            (Severity::Advice, "no-zones"),
            (Severity::Warning, "old-image"),
            (Severity::Error, "bad-name"),
            (Severity::Warning, "bad-name"),
        ]
        .map(|(severity, rule)| build!(Finding { severity, rule: rule.to_owned() }));
        let groups = filter.groups(&findings);
        groups.into_iter().map(|group| (group.title.to_owned(), group.members)).collect()
    }

    #[test]
    fn the_most_severe_come_first_and_advice_has_its_own_group() {
        let expected = [(String::new(), vec![2, 1, 3]), ("Advice".to_owned(), vec![0])];
        assert_eq!(listed(&Filter::default()), expected);
    }

    #[test]
    fn filters_and_grouping_combine() {
        let mut filter = Filter { grouping: Grouping::Rule, ..Filter::default() };
        filter.query = " NAME bad ".to_owned();
        assert_eq!(listed(&filter), [("bad-name".to_owned(), vec![2, 3])]);
        filter.severity = Some(Severity::Warning);
        assert_eq!(listed(&filter), [("bad-name".to_owned(), vec![3])]);
    }
}
