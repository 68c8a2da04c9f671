use vmsslint_api::File;

/// What a file may be to an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A part of a Terraform module.
    Configuration,
    /// Values for Terraform variables.
    Variables,
    /// An ARM template or resource body.
    Template,
    /// Values for ARM parameters.
    Parameters,
    /// The JSON of a Terraform plan.
    Plan,
    Other,
}

impl Role {
    /// The role that a name settles, or `None` for JSON, where the content decides.
    pub fn of_name(name: &str) -> Option<Self> {
        let ends = |endings: [&str; 2]| endings.iter().any(|ending| name.ends_with(ending));
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if ends([".tf", ".tf.json"]) {
            Some(Self::Configuration)
        } else if ends([".tfvars", ".tfvars.json"]) {
            Some(Self::Variables)
        } else if ["json", "jsonc"].iter().any(|json| extension.eq_ignore_ascii_case(json)) {
            None
        } else {
            Some(Self::Other)
        }
    }

    pub fn of(file: &File) -> Self {
        Self::of_name(&file.name).unwrap_or_else(|| Self::of_json(&file.text))
    }

    fn of_json(text: &str) -> Self {
        if is_plan(text) {
            return Self::Plan;
        }
        let text = text.to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        if has(&["deploymenttemplate.json"]) && has(&["\"resources\""]) {
            Self::Template
        } else if has(&["deploymentparameters.json"]) {
            Self::Parameters
        } else if has(&["\"microsoft.compute/virtualmachinescalesets", "\"virtualmachineprofile\""])
        {
            Self::Template
        } else if has(&["\"value\"", "\"secretname\""]) && !has(&["\"resources\""]) {
            Self::Parameters
        } else {
            Self::Other
        }
    }
}

/// Whether JSON is that of a Terraform plan.
pub(crate) fn is_plan(json: &str) -> bool {
    json.contains("\"format_version\"")
        && (json.contains("\"planned_values\"") || json.contains("\"resource_changes\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_is_told_apart_by_its_content() {
        let role = |text| Role::of(&File::new("a.json", text));
        assert_eq!(
            role(r#"{"type": "Microsoft.Compute/virtualMachineScaleSets"}"#),
            Role::Template
        );
        assert_eq!(role(r#"{"parameters": {"size": {"value": 1}}}"#), Role::Parameters);
        assert_eq!(role(r#"{"format_version": "1.2", "planned_values": {}}"#), Role::Plan);
        assert_eq!(role(r#"{"name": "left-pad"}"#), Role::Other);
    }
}
