wire! {
    /// One thing that is wrong, or worth knowing. Names in its texts stand between backticks.
    pub struct Finding {
        pub rule: String,
        pub severity: Severity,
        pub stage: Stage,
        pub message: String,
        pub help: String,
        pub file: String,
        pub range: Range,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Side>,
        pub related: Vec<Related>,
        /// The ways out, the best first.
        pub fixes: Vec<Fix>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub question: Option<Question>,
        /// The address or name of the resource that it is about.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub resource: Option<String>,
        /// Further instances and module calls in which the same text has the same fault.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub other_resources: Vec<String>,
        /// The variable or parameter files under which it holds. Empty when none is involved.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub environments: Vec<String>,
    }

    /// Ordered from most to least severe.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Severity {
        /// This will be refused, or cannot work.
        #[default]
        Error,
        /// This probably fails, loses data or surprises.
        Warning,
        /// It depends on a fact that is not in the input.
        Question,
        /// It works; good practice differs.
        Advice,
    }

    /// When a failure happens, from the earliest to the latest.
    #[derive(Copy, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Stage {
        /// When the text is read.
        Parse,
        /// When Terraform validates or plans, or Azure validates a template.
        Plan,
        /// On creation or the next replacement.
        #[default]
        Create,
        /// When a running scale set is changed.
        Update,
        /// After the deployment has been accepted.
        Runtime,
    }

    /// Marks a place in the text from before a change.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Side {
        #[default]
        Before,
    }

    /// `end` is exclusive.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    pub struct Range {
        pub start: Position,
        pub end: Position,
    }

    /// Lines and columns start at 1. Columns count Unicode scalar values, and no byte order mark.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    pub struct Position {
        pub line: u32,
        pub column: u32,
    }

    /// A range in one of the request's `files`.
    pub struct Location {
        pub file: String,
        pub range: Range,
    }

    /// Another place that is involved.
    pub struct Related {
        pub file: String,
        pub range: Range,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Side>,
        pub message: String,
    }

    pub struct Fix {
        pub title: String,
        pub safety: Safety,
        /// What it costs, and what else it touches.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub notes: Vec<String>,
        /// In text order. No two overlap or start at the same place.
        pub edits: Vec<Edit>,
    }

    /// Ordered from the safest to the one that asks most.
    #[derive(Copy, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Safety {
        /// Keeps the author's intent, and needs no decision.
        #[default]
        Safe,
        /// Needs a decision.
        Review,
        /// Declares a variable or parameter that needs a value. Never applied in bulk.
        NeedsInput,
    }

    pub struct Edit {
        pub file: String,
        pub range: Range,
        pub text: String,
    }

    /// A fact to supply through `assume`.
    pub struct Question {
        pub key: String,
        pub options: Vec<String>,
        /// For each option in turn, the edit that records it in the text. Empty where none fits.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub records: Vec<Fix>,
    }
}

impl Position {
    pub fn new(line: u32, column: u32) -> Self {
        Self { line, column }
    }
}

impl Range {
    pub fn new(start: Position, end: Position) -> Self {
        Self { start, end }
    }
}

impl Severity {
    /// The name in JSON and on screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Question => "question",
            Self::Advice => "advice",
        }
    }
}

impl Safety {
    /// What it asks of the user, as a short label.
    pub fn label(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Review => "needs review",
            Self::NeedsInput => "needs input",
        }
    }
}

impl Stage {
    /// When the failure happens, as a phrase.
    pub fn when(self) -> &'static str {
        match self {
            Self::Parse => "when the file is parsed",
            Self::Plan => "before anything is deployed",
            Self::Create => "on creation or the next replacement",
            Self::Update => "on an update",
            Self::Runtime => "after the deployment is accepted",
        }
    }
}

impl Finding {
    /// Every resource that it is about.
    pub fn resources(&self) -> impl Iterator<Item = &String> {
        self.resource.iter().chain(&self.other_resources)
    }

    /// Makes it a finding about only these resources, unless there is none.
    pub fn narrow_to(&mut self, resources: impl IntoIterator<Item = String>) {
        let mut resources = resources.into_iter();
        if let Some(first) = resources.next() {
            (self.resource, self.other_resources) = (Some(first), resources.collect());
        }
    }
}
