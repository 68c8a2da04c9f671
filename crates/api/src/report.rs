use crate::{Explanation, Finding, Overview, Range, Rollout, Severity, Side, Unchecked};

wire! {
    /// The result of an analysis.
    pub struct Report {
        /// The version of this format: 1.
        pub version: u32,
        /// Each declaration, switched off or not.
        pub scale_sets: Vec<ScaleSet>,
        pub undecided: Vec<Undecided>,
        /// What was not read or not compared. With any, the findings may not be all.
        #[serde(default)]
        pub unchecked: Vec<Unchecked>,
        /// Ordered by file and place.
        pub findings: Vec<Finding>,
        /// What each file was taken for.
        #[serde(default)]
        pub inputs: Vec<Input>,
        /// Things to say aloud, such as that no scale set was found.
        #[serde(default)]
        pub notices: Vec<String>,
        /// Why the input or the options were refused. Nothing was checked then.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub refusal: Option<String>,
        /// What the change does to each scale set, when there is a state before it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub updates: Option<Vec<Update>>,
        /// What an error message in the input means.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub explanation: Option<Explanation>,
        /// How many findings the command line left out because a baseline file has them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub baselined: Option<usize>,
    }

    /// A scale set that was checked.
    pub struct ScaleSet {
        pub name: String,
        pub file: String,
        pub range: Range,
        /// The Terraform or ARM resource type.
        pub kind: String,
        /// The azurerm releases that were taken; null for ARM and `azapi_resource`.
        pub provider: Option<String>,
        /// False when `count`, `for_each` or `condition` switches it off.
        pub enabled: bool,
        /// What its owner should know, such as what a change of custom data will do.
        pub notes: Vec<String>,
        /// One for each environment and instance that differs from those before it, up to 8. Only
        /// the first 50 scale sets have any.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub overviews: Vec<Overview>,
    }

    /// A check that could not be made, and the input that would decide it.
    #[derive(Hash, PartialOrd, Ord)]
    pub struct Undecided {
        pub rule: String,
        pub needs: String,
    }

    pub struct Input {
        pub file: String,
        pub format: Format,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Format {
        Terraform,
        Arm,
        Bicep,
        /// The JSON of a Terraform plan.
        Plan,
        ErrorMessage,
        /// Anything else. Only functions such as `file` read it.
        #[default]
        Other,
    }

    /// What a change does to one scale set.
    pub struct Update {
        pub scale_set: String,
        /// Its root module's folder or its template, when the input has several.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub root: Option<String>,
        /// The most severe effect, in one sentence.
        pub summary: String,
        /// The most severe first. Empty when nothing changes.
        pub changes: Vec<Change>,
        /// Present when running instances are restarted, reimaged or replaced.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rollout: Option<Rollout>,
    }

    /// One changed setting.
    pub struct Change {
        /// Its name in the user's format.
        pub setting: String,
        pub effect: Effect,
        /// False when unknown values leave open whether it changes.
        pub certain: bool,
        /// The old and the new value for display, with secrets masked; null when not set.
        pub from: Option<String>,
        pub to: Option<String>,
        /// What the values do not show, such as the argument of a data source that changed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub note: Option<String>,
        pub file: String,
        pub range: Range,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Side>,
    }

    /// Ordered from most to least severe.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Effect {
        Refused,
        /// The scale set is destroyed and not created again.
        Destroys,
        Replaces,
        DeletesInstances,
        /// Each instance is deleted, and another is created in its place.
        ReplacesInstances,
        Reimages,
        Restarts,
        /// Accepted, but silently not applied.
        NotApplied,
        NewInstancesOnly,
        #[default]
        InPlace,
        /// The scale set is new.
        Creates,
    }
}

impl Report {
    /// The notice of a report on an input that has no scale set.
    pub const NO_SCALE_SET: &str = "No scale set was found, so none was checked.";

    /// The most findings or scale sets that are listed without folding or counting them.
    #[doc(hidden)]
    pub const FEW: usize = 5;

    /// How many findings each rule has of each severity: the most severe, then the most frequent.
    #[doc(hidden)]
    pub fn counts_by_rule(&self) -> Vec<(Severity, &str, usize)> {
        let mut all: Vec<_> = self.findings.iter().map(|it| (it.severity, &*it.rule)).collect();
        all.sort();
        let alike = all.chunk_by(|a, b| a == b);
        let mut counts: Vec<_> = alike.map(|it| (it[0].0, it[0].1, it.len())).collect();
        counts.sort_by_key(|&(severity, _, count)| (severity, std::cmp::Reverse(count)));
        counts
    }

    /// The counts as a phrase: `no errors, 2 warnings in 1 scale set`. It says "no errors" only
    /// if everything was checked.
    pub fn tally(&self) -> String {
        let phrase = |count, one: &str, many: &str| match count {
            0 => format!("no {many}"),
            1 => format!("1 {one}"),
            _ => format!("{count} {many}"),
        };
        let count = |severity| self.findings.iter().filter(|f| f.severity == severity).count();
        let mut parts = Vec::new();
        for (severity, one, many) in [
            (Severity::Error, "error", "errors"),
            (Severity::Warning, "warning", "warnings"),
            (Severity::Question, "question", "questions"),
            (Severity::Advice, "piece of advice", "pieces of advice"),
        ] {
            if count(severity) > 0 || (severity == Severity::Error && self.unchecked.is_empty()) {
                parts.push(phrase(count(severity), one, many));
            }
        }
        let mut text = parts.join(", ");
        if !parts.is_empty() {
            text += if self.scale_sets.is_empty() { " and " } else { " in " };
        }
        text += &phrase(self.scale_sets.len(), "scale set", "scale sets");
        match self.unchecked.len() {
            0 => {}
            1 => text += ", and 1 thing that was not checked",
            count => text += &format!(", and {count} things that were not checked"),
        }
        let hidden = self.baselined.map(|count| phrase(count, "finding", "findings"));
        text.extend(hidden.map(|hidden| format!("; the baseline hides {hidden}")));
        text
    }
}

impl Format {
    /// The format's name on screen.
    pub fn label(self) -> &'static str {
        self.names().0
    }

    /// The usual name of a file in this format.
    pub fn file_name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Terraform => ("Terraform", "main.tf"),
            Self::Arm => ("ARM JSON", "azuredeploy.json"),
            Self::Bicep => ("Bicep", "main.bicep"),
            Self::Plan => ("Terraform plan", "plan.json"),
            Self::ErrorMessage => ("Error message", "error.txt"),
            Self::Other => ("Text", "paste.txt"),
        }
    }
}

impl Effect {
    /// The effect as a short label.
    pub fn label(self) -> &'static str {
        match self {
            Self::Refused => "Refused",
            Self::Destroys => "Destroys the scale set",
            Self::Replaces => "Replaces the scale set",
            Self::DeletesInstances => "Deletes instances",
            Self::ReplacesInstances => "Replaces instances",
            Self::Reimages => "Reimages instances",
            Self::Restarts => "Restarts instances",
            Self::NotApplied => "Silently not applied",
            Self::NewInstancesOnly => "Reaches only new instances",
            Self::InPlace => "In place",
            Self::Creates => "Creates the scale set",
        }
    }
}
