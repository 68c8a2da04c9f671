use crate::{File, Fix, Location, Range};

wire! {
    /// The files after fixing in bulk.
    pub struct Fixed {
        /// Every file of the request, in its order.
        pub files: Vec<File>,
        /// The titles of the fixes that were applied.
        pub applied: Vec<String>,
    }

    /// What an error message means.
    pub struct Explanation {
        /// The rules that explain it, the likeliest first. Empty for an unknown message.
        pub matches: Vec<Match>,
        /// Names a cause that no configuration shows, such as quota, capacity or permissions.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub outside: Option<String>,
        /// Set for a message that has an error code, if nothing else explains it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub unmatched: Option<Unmatched>,
    }

    /// The innermost error of a message that no rule knows.
    pub struct Unmatched {
        pub code: String,
        /// Its first sentence, with `…` for anything that could be a secret. May be empty.
        pub text: String,
        pub next_step: String,
    }

    pub struct Match {
        pub rule: String,
        pub summary: String,
        /// Where the rule finds this fault in the input, in the scale set that the message names.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub place: Option<Location>,
    }

    /// The value of the expression at a place.
    pub struct Hover {
        pub range: Range,
        /// The first of `values`.
        pub text: String,
        /// Each value that it has in some environment, up to 8.
        #[serde(default)]
        pub values: Vec<Evaluated>,
    }

    pub struct Evaluated {
        /// For display, with secrets masked.
        pub text: String,
        /// The variable or parameter files under which it has this value.
        pub environments: Vec<String>,
        /// Where the value is written, if that is somewhere else.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub origin: Option<Location>,
    }

    /// A place that holds a secret, without the quotes around it.
    pub struct Secret {
        pub file: String,
        pub range: Range,
        /// What it is, such as `admin_password` or `SAS token`.
        pub what: String,
    }

    /// The resource type to rewrite a scale set as.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Target {
        /// The Linux or Windows resource.
        #[default]
        Uniform,
        /// The orchestrated resource.
        Flexible,
        /// `azapi_resource`.
        Azapi,
    }

    pub struct Migration {
        /// One for each scale set that is not yet of the target type.
        pub rewrites: Vec<Rewrite>,
    }

    pub struct Rewrite {
        pub scale_set: String,
        /// The file of its block. Several folders may each have a block with the same address.
        #[serde(default)]
        pub file: String,
        /// Its address through each call of its module. `scale_set` is the first.
        #[serde(default)]
        pub addresses: Vec<String>,
        /// The edits, with notes on what is lost and whether the live scale set survives.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub fix: Option<Fix>,
        /// Why it cannot be rewritten safely.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub refusal: Option<String>,
    }
}

impl Unmatched {
    /// All of it, as a few sentences.
    pub fn summary(&self) -> String {
        let Self { code, text, next_step } = self;
        let said = if text.is_empty() { ".".into() } else { format!(": \"{text}\"") };
        format!("No rule knows this message. Its innermost error is `{code}`{said} {next_step}")
    }
}
