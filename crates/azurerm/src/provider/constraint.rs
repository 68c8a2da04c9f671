//! From what a user or a configuration says of the provider's version to a set of releases.

use vmsslint_source::Provider;

use super::{Releases, Version};

impl Releases {
    /// Reads a user's choice: a release, a line such as `4` or `4.74`, or a Terraform constraint.
    /// Gives `None` for other text, and for a constraint that nothing can meet.
    pub fn parse(text: &str) -> Option<Self> {
        match Version::parse(text.trim()) {
            Some((first, count)) => Some(Self::between(first, first.end_of_line(count))),
            None => Self::allowed_by(&[text]),
        }
    }

    /// The releases that may run a configuration: the user's choice, else the lock file's, else
    /// all that the constraints allow. Never empty.
    pub fn taken(user_choice: Option<Self>, provider: &Provider) -> Self {
        let constraints: Vec<_> = (provider.constraints.iter())
            .filter_map(|constraint| constraint.as_str())
            .filter(|constraint| Self::allowed_by(&[constraint]).is_some())
            .collect();
        user_choice
            .filter(|choice| !choice.is_empty())
            .or_else(|| Self::allowed_by(&[provider.locked.as_ref()?.as_str()?]))
            .or_else(|| Self::allowed_by(&constraints))
            .unwrap_or_else(Self::all)
    }

    /// The releases that a Terraform constraint allows.
    pub fn parse_constraint(text: &str) -> Option<Self> {
        Self::allowed_by(&[text])
    }

    /// The releases that meet every constraint, if they are well formed and any release can.
    fn allowed_by(constraints: &[&str]) -> Option<Self> {
        let (mut first, mut last) = (Version::MIN, Version::MAX);
        let mut excluded = Self::NONE;
        for condition in constraints.iter().flat_map(|constraint| constraint.split(',')) {
            let condition = condition.trim();
            let number = condition.trim_start_matches(['=', '!', '<', '>', '~']);
            let (version, count) = Version::parse(number.trim_start())?;
            let (low, high) = match &condition[..condition.len() - number.len()] {
                "" | "=" => (version, version),
                ">=" => (version, Version::MAX),
                ">" => (version.next(), Version::MAX),
                "<=" => (Version::MIN, version),
                "<" => (Version::MIN, version.previous()),
                "~>" => (version, version.end_of_line(count.max(2) - 1)),
                "!=" => {
                    excluded = excluded | Self::all().within(version..=version).listed();
                    continue;
                }
                _ => return None,
            };
            (first, last) = (first.max(low), last.min(high));
        }
        Some(Self::between(first, last) - excluded).filter(|allowed| !allowed.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Option<String> {
        Releases::parse(text).map(|releases| releases.to_string())
    }

    fn taken(choice: Option<&str>, locked: Option<&str>, constraints: &[&str]) -> String {
        let provider = Provider {
            constraints: constraints.iter().map(|&constraint| constraint.into()).collect(),
            locked: locked.map(Into::into),
            ..Provider::default()
        };
        Releases::taken(choice.and_then(Releases::parse), &provider).to_string()
    }

    #[test]
    fn a_choice_is_a_release_a_line_or_a_constraint() {
        for (text, expected) in [
            ("4.74.0", "4.74.0"),
            (" v4.74 ", "4.74.0"),
            ("3.117", "3.117.0 to 3.117.1"),
            ("4", "4.0.0 to 4.81.0"),
            ("= 3.117", "3.117.0"),
            ("~> 3", "3.0.0 to 3.117.1"),
            ("~>3.21", "3.21.0 to 3.117.1"),
            ("~> 3.21.0", "3.21.0 to 3.21.1"),
            (">= 4.54", "4.54.0 and later"),
            ("> 2.25.0, < 3", "2.26.0 to 2.99.0"),
            (">= 4.1, <= 4.4, != 4.2.0", "4.1.0, 4.3.0 to 4.4.0"),
        ] {
            assert_eq!(parsed(text).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn versions_past_the_data_can_be_chosen() {
        assert_eq!(parsed("99.1.2").as_deref(), Some("99.1.2"));
        assert_eq!(parsed("99").as_deref(), Some("99.x"));
        assert_eq!(parsed("~> 4.999.0").as_deref(), Some("4.999.x"));
        assert_eq!(parsed(">= 99.0").as_deref(), Some("99.0.0 and later"));
    }

    #[test]
    fn other_text_is_no_choice() {
        for text in ["", "latest", "4.x", "1.2.3.4", "=> 4", "> 4, < 3", "4.70000", ">= 4,"] {
            assert_eq!(parsed(text), None, "{text}");
        }
    }

    #[test]
    fn the_user_goes_before_the_lock_file_and_that_before_the_constraints() {
        let constraints = [">= 3.0", "nonsense", "< 4.0"];
        assert_eq!(taken(Some("5.0.1"), Some("3.5.0"), &constraints), "5.0.1");
        assert_eq!(taken(None, Some("3.5.0"), &constraints), "3.5.0");
        assert_eq!(taken(None, None, &constraints), "3.0.0 to 3.117.1");
    }

    #[test]
    fn constraints_that_contradict_each_other_rule_nothing_out() {
        assert_eq!(taken(None, None, &["~> 3.0", "~> 4.0"]), "0.1.0 and later");
    }
}
