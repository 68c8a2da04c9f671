use crate::Location;

wire! {
    /// What was understood of one instance of a scale set's declaration.
    pub struct Overview {
        /// Its address, with the keys of its loops, or its name in a template.
        pub name: String,
        /// Its root module's folder or its template, when the input has several.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub root: Option<String>,
        /// The variable or parameter file that gives it these values.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub environment: Option<String>,
        /// Size, image, capacity, zones, mode, upgrade policy, health signal and identity.
        pub summary: Vec<Detail>,
        /// The scale set itself, and then what it is linked to.
        pub parts: Vec<Part>,
    }

    /// One line of a summary.
    pub struct Detail {
        pub name: String,
        /// For display, with secrets masked. Null when it is unknown.
        pub value: Option<String>,
        /// What would decide it, when it is unknown.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub needs: Option<String>,
        /// Where the value comes from. Absent when nothing is written, as for a default.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub place: Option<Location>,
    }

    /// A scale set, or something that it is linked to or lacks.
    pub struct Part {
        pub role: PartRole,
        pub standing: Standing,
        /// Its name, or what stands for it when that is unknown. Empty when it is missing.
        pub name: String,
        /// Its declaration, or else the setting that names it.
        pub place: Location,
        /// The index of the part that it hangs on. Absent for the scale set.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub parent: Option<u32>,
        /// The setting that links it to its parent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub link: Option<Location>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub findings: Vec<Concern>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum PartRole {
        #[default]
        ScaleSet,
        Image,
        Subnet,
        LoadBalancer,
        Gateway,
        Probe,
        HealthSignal,
        Extension,
        Autoscale,
        Vault,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Standing {
        /// The input declares it, or looks it up.
        #[default]
        Declared,
        /// The input only names it.
        Outside,
        /// An unknown value names it.
        Unknown,
        Missing,
    }

    /// Names a finding of the report, unless an option has left that out.
    pub struct Concern {
        pub rule: String,
        pub place: Location,
        /// Whether it is about the link to a part, and not about the part itself.
        pub is_on_link: bool,
    }
}

impl PartRole {
    /// The role's name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::ScaleSet => "Scale set",
            Self::Image => "Image",
            Self::Subnet => "Subnet",
            Self::LoadBalancer => "Load balancer",
            Self::Gateway => "Gateway",
            Self::Probe => "Probe",
            Self::HealthSignal => "Health signal",
            Self::Extension => "Extension",
            Self::Autoscale => "Autoscale",
            Self::Vault => "Key vault",
        }
    }
}
