use crate::{File, Format, Severity, Stage};

wire! {
    /// One entry of the rule reference. Names in its texts stand between backticks.
    pub struct RuleInfo {
        pub name: String,
        pub family: String,
        /// The highest severity that it reports.
        pub severity: Severity,
        pub stage: Stage,
        pub on_by_default: bool,
        pub summary: String,
        /// Paragraphs, with an empty line between them.
        pub explanation: String,
        /// What Azure or the provider answers, with `…` for the parts that vary.
        pub errors: Vec<String>,
        /// Links to the evidence.
        pub sources: Vec<String>,
        pub examples: Vec<Example>,
    }

    /// A whole input on which a rule reports, or does not.
    pub struct Example {
        pub fails: bool,
        /// That of its first file.
        #[serde(default)]
        pub format: Format,
        pub files: Vec<File>,
        pub before: Vec<File>,
    }
}
