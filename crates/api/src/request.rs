use std::collections::BTreeMap;

wire! {
    /// What to analyse.
    #[serde(default)]
    pub struct Request {
        pub files: Vec<File>,
        /// The files as they were before a change. With any, the report previews the update.
        pub before: Vec<File>,
        pub options: Options,
    }

    /// One file. Names are paths with `/` between folders; modules and `file()` resolve by them.
    /// The format is found from the name and the content.
    pub struct File {
        pub name: String,
        pub text: String,
    }

    #[serde(default)]
    pub struct Options {
        pub mode: Mode,
        /// An azurerm release or constraint, in place of what the configuration says.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub provider_version: Option<String>,
        /// Answers to questions, by their keys.
        pub assume: BTreeMap<String, String>,
        /// Levels by rule name. The name `practice` stands for the advice that is off by default.
        pub rules: BTreeMap<String, Level>,
        /// Values of Terraform variables and of ARM parameters.
        pub variables: BTreeMap<String, String>,
        /// Names of the variable or parameter files to use, in rising precedence. With none,
        /// each environment among the files is checked.
        pub value_files: Vec<String>,
        /// The environments of some root modules or templates, for which no others are then
        /// looked for. `value_files` takes precedence.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub environments: Vec<Environment>,
        /// The list as it was before the change. With none, `environments` is for both states.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub environments_before: Vec<Environment>,
        /// The folders of the root modules and Terragrunt units to check, and to try fixes on.
        /// With none, all are.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub roots: Vec<String>,
        /// The absolute path that relative names start from, for Terragrunt's path functions.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub working_directory: Option<String>,
        /// The top folders of the repositories that the files are in, for Terragrunt's
        /// `get_repo_root`. With none, it gives the folder that names start from.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub repositories: Vec<String>,
        /// Leaves out the findings that `before` has too.
        pub new_only: bool,
    }

    /// One way in which a root module or template is deployed.
    pub struct Environment {
        /// What findings call it.
        pub name: String,
        /// The folder of the root module, or the name of the template.
        pub root: String,
        /// Names of its variable or parameter files, in rising precedence.
        pub files: Vec<String>,
    }

    /// How much is forgiven.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Mode {
        /// Text from a clipboard: prose, Markdown fences, dots and fragments are forgiven.
        #[default]
        Paste,
        /// Whole files: what Terraform or Azure cannot parse is an error.
        Project,
    }

    /// What to do with a rule's findings.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Level {
        Off,
        /// Reports them at the rule's own severity.
        #[default]
        On,
        Advice,
        Warning,
        Error,
    }
}

impl File {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

impl Request {
    /// The most text that a request may hold, in bytes.
    pub const LIMIT: usize = 32 << 20;

    /// A request to analyse these files as a paste.
    pub fn new(files: Vec<File>) -> Self {
        Self { files, ..Self::default() }
    }
}
