//! Names, types and values in templates and `azapi` bodies, and in parameter files.

pub(super) mod api_version;
mod arguments;
mod setting;

crate::rule::family! {
    "template":
    unknown_property,
    member_outside_properties,
    missing_property,
    wrong_property_type,
    invalid_property_value,
    property_not_in_api_version,
    unknown_api_version,
    undeclared_parameter,
    invalid_parameter_value,
}

const SCHEMAS: &str = "https://github.com/Azure/azure-resource-manager-schemas/tree/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas";
const PARAMETER_FILES: &str =
    "https://learn.microsoft.com/azure/azure-resource-manager/templates/parameter-files";

#[cfg(test)]
mod tests {
    use vmsslint_api::{File, Mode, Request, Severity};

    /// The severities of the findings of one rule on a scale set with these members.
    fn severities(rule: &str, version: &str, properties: &str) -> Vec<Severity> {
        let text = format!(
            r#"{{"type": "Microsoft.Compute/virtualMachineScaleSets", {version}
                "properties": {{{properties}}}}}"#
        );
        let mut request = Request::new(vec![File::new("a.json", text)]);
        request.options.mode = Mode::Project;
        let findings = crate::analyze(&request).findings.into_iter();
        findings.filter(|finding| finding.rule == rule).map(|finding| finding.severity).collect()
    }

    #[test]
    fn only_what_the_schemas_settle_is_an_error() {
        use Severity::{Error, Warning};
        let (known, newer) = (r#""apiVersion": "2024-07-01","#, r#""apiVersion": "2099-01-01","#);
        let (slip, word) = (r#""overprovison": true"#, r#""upgradePolicy": {"mode": "Roling"}"#);
        let growing = r#""scaleInPolicy": {"rules": ["CheapestVM"]}"#;
        for (rule, version, properties, expected) in [
            ("unknown-property", known, slip, Error),
            ("unknown-property", newer, slip, Warning),
            ("unknown-property", "", slip, Warning),
            ("unknown-property", known, r#""colour": 1"#, Warning),
            ("invalid-property-value", "", word, Error),
            ("invalid-property-value", newer, word, Warning),
            ("invalid-property-value", known, growing, Warning),
        ] {
            assert_eq!(severities(rule, version, properties), [expected], "{version} {properties}");
        }
    }
}
