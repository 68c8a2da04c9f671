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
        /// For display, with secrets masked.
        pub text: String,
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
